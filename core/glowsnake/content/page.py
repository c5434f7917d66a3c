"""`[page.NAME]`: a screen that a mod adds."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from glowsnake import limits
from glowsnake.content.fields import ONE_OR_MANY, Color, Icon, Ref
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.formulas.texts import ShownText
from glowsnake.content.kinds import Content
from glowsnake.content.page_blocks import Blocks, ButtonBlock, Details, Part, TextBlock

Place = Literal["play", "extras", "make", "pause", "settings", "new_game", "result"]


class PageEntry(Content):
    """A screen of blocks."""

    menu: Annotated[tuple[Place, ...], ONE_OR_MANY] = Field(
        default=(),
        description="The menus that have a button for it. With `result`, its blocks are on the"
        " result screen. With none, only a link opens it.",
    )
    when: Formula | None = Field(
        default=None, alias="if", description="It is in its menus only while this holds."
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None,
        description="It is in the pause menu and the result only in this ruleset, and in those"
        " that extend it.",
    )
    icon: Icon | None = Field(default=None, description="Of its button in a menu.")
    note: ShownText = Field(
        default="", max_length=limits.LABEL, description="A few words on its button in a menu."
    )
    subtitle: ShownText = Field(
        default="", max_length=limits.BLOCK_TEXT, description="A line under its name."
    )
    color: Color | None = Field(default=None, description="Of its name. Default: the theme's.")
    corner: TextBlock | None = Field(
        default=None, description="A text in the top right corner, such as the player's coins."
    )
    blocks: Blocks = Field(default=(), description="What it shows, from the top down.")
    side: Details = Field(default=(), description="Blocks beside those.")
    buttons: tuple[ButtonBlock, ...] = Field(
        default=(),
        max_length=limits.PAGE_BUTTONS,
        description="Along its foot. The window adds the way back.",
    )

    @model_validator(mode="after")
    def _is_not_too_large(self) -> Self:
        parts = parts_of(self)
        if sum(len(each.text) for each in parts if isinstance(each, TextBlock)) > limits.PAGE_TEXT:
            raise ValueError(f"its texts are over the limit of {limits.PAGE_TEXT:,} characters.")
        if len(parts) > limits.PAGE_PARTS:
            raise ValueError(f"it is over the limit of {limits.PAGE_PARTS:,} blocks and items.")
        return self


def parts_of(table: Any) -> list[Part]:
    """The blocks and items in a page or a block, at any depth."""
    values = [each if isinstance(each, tuple) else (each,) for each in vars(table).values()]
    inner = [each for value in values for each in value if isinstance(each, Part)]
    return [part for each in inner for part in (each, *parts_of(each))]
