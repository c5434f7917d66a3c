"""Effects that turn a creature, push it, or put it elsewhere."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from glowsnake import Cell, Direction, Game, Mod, Snake, Table

from . import life
from .herd import Herd
from .meetings import Meetings
from .ways import DIRECTIONS, Ways, distance, onto_board, toward

Heading = Literal[
    "up", "down", "left", "right", "ahead", "back", "clockwise", "anticlockwise", "aim", "away"
]


class Warp(Table):
    to: Literal["random", "home", "owner"] = Field(
        default="random", description="A random place is away from the heads."
    )
    x: int | None = Field(default=None, description="With y, a cell instead.")
    y: int | None = Field(default=None, description="From the top.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if value is True:
            return {}
        return {"to": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _both_or_neither(self) -> "Warp":
        if (self.x is None) != (self.y is None):
            raise ValueError("a cell needs both x and y.")
        return self


def direction_of(
    game: Game, heading: Heading, cell: Cell, snake: Snake | None, owner: Snake | None
) -> Direction | None:
    """A turn counts from the way of the creature in focus, or else from the snake's."""
    if heading in ("aim", "away"):
        heads = [each.head for each in game.snakes if each.alive and each is not owner]
        if (head := min(heads, key=lambda each: distance(each, cell), default=None)) is None:
            return None
        if head == cell and snake:  # it has run into the creature, so it came from behind that
            return snake.heading if heading == "away" else snake.heading.opposite
        return toward(cell, head) if heading == "aim" else toward(head, cell)
    if heading in DIRECTIONS:
        return Direction(heading)
    way = snake.heading if snake else Direction.UP
    dx, dy = game.focused.get("creature.dx", way.dx), game.focused.get("creature.dy", way.dy)
    turned = {"ahead": (dx, dy), "back": (-dx, -dy), "clockwise": (-dy, dx)}
    return toward((0, 0), turned.get(heading, (dy, -dx)))


def veer(game: Game, mod: Mod, value: Heading, snake: Snake | None = None) -> None:
    """Decides this creature's next move. `aim` is toward the nearest head, and `away` from it."""
    herd = Herd(game, mod)
    creature = herd.get(game.focused.get("creature.serial"))
    if creature and (way := direction_of(game, value, creature.cell, snake, creature.owner)):
        herd.edit(creature.serial).update({"veered_ms": game.now_ms, "faces": way})
        only_turns = herd.kinds[creature.kind].moves == "still"
        herd.put(creature._replace(came=None) if only_turns else creature._replace(going=way))


def push(game: Game, mod: Mod, value: Annotated[int, Field(ge=0, le=32)], snake: Snake) -> None:
    """Moves this creature so many cells the way that the snake faces, meeting what is there."""
    herd, serial, way = Herd(game, mod), game.focused.get("creature.serial"), snake.heading
    ways, meetings = Ways(herd), Meetings(herd)
    for _ in range(value):
        if (creature := herd.get(serial)) is None:
            return
        if not life.move(ways, herd, creature._replace(going=way), meetings):
            break
    if creature := herd.get(serial):
        herd.wake_at(creature.due_ms)


def warp(game: Game, mod: Mod, value: Warp) -> None:
    """Puts this creature elsewhere: `true`, `home`, `owner`, or a table."""
    herd = Herd(game, mod)
    if (creature := herd.get(game.focused.get("creature.serial"))) is None:
        return
    kind, (width, height) = herd.kinds[creature.kind], game.size
    cell: Cell | None = creature.home
    if value.x is not None and value.y is not None:
        cell = min(max(value.x, 0), width - 1), min(max(value.y, 0), height - 1)
    elif value.to == "random":
        cell = life.far_cell(herd, kind)
    elif value.to == "owner":
        cell = creature.owner.tail if creature.owner and creature.owner.alive else None
    if cell:
        put = creature._replace(cell=onto_board(game, kind, cell))
        herd.put(put := life.standing(Ways(herd), herd, put, creature.going))
        herd.wake_at(put.due_ms)
        Meetings(herd).with_creatures(put, herd.cells(creature), None)
