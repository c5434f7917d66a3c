"""`watches` and `at_sight` of a creature: guards, turrets and tripwires."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from pydantic import Field

from glowsnake import AtHand, Canvas, Cell, Effects, Game, Mod, Registry, Snake, Table, hookimpl

WORK_OF_A_CELL = 4
Offset = tuple[int, int]
"""Cells ahead, and cells to the side."""


class Watch(Table):
    reach: int = Field(ge=1, le=32, description="How many cells ahead it sees.")
    spread: float = Field(
        default=0.5, ge=0, le=1, description="Cells to each side for each one ahead. 0: a line."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return value if isinstance(value, dict) else {"reach": value}


def check_creature(value: Any) -> dict[str, str]:
    return {} if value["watches"] else {"at_sight": "it needs watches."}


@hookimpl
def register(registry: Registry) -> None:
    about = "It sees a cone so many cells long, up to solid tiles; or `{ reach, spread }`."
    registry.field("creature", "watches", Watch | None, None, about)
    about = "For a snake, as any part of it comes into the cells that it watches."
    at_sight = Annotated[Effects, AtHand(gives=("creature",))]
    registry.field("creature", "at_sight", at_sight, (), about, check=check_creature)
    registry.only_with("creature", "watches")


@cache
def _rays(reach: int, spread: float) -> list[list[Offset]]:
    """A line of sight to each cell of the cone's far side."""
    widest = int(reach * spread)
    return [
        [(ahead, round(side * ahead / reach)) for ahead in range(1, reach + 1)]
        for side in range(-widest, widest + 1)
    ]


def _is_clear(game: Game, cell: Cell) -> bool:
    (x, y), (width, height) = cell, game.size
    if not (0 <= x < width and 0 <= y < height):
        return False
    return all(item.faint for item in game.items_at(cell) if item.stands)


def _watchers(game: Game) -> Iterator[tuple[Any, set[Cell]]]:
    """Each creature that watches, with the cells that it sees."""
    for creature in game.emit("creatures_all") or ():
        if not (watch := creature.content["watches"]):
            continue
        rays = _rays(watch.reach, watch.spread)
        if not game.spend(WORK_OF_A_CELL * watch.reach * len(rays), creature.content):
            continue
        (x, y), way, seen = creature.cell, creature.heading, set()
        for ray in rays:
            for ahead, side in ray:
                cell = x + way.dx * ahead + way.dy * side, y + way.dy * ahead + way.dx * side
                if not _is_clear(game, cell):
                    break
                seen.add(cell)
        yield creature, seen


def _is_its_own(creature: Any, snake: Snake) -> bool:
    if (owner := creature.owner) is None:
        return False
    return (snake.follows or snake) is owner or (bool(owner.team) and owner.team == snake.team)


@hookimpl
def snakes_seated(mod: Mod) -> None:
    mod.store.clear()


@hookimpl
def step_ended(game: Game, mod: Mod) -> None:
    bodies = [(snake, set(snake.body)) for snake in game.snakes if snake.alive]
    sightings = [
        (creature, snake)
        for creature, seen in _watchers(game)
        for snake, body in bodies
        if not (seen.isdisjoint(body) or _is_its_own(creature, snake))
    ]
    before = set(mod.store.get("seen", ()))
    mod.store["seen"] = [(creature.serial, snake.seat) for creature, snake in sightings]
    for creature, snake in sightings:
        if (creature.serial, snake.seat) not in before:
            creature.apply(creature.content["at_sight"], snake)


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    for creature, seen in _watchers(game):
        for cell in sorted(seen):
            canvas.mark(cell, color=creature.content.color or creature.owner, opacity=0.2)
