"""Keeps harmful foods out of a snake's way, and adds extra foods for each rival."""

import math
from typing import Annotated

from pydantic import Field

from glowsnake import Cell, Game, Mod, Registry, Snake, hookimpl

CLEAR_OF_HEAD = 2
_Seats = Annotated[tuple[str, ...], Field(max_length=8, strict=False)]
_Warning = Annotated[int, Field(ge=0, le=10_000)]
_FoodCount = Annotated[int, Field(ge=0, le=20)]


def in_the_way(game: Game, snake: Snake, cell: Cell) -> bool:
    """Whether a cell is beside a head, or straight ahead of it within the warning time.

    The way ahead is followed across an edge too.
    """
    (width, height), (x, y), way = game.size, snake.head, snake.heading
    moves = min(math.ceil(game.rules["warning_ms"] / snake.interval_ms), width + height)
    ahead = (((x + way.dx * n) % width, (y + way.dy * n) % height) for n in range(1, moves + 1))
    return abs(cell[0] - x) + abs(cell[1] - y) <= CLEAR_OF_HEAD or cell in ahead


def harms(game: Game, name: str, snake: Snake) -> bool:
    entry = game.catalog.content("food").get(name) or game.catalog.content("tile")[name]
    worth = game.worth(entry.effects, snake) if entry.worth is None else entry.worth
    return bool(worth < 0 or getattr(entry, "solid", False))


@hookimpl
def may_spawn(game: Game, cell: Cell, name: str) -> bool | None:
    near = (snake for snake in game.snakes if snake.body and in_the_way(game, snake, cell))
    return False if any(harms(game, name, snake) for snake in near) else None


def top_up(game: Game, mod: Mod) -> None:
    """Add the extra foods, chosen from the spawners' foods that have no limit on their number."""
    wanted = game.rules["foods_per_rival"] * (len(game.snakes) - 1)
    if wanted:
        wanted -= sum(bool(mod.store_for(food)) for food in game.foods)
        pool = {
            food: weight
            for _, spawner in sorted(game.rules.spawn.items())
            for food, weight in sorted((spawner.foods or {}).items())
            if spawner.count and weight and food not in spawner.most
        }
        for _ in range(wanted if pool else 0):
            if food := game.place(mod.random.choices(list(pool), list(pool.values()))[0]):
                mod.store_for(food)["extra"] = True


@hookimpl
def round_started(game: Game, mod: Mod) -> None:
    top_up(game, mod)


@hookimpl
def food_eaten(game: Game, mod: Mod) -> None:
    top_up(game, mod)


@hookimpl
def register(registry: Registry) -> None:
    about = "Nothing harmful is dealt where a head would be within this time, nor beside one."
    registry.field("ruleset", "warning_ms", _Warning, 0, about)
    about = "Who plays in the window, unless the player chooses. Default: seats."
    registry.field("ruleset", "window_seats", _Seats, (), about)
    about = "For each snake beyond the first, so many more of the foods that its spawners list."
    registry.field("ruleset", "foods_per_rival", _FoodCount, 0, about)
    registry.only_with("ruleset", "warning_ms", may_spawn)
    registry.only_with("ruleset", "foods_per_rival", round_started, food_eaten)
