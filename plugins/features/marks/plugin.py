"""`[mark.NAME]`: `canvas.mark`, written in TOML."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, model_validator

from glowsnake import (
    Canvas,
    Color,
    Formula,
    Game,
    Icon,
    Item,
    Ref,
    Registry,
    Snake,
    Table,
    hookimpl,
    hookspec,
)

MOST_LOOKS = 2000
"""At a snake or a food, for all marks together, in one frame."""
Way = tuple[float, float]
Reach = Annotated[float, Field(ge=-32, le=32)]
_UP = (0, -1)


class Mark(Table):
    """A picture on every head, tail or food, or along the board's edge. It changes no rule."""

    on: Literal["head", "tail", "food", "safe_food", "edge"] = Field(
        description="What wears it. A safe food is one that would not harm the nearest snake."
        " Along the edge, it repeats."
    )
    icon: Icon = Field(description="A Lucide name, or a picture in the folder.")
    color: Color | None = Field(default=None, description="Default: the snake's, or the food's.")
    size: float = Field(default=1, gt=0, le=64, description="In cells.")
    opacity: float = Field(default=1, ge=0, le=1, description="From 0 to 1.")
    points: Literal["up", "forward", "head"] = Field(
        default="up",
        description="Where its top points. forward: out of a head or a tail, or where a food will"
        " drift. head: at the nearest one.",
    )
    offset: tuple[Reach, Reach] = Field(
        default=(0, 0), description="Cells to the right and down. It turns as the picture `points`."
    )
    within: int | None = Field(
        default=None, ge=0, description="A food wears it only this near to a head."
    )
    condition: Formula | None = Field(
        default=None,
        alias="if",
        description="It is shown only while this holds. For a food, `snake` is the nearest.",
    )
    ruleset: Annotated[str | None, Ref("ruleset")] = Field(
        default=None, description="It is shown only in this ruleset, and those that extend it."
    )

    @model_validator(mode="after")
    def _suits_its_wearer(self) -> "Mark":
        if self.on == "edge" and self.points != "up":
            raise ValueError("along the edge, a mark always points outward.")
        if self.on in ("head", "tail", "edge") and (
            self.within is not None or self.points == "head"
        ):
            raise ValueError('within and points = "head" are for a mark on a food.')
        return self


class Stretch(NamedTuple):
    """A piece of the board's edge."""

    middle: Way
    length: float
    angle: float


def _stretches(game: Game, longest: float) -> Iterator[Stretch]:
    width, height = game.size
    for side, length in enumerate((width, height, width, height)):
        count = math.ceil(length / longest)
        for along in ((piece + 0.5) * length / count for piece in range(count)):
            x, y = ((along, 0), (width, along), (along, height), (0, along))[side]
            yield Stretch((x - 0.5, y - 0.5), length / count, side / 4)


def _wearers(game: Game) -> Iterator[tuple[Any, Snake | Item | Stretch]]:
    snakes = [snake for snake in game.snakes if snake.alive]
    for mark in game.catalog.content("mark").values():
        if mark.ruleset and mark.ruleset not in game.rules.lineage:
            continue
        if mark.on == "edge":
            yield from ((mark, each) for each in _stretches(game, mark.size))
        else:
            wearers = snakes if mark.on in ("head", "tail") else game.foods
            yield from ((mark, each) for each in wearers)


def _apart(snake: Snake, food: Item) -> int:
    return max(abs(snake.head[0] - food.cell[0]), abs(snake.head[1] - food.cell[1]))


def _way_of_food(game: Game, mark: Mark, food: Item, snake: Snake) -> Way | None:
    """None if it does not wear the mark now."""
    if food.faint or (mark.within is not None and _apart(snake, food) > mark.within):
        return None
    if mark.on == "safe_food" and game.worth(food, snake.follows or snake) < 0:
        return None
    if mark.points == "head":
        return snake.head[0] - food.cell[0], snake.head[1] - food.cell[1]
    way: Way | None = game.emit(marks_heading, item=food) if mark.points == "forward" else _UP
    return way


def _way_of_snake(mark: Mark, snake: Snake) -> Way:
    if mark.points == "up":
        return _UP
    if mark.on == "head":
        return snake.heading.dx, snake.heading.dy
    before = next((cell for cell in reversed(snake.body) if cell != snake.tail), None)
    if before is None:
        return -snake.heading.dx, -snake.heading.dy
    dx, dy = snake.tail[0] - before[0], snake.tail[1] - before[1]
    return (dx, dy) if abs(dx) + abs(dy) == 1 else (-dx, -dy)  # it lies across an edge


@hookspec(firstresult=True)
def marks_heading(item: Item) -> Way | None:
    """Which way will this food move next, in cells to the right and down?"""


def _draw_on(canvas: Canvas, mark: Mark, wearer: Snake | Item, way: Way) -> None:
    own = wearer if isinstance(wearer, Snake) else wearer.owner or wearer.content.color
    angle = math.atan2(way[0], -way[1])
    offset = complex(*mark.offset) * complex(math.cos(angle), math.sin(angle))
    canvas.mark(
        wearer,
        mark.icon,
        color=mark.color or own,
        size=mark.size,
        opacity=mark.opacity,
        offset=(offset.real, offset.imag),
        angle=angle / math.tau,
        tail=mark.on == "tail",
    )


def _draw_along(canvas: Canvas, mark: Mark, stretch: Stretch) -> None:
    canvas.mark(
        stretch.middle,
        mark.icon,
        color=mark.color,
        size=stretch.length,
        opacity=mark.opacity,
        offset=mark.offset,
        angle=stretch.angle,
    )


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    def holds(mark: Mark, snake: Snake) -> bool:
        return mark.condition is None or bool(game.calculate(mark.condition, snake))

    snakes = [snake for snake in game.snakes if snake.alive] or game.snakes
    for mark, wearer in islice(_wearers(game), MOST_LOOKS):
        if isinstance(wearer, Stretch):
            if holds(mark, snakes[0]):
                _draw_along(canvas, mark, wearer)
        elif isinstance(wearer, Snake):
            if holds(mark, wearer):
                _draw_on(canvas, mark, wearer, _way_of_snake(mark, wearer))
        else:
            nearest = min(snakes, key=partial(_apart, food=wearer))
            if holds(mark, nearest) and (way := _way_of_food(game, mark, wearer, nearest)):
                _draw_on(canvas, mark, wearer, way)


@hookimpl
def register(registry: Registry) -> None:
    registry.kind("mark", Mark, acts_unnamed=False)
    registry.hook(marks_heading)
    registry.only_with("mark")
