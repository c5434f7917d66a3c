from collections.abc import Container, Iterator
from typing import Any

from pydantic import Field

from glowsnake import CounterName, Game, ProfileName, Registry, Snake, Table, hookimpl


class Counters(Table):
    snake: dict[CounterName, float] = Field(
        default={}, description="The snake's counters. Names written directly in the table go here."
    )
    game: dict[CounterName, float] = Field(default={}, description="The game's counters.")
    profile: dict[ProfileName, float] = Field(
        default={}, description="Numbers in the mod's profile, which outlive the game."
    )
    creature: dict[CounterName, float] = Field(default={}, description="This creature's counters.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        tables = {key: part for key, part in value.items() if isinstance(part, dict)}
        own = {key: part for key, part in value.items() if key not in tables}
        return tables | {"snake": tables.get("snake", {}) | own} if own else tables


def counters_of_creature(name: str, number: float, adds: bool) -> None:
    """`add` or `set` is changing a counter of the creature in focus. Its plugin keeps those."""


def changes(
    game: Game, counters: Counters, snake: Snake | None
) -> Iterator[tuple[str, float, Snake | None]]:
    """Each counter to change, with its amount and its snake.

    With no snake given, a snake's counter is changed for every snake, and for the game.
    """
    owners = [snake] if snake else [None, *(each for each in game.snakes if each.alive)]
    yield from (
        (name, amount, whose) for name, amount in counters.snake.items() for whose in owners
    )
    yield from ((name, amount, None) for name, amount in counters.game.items())


def add(game: Game, value: Counters, snake: Snake | None = None) -> None:
    """Adds to counters: `{ heat = 1 }` is the snake's, and `{ game.heat = 1 }` the game's.
    `{ profile.coins = 1 }` is kept between games."""
    for name, amount, whose in changes(game, value, snake):
        game.set_counter(name, game.counter(name, whose) + amount, whose)
    for name, amount in value.profile.items():
        game.remember(name, game.remembered(name) + amount)
    for name, amount in value.creature.items():
        game.emit(counters_of_creature, name=name, number=amount, adds=True)


def overwrite(game: Game, value: Counters, snake: Snake | None = None) -> None:
    """Sets counters, which are named as for `add`."""
    for name, amount, whose in changes(game, value, snake):
        game.set_counter(name, amount, whose)
    for name, amount in value.profile.items():
        game.remember(name, amount)
    for name, amount in value.creature.items():
        game.emit(counters_of_creature, name=name, number=amount, adds=False)


def check_counters(value: Counters, at_hand: Container[str]) -> dict[str, str]:
    return {} if "creature" in at_hand else {"creature": "there is never a creature here."}


@hookimpl
def register(registry: Registry) -> None:
    registry.hook(counters_of_creature)
    registry.effect(add, worth=0.5, check=check_counters)
    registry.effect(overwrite, name="set", worth=0.5, check=check_counters)
