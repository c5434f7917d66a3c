"""Checks on the arguments of `Game`'s methods. Each returns the value as the engine needs it."""

import operator
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from glowsnake import limits
from glowsnake.content.fields import whole_ms
from glowsnake.content.formulas.formula import counter_id
from glowsnake.content.names import SwitchedOffError
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.answers import is_cell, is_word
from glowsnake.engine.rules.effects.applying import Delayed
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell, Direction
from glowsnake.problems import GlowsnakeError

_MOST_MS = limits.SECONDS * 1000


def snake(world: World, given: Snake) -> Snake:
    if not isinstance(given, Snake) or given._world is not world:
        hint = " In a fork, use fork.snakes[snake.seat]." if isinstance(given, Snake) else ""
        raise GlowsnakeError(f"expected a snake of this game, not {given!r:.60}.{hint}")
    return given


def item(given: Item) -> Item:
    if not isinstance(given, Item):
        raise GlowsnakeError(f"expected a food or a tile on the board, not {given!r:.60}.")
    return given


def cell(world: World, given: Cell) -> Cell:
    pair: Any = tuple(given) if isinstance(given, list) else given
    if wanted := is_cell(world.board, pair):
        raise GlowsnakeError(f"{given!r:.60} is not {wanted}.")
    return (pair[0], pair[1])


def any_cell(given: Cell) -> Cell:
    """A cell that need not be on the board."""
    pair: Any = tuple(given) if isinstance(given, list | tuple) else ()
    if [type(each) for each in pair] != [int, int]:
        raise GlowsnakeError(f"{given!r:.60} is not a cell (x, y).")
    return (pair[0], pair[1])


def direction(given: Direction) -> Direction:
    if type(given) is Direction:
        return given
    if given not in DIRECTIONS:
        raise GlowsnakeError(f"{given!r:.60} is not a Direction.")
    return Direction(given)


def word(world: World, given: str) -> str:
    if wanted := is_word(world.board, given):
        raise GlowsnakeError(f"expected {wanted}, not {given!r:.60}.")
    return str(given)


def whole(number: int, least: int, most: int, what: str) -> int:
    if type(number) is not int or not least <= number <= most:
        raise _not_whole(number, least, most, what)
    return number


def amounts(*numbers: int) -> None:
    for number in numbers:
        if type(number) is not int or abs(number) > limits.TOTAL:
            raise _not_whole(number, -limits.TOTAL, limits.TOTAL, "an amount")


def _not_whole(number: object, least: int, most: int, what: str) -> GlowsnakeError:
    wanted = f"a whole number from {least:,} to {most:,}"
    return GlowsnakeError(f"{what} must be {wanted}, not {number!r:.60}.")


def ms(given: float) -> int:
    if isinstance(given, float) and 0 <= given <= _MOST_MS:
        given = whole_ms(given)
    return whole(given, 0, _MOST_MS, "a time in milliseconds")  # type: ignore[arg-type]


def seed(given: int | None) -> int:
    """None gives a random one."""
    if given is None:
        return secrets.randbelow(2**31)
    if not isinstance(given, bool):
        with suppress(TypeError):
            given = operator.index(given)  # such as NumPy's integers
    if type(given) is not int or not -(2**63) <= given < 2**63:
        raise GlowsnakeError("a seed must be a whole number of at most 18 digits.")
    return given


def entry(world: World, kind: str, name: str) -> Any:
    """What a name means to the mod that is calling."""
    world.guard.work += costs.LOOK
    return world.contents.get(kind, name, world.guard.mod)


def entry_if_on(world: World, kind: str, name: str) -> Any:
    """None if the player has switched it off. That is not a fault of the calling mod."""
    try:
        return entry(world, kind, name)
    except GlowsnakeError as error:
        if isinstance(error.__cause__, SwitchedOffError):
            return None
        raise


def counter_value(value: float) -> None:
    if type(value) not in (int, float, bool) or not abs(value) <= limits.TOTAL:
        raise GlowsnakeError(f"a counter holds a number of at most 15 digits, not {value!r:.60}.")


def counter(world: World, name: str) -> str:
    """Its full name."""
    world.guard.work += costs.LOOK
    try:
        return counter_id(str(name), world.guard.mod)
    except ValueError as error:
        raise GlowsnakeError(str(error)) from None


def focus(world: World, values: Mapping[str, Any]) -> dict[str, Any]:
    if not world.guard.stack:
        raise GlowsnakeError("only a mod's code can use game.focus, since no replay records it.")
    for key, value in values.items():
        word(world, key)
        if isinstance(value, str):
            word(world, value)
        else:
            counter_value(value)
    return dict(values)


def effects(world: World, given: Any, target: Snake | None, source: Item | None) -> Delayed:
    """Effects that are ready to run, for a snake and from a source."""
    if not (source is None or isinstance(source, Item)):
        raise GlowsnakeError(f"a source must be a food or a tile, not {source!r:.60}.")
    calls = world.contents.effects(given, world.guard.mod, world.event)
    if calls is not given:
        world.guard.work += costs.READING * len(calls)
    return Delayed(calls, target and snake(world, target), source, world.event)
