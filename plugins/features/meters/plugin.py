"""`[meter.NAME]`: a panel of one line, written in TOML."""

from functools import cached_property
from typing import Annotated, Any, NamedTuple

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
_STEPS = 256
"""Of a bar. They are finer than its pixels, yet a slow one is the same block in most frames."""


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

    @cached_property
    def label(self: Any) -> str:
        label: str = self.name if self.text is None else self.text
        return label

    @cached_property
    def parts(self) -> tuple[Formula | FormulaText, ...]:
        """All that can make it change."""
        parts = (self.label, self.value, self.max, self.condition)
        return tuple(part for part in parts if isinstance(part, Formula | FormulaText))

    @cached_property
    def needs_snake(self) -> bool:
        return any(part.needs_snake for part in self.parts)

    @cached_property
    def readings(self) -> dict[int | None, "Reading"]:
        """The last one for each seat. It depends on its inputs alone, so games can share it."""
        return {}


class Reading(NamedTuple):
    inputs: list[Any]
    blocks: tuple[Bar | Text]
    shown: bool


def _reading(game: Game, meter: Meter, snake: Snake | None) -> Reading:
    seat, inputs = snake.seat if snake else None, game.inputs(meter.parts, snake)
    last = meter.readings.get(seat)
    if last is None or last.inputs != inputs:
        shown = meter.condition is None or bool(game.calculate(meter.condition, snake))
        last = meter.readings[seat] = Reading(inputs, (_block(game, meter, snake),), shown)
    return last


def _block(game: Game, meter: Meter, snake: Snake | None) -> Bar | Text:
    text = game.fill(meter.label, snake)[:_LONGEST]
    value = game.calculate(meter.value, snake) if meter.value else 0
    if meter.max:
        most = game.calculate(meter.max, snake)
        steps = round(min(max(value / most, 0), 1) * _STEPS) if most > 0 else 0
        return Bar(text, steps, _STEPS, color=meter.color, icon=meter.icon)
    figure = f"{value:.2f}".rstrip("0").rstrip(".") if meter.value and meter.text is None else ""
    centered = meter.slot in ("top", "bottom") and not (figure or meter.icon)
    return Text(text, color=meter.color, icon=meter.icon, aside=figure, centered=centered)


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    with_cards = [snake for snake in game.snakes if snake.follows is None]
    players = [snake for snake in with_cards if snake.human] or with_cards[:1]
    for meter in game.catalog.content("meter").values():
        if meter.ruleset is None or meter.ruleset in game.rules.lineage:
            off_the_cards = players if meter.needs_snake else [None]
            for snake in with_cards if meter.slot == "card" else off_the_cards:
                _, blocks, shown = _reading(game, meter, snake)
                canvas.panel(meter.slot, blocks, snake=snake, shown=shown)


def check_meter(value: Meter) -> dict[str, str]:
    if value.value and value.text is not None and not value.max:
        return {"value": "with a text and no max, nothing shows it. Add max, for a bar."}
    return {}


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("meter", Meter, check=check_meter, acts_unnamed=False)
    registry.only_with("meter")
