"""The blocks of `[page.NAME]`, as TOML writes them. Each is known by its first key."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    GetJsonSchemaHandler,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from glowsnake import limits
from glowsnake.content.at_hand import AtHand
from glowsnake.content.effects import Effects
from glowsnake.content.fields import Color, Icon, Ref, scope_of
from glowsnake.content.formulas.formula import Formula, ProfileName
from glowsnake.content.formulas.texts import ShownText
from glowsnake.content.names import SwitchedOffError
from glowsnake.content.table import Mistake, Table, failure, mistakes_in
from glowsnake.problems import quoted, suggest

ACTION_ARGUMENTS = ("player", "value")
"""What a button's function may ask for, besides `mod`."""
FUNCTION = "function called"
"""In `Scope.used`, marks the name of a function that must be in its writer's `plugin.py`."""


def _function(name: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo) -> str:
    scope = scope_of(info)
    bare, author = check(name), scope.author(name)
    if author is None:
        raise ValueError("only a mod can call its own functions.")
    scope.used.add((FUNCTION, name, author))
    return f"{author}:{bare}"


def _figures(cell: Any) -> Any:
    return str(cell) if type(cell) in (int, float) else cell


def _as_tuple(row: Any) -> Any:
    return tuple(row) if isinstance(row, list) else row


def _label(default: Any = "", about: str | None = None, **more: Any) -> Any:
    return Field(default, max_length=limits.LABEL, description=about, **more)


def _words(default: Any = "", about: str | None = None) -> Any:
    return Field(default, max_length=limits.BLOCK_TEXT, description=about)


def _items(about: str) -> Any:
    return Field(max_length=limits.BLOCK_ITEMS, description=about)


_Function = Annotated[str, WrapValidator(_function)]
_Cell = Annotated[
    ShownText,
    Field(max_length=limits.LABEL),
    BeforeValidator(_figures, json_schema_input_type=str | float),
]
_Row = Annotated[
    tuple[_Cell, ...], Field(max_length=limits.TABLE_COLUMNS), BeforeValidator(_as_tuple)
]


class Part(Table):
    """A block, or an item of one."""

    when: Formula | None = Field(
        default=None, alias="if", description="It is shown only while this holds."
    )


class Pressable(Part):
    """Its `effects` run first. Then it does at most one of `open`, `start`, `call` and `back`."""

    open: Annotated[str | None, Ref("page")] = Field(default=None, description="Opens this page.")
    start: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="Starts a game of this ruleset."
    )
    call: _Function | None = Field(
        default=None, description="Calls the function of this name in `plugin.py`."
    )
    back: bool = Field(default=False, description="Closes the page.")
    effects: Annotated[Effects, AtHand()] = Field(
        default=(), description="They run on the paused game if there is one, else on the profile."
    )
    enabled: Formula | None = Field(
        default=None, description="It can be pressed only while this holds."
    )
    icon: Icon | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        given = [key for key in ("open", "start", "call", "back") if getattr(self, key)]
        if len(given) > 1:
            raise ValueError(f"it has both {given[0]} and {given[1]}. Keep one of them.")
        return self


class TextBlock(Part):
    """Text that wraps. A plain string stands for one."""

    text: ShownText = _words(...)
    size: Literal["small", "usual", "large"] = "usual"
    color: Color | None = None
    centered: bool = False
    icon: Icon | None = None
    aside: ShownText = _label(about="Shown at the right of the first line.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class PictureBlock(Part):
    """An icon, or a picture from the mod's folder."""

    picture: Icon
    height: float = Field(
        default=96,
        ge=limits.LOWEST_PICTURE,
        le=limits.TALLEST_PICTURE,
        description="In the pixels of a window that is 720 high.",
    )
    color: Color | None = None
    caption: ShownText = _label()


class BarBlock(Part):
    """A label, and a bar that is filled to `value` out of `max`."""

    bar: ShownText = _label(..., "Its label.")
    value: Formula
    max: Formula | None = Field(default=None, description="Default: 1.")
    color: Color | None = None
    icon: Icon | None = None


class ButtonBlock(Pressable):
    """Its `effects` run first. Then it does at most one of `open`, `start`, `call` and `back`."""

    button: ShownText = _label(..., "Its label.")
    color: Color | None = None
    aside: ShownText = _label(about="Shown at its right, such as a price.")
    hint: ShownText = _words(about="Shown while it has the focus.")

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.model_fields_set & {"open", "start", "call", "back", "effects"}:
            raise ValueError("it does nothing. Give it open, start, effects, call or back.")
        return self


class SwitchBlock(Part):
    """On or off."""

    switch: ShownText = _label(..., "Its label.")
    profile: ProfileName = Field(description="The number in the profile that it sets to 1 or 0.")
    icon: Icon | None = None
    hint: ShownText = _words()


class ChooserBlock(Part):
    """One of some options."""

    chooser: ShownText = _label(..., "Its label.")
    options: tuple[_Cell, ...] = Field(min_length=1, max_length=limits.BLOCK_ITEMS)
    profile: ProfileName = Field(
        description="The number in the profile that it sets to the option's place, from 0."
    )
    icon: Icon | None = None
    color: Color | None = None
    hint: ShownText = _words()


class PreviewBlock(Part):
    """A game that AIs play."""

    preview: Annotated[str, Ref("ruleset")] = Field(description="Its ruleset.")


class ChartBlock(Part):
    """Numbers as a line or as bars."""

    chart: ShownText = _label(..., "Its title.")
    values: tuple[Formula, ...] = Field(max_length=limits.CHART_POINTS)
    labels: tuple[_Cell, ...] = Field(default=(), max_length=limits.CHART_POINTS)
    style: Literal["line", "bars"] = "line"
    color: Color | None = None


class TableBlock(Part):
    """Rows of texts."""

    table: tuple[_Row, ...] = _items("Its rows, each a list.")
    headings: _Row = ()


class BadgeItem(Part):
    """One of `badges`."""

    name: ShownText = _label(...)
    text: ShownText = _words()
    icon: Icon | None = None
    color: Color | None = None
    won: Formula | None = Field(default=None, description="Default: `value` has reached `max`.")
    value: Formula | None = None
    max: Formula | None = Field(default=None, description="With it, the badge has a bar.")
    caption: ShownText = _label(about="A small word above it.")
    hint: ShownText = _words()


class BadgesBlock(Part):
    """Things that are won or not."""

    badges: tuple[BadgeItem, ...] = _items("Its items.")
    style: Literal["list", "tiles", "stars", "large_stars"] = "list"


def _blocks_of(models: dict[str, type[Part]]) -> Any:
    """The type of a list of these blocks. One that needs switched-off content drops out."""

    def read_one(written: Any, info: ValidationInfo) -> Part:
        if isinstance(written, str):
            return TextBlock.model_validate(written, context=info.context)
        if not isinstance(written, dict):
            raise ValueError('a block is a text, or a table such as { text = "Hello" }.')
        keys = [key for key in written if key in models]
        if not keys:
            raise _unknown_block(written, models)
        return models[keys[0]].model_validate(written, context=info.context)

    def read(written: Any, info: ValidationInfo) -> tuple[Part, ...]:
        if not isinstance(written, list | tuple):
            raise failure([Mistake((), " must be a list of blocks in [ ].")])
        if len(written) > limits.BLOCKS:
            raise ValueError(f"it is over the limit of {limits.BLOCKS:,} blocks.")
        blocks, mistakes = [], list[Mistake]()
        for index, each in enumerate(written):
            try:
                blocks.append(read_one(each, info))
            except SwitchedOffError:
                continue
            except ValidationError as error:
                mistakes += mistakes_in(error, (index,))
            except ValueError as error:
                mistakes.append(Mistake((index,), f": {error}"))
        if mistakes:
            raise failure(mistakes)
        return tuple(blocks)

    return Annotated[
        tuple[Part, ...],
        PlainValidator(read),
        PlainSerializer(_as_tables),
        _ListedInSchema(tuple(models.values())),
    ]


def _as_tables(blocks: tuple[Part, ...]) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json", by_alias=True, exclude_unset=True) for each in blocks]


@dataclass(frozen=True)
class _ListedInSchema:
    """Builds the models only when a schema is asked for, since that would slow every start."""

    models: tuple[type[Part], ...]

    def __get_pydantic_json_schema__(
        self, schema: object, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        for model in self.models:
            model.model_rebuild()
        blocks = [handler(model.__pydantic_core_schema__) for model in self.models]
        return {"type": "array", "items": {"anyOf": blocks}}


def _unknown_block(written: dict[str, Any], models: dict[str, type[Part]]) -> Exception:
    listed = f"A block has one of the keys: {', '.join(models)}."
    keys = [key for key in written if key != "if"]
    if not keys:
        return ValueError(f"this block is empty. {listed}")
    key = next((each for each in keys if each in BLOCKS or suggest(each, models)), keys[0])
    if key in BLOCKS:
        words = f": {quoted(key)} cannot be at the side of a page. {listed}"
    else:
        words = f": there is no block {quoted(key)}.{suggest(key, models) or ' ' + listed}"
    return failure([Mistake((str(key),), words, "key")])


_DETAILS: dict[str, type[Part]] = {
    "text": TextBlock,
    "picture": PictureBlock,
    "bar": BarBlock,
    "button": ButtonBlock,
    "preview": PreviewBlock,
    "chart": ChartBlock,
    "table": TableBlock,
    "badges": BadgesBlock,
}
Details: Any = _blocks_of(_DETAILS)
_WHILE_IN_FOCUS = "Blocks that are shown at the side of the page while it has the focus."


class CardItem(Pressable):
    """One of `cards`. It is pressed like a button."""

    name: ShownText = _label(...)
    text: ShownText = _words()
    color: Color | None = None
    note: ShownText = _label(about="A few words at its foot, such as a price.")
    details: Details = Field(default=(), description=_WHILE_IN_FOCUS)


class CardsBlock(Part):
    """A grid of cards."""

    cards: tuple[CardItem, ...] = _items("Its items.")
    columns: int = Field(
        default=0,
        ge=0,
        le=limits.TABLE_COLUMNS,
        description="How many stand side by side. With 0, as many as fit.",
    )


class StopItem(Pressable):
    """One of `trail`. It is pressed like a button, and is drawn locked unless it is enabled."""

    name: ShownText = _label(...)
    marks: tuple[Formula, ...] = Field(
        default=(),
        max_length=limits.TABLE_COLUMNS,
        description="A small star for each, which is won while it holds.",
    )
    details: Details = Field(default=(), description=_WHILE_IN_FOCUS)


class TrailBlock(Part):
    """Stops along a winding path. The focus starts on the last one that is enabled."""

    trail: tuple[StopItem, ...] = _items("Its stops.")
    name: ShownText = _label()
    color: Color | None = None


BLOCKS: dict[str, type[Part]] = {
    **_DETAILS,
    "switch": SwitchBlock,
    "chooser": ChooserBlock,
    "cards": CardsBlock,
    "trail": TrailBlock,
}
Blocks: Any = _blocks_of(BLOCKS)
