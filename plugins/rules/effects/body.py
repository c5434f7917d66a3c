"""Effects on one snake."""

from collections.abc import Container
from math import dist
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from glowsnake import Amount, Color, Factor, Game, Item, Ref, Seconds, Snake, Table


class Speed(Table):
    factor: Factor = Field(description="2 is twice as fast, and 0.5 half.")
    seconds: Seconds = Field(description="How long it lasts.")


class GivenStatus(Table):
    name: Annotated[str, Ref("status")] = Field(description="Which status.")
    seconds: Seconds | None = Field(
        default=None, description="Default: for this life. At 0 it ends at once."
    )
    amount: Amount = Field(
        default=1, description="For a counted status. At 0 or less, the status ends."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Paint(Table):
    color: Color | None = Field(default=None, description="Default: that of the food or tile.")
    segments: int | None = Field(
        default=None, ge=1, le=10**9, description="From the tail. Default: all."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, int):
            return {} if value is True else {"segments": value}
        return {"color": value} if isinstance(value, str) else value


Cause = Annotated[
    str,
    Field(min_length=1, max_length=200, pattern=r"^[\w ]+$"),
    BeforeValidator(
        lambda value: "food" if value is True else value, json_schema_input_type=str | Literal[True]
    ),
]


def score(game: Game, snake: Snake, value: Amount) -> None:
    """Adds points. A score never falls below 0."""
    game.adjust(snake, score=value)


def grow(game: Game, snake: Snake, value: Amount) -> None:
    """Adds segments, one a move. Below 0 it shrinks the snake, down to `min_length`."""
    game.adjust(snake, length=value)


def lives(game: Game, snake: Snake, value: Amount) -> None:
    """Adds lives, from 1 up to `max_lives`. To take the last one, use `die`."""
    game.adjust(snake, lives=value)


def interval_ms(game: Game, snake: Snake, value: Amount) -> None:
    """Adds to the time between moves for the rest of this life, within the ruleset's limits."""
    game.adjust(snake, interval_ms=value)


def speed(game: Game, snake: Snake, value: Speed) -> None:
    """Changes the speed for a while. A new one replaces the old."""
    new, old = ("fast", "slow") if value.factor >= 1 else ("slow", "fast")
    game.take(snake, old)
    game.give(snake, new, value.seconds * 1000, speed=value.factor)


def shield(game: Game, snake: Snake, value: Seconds) -> None:
    """For this many seconds nothing kills the snake. Times add up."""
    game.give(snake, "shield", value * 1000)


def reset(game: Game, snake: Snake) -> None:
    """Back to the ruleset's starting length and speed."""
    game.take(snake, "fast")
    game.take(snake, "slow")
    game.adjust(
        snake,
        length=game.rules.length - snake.length - snake.growth,
        interval_ms=game.rules.interval_ms - snake.base_interval_ms,
    )


def die(game: Game, snake: Snake, value: Cause) -> None:
    """Costs a life: `true`, or a word for the cause."""
    game.kill(snake, value)


def status(game: Game, snake: Snake, value: GivenStatus) -> None:
    """Gives a status: its name, or a table."""
    ms = None if value.seconds is None else value.seconds * 1000
    game.give(snake, value.name, ms, amount=value.amount)


def status_worth(game: Game, value: GivenStatus) -> float:
    given = game.catalog.get("status", value.name)
    if given.frozen:
        worth = -5
    elif given.invulnerable:
        worth = 10
    else:
        worth = 2
    return worth if value.amount > 0 else -worth


def teleport(game: Game, snake: Snake, value: Annotated[str, Ref("tile")] | Literal[True]) -> None:
    """Moves the snake to a random safe place; or its head to the nearest other tile of a name."""
    cell = None
    if isinstance(value, str):
        others = sorted(tile.cell for tile in game.find(value) if tile.cell != snake.head)
        game.spend(len(others))
        if (cell := min(others, key=lambda each: dist(each, snake.head), default=None)) is None:
            return
    if game.move(snake, cell):
        game.show(cell=snake.head)


def flip(game: Game, snake: Snake) -> None:
    """Swaps head and tail."""
    game.reverse(snake)


def paint(game: Game, snake: Snake, value: Paint, source: Item | None) -> None:
    """Colours the snake: a number of tail segments, a colour for all of it, or a table."""
    if color := value.color or (source.content.color if source else None):
        game.paint(snake, color, value.segments)


def check_paint(value: Paint, at_hand: Container[str]) -> dict[str, str]:
    if value.color is None and "source" not in at_hand:
        return {"": "there is never a food or a tile here to take the colour from. Give a color."}
    return {}
