"""`[page.NAME]`: a screen that a mod adds."""

from typing import Annotated, Literal

from pydantic import Field

from glowsnake.content.fields import ONE_OR_MANY, Icon, Ref
from glowsnake.content.kinds import Content

Place = Literal["play", "extras", "pause", "settings", "result"]


class PageEntry(Content):
    """A screen of blocks."""

    menu: Annotated[tuple[Place, ...], ONE_OR_MANY] = Field(
        default=(),
        description="The menus that have a button for it. With `result`, its blocks are on the"
        " result screen. With none, only a link opens it.",
    )
    icon: Icon | None = Field(default=None, description="Of its button.")
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None,
        description="It is in the pause menu and the result only in this ruleset, and in those"
        " that extend it.",
    )
