"""Effects on the board, and on what the player sees and hears."""

import math
from typing import Annotated, Any, Literal

from pydantic import Field

from glowsnake import (
    Amount,
    Cell,
    Color,
    FormulaText,
    Game,
    Item,
    LooseText,
    Mod,
    Ref,
    Seconds,
    Snake,
    Table,
)

EFFECTS_ACT_AT_EACH_HEAD = 3
"""The rules version since which an effect with no snake acts at the head of each."""


class Spawn(Table):
    name: Annotated[str | None, Ref("item", optional=True)] = Field(
        default=None, description="A food or a tile."
    )
    count: int = Field(default=1, ge=1, le=1000, description="How many, as far as there is room.")
    radius: float | None = Field(
        default=None,
        ge=0,
        le=32,
        description="Within so many cells. Default: anywhere, or where the player has clicked.",
    )
    around: Literal["source", "head", "tail"] = Field(
        default="source", description="The middle of that circle. The source is the food or tile."
    )
    lifetime_s: Seconds = Field(default=0, description="Default: the food's or tile's own.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Show(Table):
    text: LooseText = Field(
        default="", max_length=200, description="Floating words. With none, a burst."
    )
    number: Amount | None = Field(default=None, description="Shown after the words.")
    color: Color | None = Field(default=None, description="Default: that of the food or tile.")
    sound: Annotated[str | None, Ref("sound", optional=True)] = Field(
        default=None, description="Played too."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"text": value}
        return {} if value is True else value


def spawn(
    game: Game, mod: Mod, value: Spawn, source: Item | None, snake: Snake | None = None
) -> None:
    """Places foods or tiles on free cells: a name, or a table."""
    if value.radius is None and game.clicked:
        just_enough = value.model_copy(
            update={"radius": math.ceil(math.sqrt((value.count - 1) / 3))}
        )
        _spawn_around(game, mod, just_enough, game.clicked)
    elif value.radius is None:
        _spawn_around(game, mod, value, None)
    elif snake is None and game.rules_version < EFFECTS_ACT_AT_EACH_HEAD:
        _spawn_around(game, mod, value, source.cell if source else None)
    else:
        for centre, _ in game.places(snake, source, value.around):
            _spawn_around(game, mod, value, centre)


def _spawn_around(game: Game, mod: Mod, value: Spawn, centre: Cell | None) -> None:
    cells: list[Cell | None] = [None] * value.count
    if centre and value.radius is not None:
        reach = range(-int(value.radius), int(value.radius) + 1)
        circle = [(dx, dy) for dy in reach for dx in reach if dx * dx + dy * dy <= value.radius**2]
        free = list(filter(game.is_free, [(centre[0] + dx, centre[1] + dy) for dx, dy in circle]))
        cells = [*mod.random.sample(free, min(value.count, len(free)))]
    for cell in cells:
        if not value.name or not game.place(value.name, cell, lifetime_ms=value.lifetime_s * 1000):
            break


def check_spawn(value: Spawn) -> dict[str, str]:
    if "name" not in value.model_fields_set:
        return {"": "it needs the name of a food or a tile."}
    if value.radius is None:
        return {"around": "with no radius, it lands anywhere. Add one, such as radius = 2."}
    return {}


def remove(game: Game, source: Item | None) -> None:
    """Takes the tile off the board, so that it works only once."""
    if source:
        game.remove(source)


def show(game: Game, value: Show, source: Item | None, snake: Snake | None = None) -> None:
    """Shows words or a burst, and plays a sound: the words, `true`, or a table."""
    color = value.color or (source.content.color if source else None)
    number = "" if value.number is None else str(value.number)
    is_of_a_snake = isinstance(value.text, FormulaText) and value.text.needs_snake
    if (value.text or number or value.sound) and not (source or snake or is_of_a_snake):
        # An announcement, over the whole board.
        game.show(game.fill(value.text) + number, color=color, sound=value.sound)
    else:
        for cell, whose in game.places(snake, source):
            text = game.fill(value.text, whose, source) + number
            game.show(text, cell, color=color, sound=value.sound)
