"""`[meter.NAME]`: a panel of one line, written in TOML."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from glowsnake import (
    Canvas,
    Color,
    Formula,
    FormulaText,
    Game,
    Icon,
    Ref,
    Registry,
    ShownText,
    Slot,
    Snake,
    Table,
    hookimpl,
)
from glowsnake.blocks import Bar, Text

_LONGEST = 200


class Meter(Table):
    """A figure or a bar beside the board.

    In the `card` slot, each snake has its own. Elsewhere, one whose formulas name a snake is shown
    for each player.
    """

    text: ShownText | None = Field(
        default=None,
        max_length=_LONGEST,
        description="With formulas in braces. Default: its name, and its value if it has no bar.",
    )
    value: Formula | None = Field(default=None, description="What it measures.")
    max: Formula | None = Field(default=None, description="With this, it has a bar.")
    condition: Formula | None = Field(
        default=None, alias="if", description="It is shown only while this holds."
    )
    slot: Slot = Field(
        default="card", description="On the snake's card, or at a side of the board."
    )
    icon: Icon | None = Field(default=None, description="Shown before the text.")
    color: Color | None = Field(default=None, description="Default: the snake's, or the theme's.")
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="It is shown only in this ruleset, and those that extend it."
    )

    @model_validator(mode="after")
    def _bar_has_a_value(self) -> "Meter":
        if self.max and not self.value:
            raise ValueError("a meter with max needs a value, which fills its bar.")
        return self


def _label(meter: Any) -> str:
    label: str = meter.name if meter.text is None else meter.text
    return label


def _owners(game: Game, meter: Any) -> list[Snake | None]:
    """The snakes that each get this meter; or None alone, if it is the game's."""
    snakes = [snake for snake in game.snakes if snake.follows is None]
    if meter.slot == "card":
        return [*snakes]
    parts = (_label(meter), meter.value, meter.max, meter.condition)
    if any(isinstance(part, Formula | FormulaText) and part.needs_snake for part in parts):
        return [*([snake for snake in snakes if snake.human] or snakes[:1])]
    return [None]


def _block(game: Game, meter: Any, snake: Snake | None) -> Bar | Text:
    text = game.fill(_label(meter), snake)[:_LONGEST]
    if meter.max:
        value, most = game.calculate(meter.value, snake), game.calculate(meter.max, snake)
        return Bar(text, +value, +most, color=meter.color, icon=meter.icon)
    figure = ""
    if meter.value and meter.text is None:
        figure = f"{game.calculate(meter.value, snake):.2f}".rstrip("0").rstrip(".")
    return Text(text, color=meter.color, icon=meter.icon, aside=figure)


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    for meter in game.catalog.content("meter").values():
        if meter.ruleset is None or meter.ruleset in game.rules.lineage:
            for snake in _owners(game, meter):
                shown = meter.condition is None or bool(game.calculate(meter.condition, snake))
                canvas.panel(meter.slot, [_block(game, meter, snake)], snake=snake, shown=shown)


def check_meter(value: Meter) -> dict[str, str]:
    if value.value and value.text is not None and not value.max:
        return {"value": "with a text and no max, nothing shows it. Add max, for a bar."}
    return {}


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("meter", Meter, check=check_meter, acts_unnamed=False)
    registry.only_with("meter")
