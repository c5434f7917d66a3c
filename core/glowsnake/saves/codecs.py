"""How each type of saved attribute is written to a snapshot, checked and read back.

The data must pass through JSON, TOML and msgpack unchanged. So it has no None, no tuple and no key
but text, and whatever has an order is a list.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from types import GenericAlias
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, ValidationError

from glowsnake import limits
from glowsnake.content.effects import EffectCall, read_effects
from glowsnake.content.names import PLAYER, SwitchedOffError
from glowsnake.engine.state.chance import Chance
from glowsnake.engine.state.saved import Whole, Word
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER
from glowsnake.problems import GlowsnakeError


class ImpossibleError(GlowsnakeError):
    def __init__(self, why: str) -> None:
        super().__init__(f"the saved game is impossible: {why}")


class GoneError(Exception):
    """A value needs content that is no longer in play. Its list or record does without it."""


class Reader:
    """The world being restored, and what is needed to resolve references into it.

    Content of the `lost` mods may be missing, and is then left out. Any other gap is an error.
    """

    def __init__(self, world: World, lost: frozenset[str] = frozenset()) -> None:
        self.world = world
        self.scope = replace(world.contents.scope(), lost=lost, arguments=None)
        self.gone = Counter[tuple[str, str]]()
        """How many of each item or status have been left out."""
        self.items = {item.serial: item for item in world.board.items()}
        self._found: dict[tuple[str, str], Any] = {}

    def content(self, kind: str, full_id: str) -> Any:
        if (asked := (kind, full_id)) in self._found:
            return self._found[asked]
        try:
            kind, found = self.scope.resolve_with_kind(kind, full_id)
            return self._found.setdefault(asked, self.world.contents.entries[kind][found])
        except (SwitchedOffError, KeyError):
            self.gone[kind, full_id] += 1
            raise GoneError from None
        except ValueError as error:
            raise ImpossibleError(str(error)) from None


class Codec(NamedTuple):
    shape: Any
    """The type, with its bounds, that the data is validated against before it is read."""
    write: Callable[[Any, World], Any] | None = None
    """None for a value that is written as it is."""
    read: Callable[[Any, Reader], Any] = lambda data, reader: data


def converted(shape: Any, write: Callable[[Any], Any], read: Callable[[Any], Any]) -> Codec:
    return Codec(shape, lambda value, _: write(value), lambda data, _: read(data))


def list_of(each: Codec) -> Codec:
    def write(values: Iterable[Any], world: World) -> list[Any]:
        return [each.write(value, world) for value in values] if each.write else list(values)

    def read(data: list[Any], reader: Reader) -> list[Any]:
        found = []
        for part in data:
            with suppress(GoneError):
                found.append(each.read(part, reader))
        return found

    return Codec(GenericAlias(list, each.shape), write, read)


def statuses(each: Codec) -> Codec:
    """A snake's statuses are a table by id, but a list in the file, which keeps their order."""
    shape, write, read = list_of(each)
    return Codec(
        shape,
        lambda table, world: write and write(table.values(), world),
        lambda data, reader: {has.status.id: has for has in read(data, reader)},
    )


def directions(bounds: tuple[Any, ...]) -> Codec:
    return converted(
        Annotated[str, Field(pattern="^[UDLR]*$"), *bounds],
        lambda turns: "".join(turn.letter for turn in turns),
        lambda letters: [BY_LETTER[letter] for letter in letters],
    )


def entry(kind: str) -> Codec:
    """An entry of the catalog, written as its id."""
    return Codec(Word, lambda value, _: value.id, lambda data, reader: reader.content(kind, data))


def entry_id(kind: str, if_gone: str | None) -> Codec:
    def read(data: str, reader: Reader) -> Any:
        with suppress(GoneError):
            return reader.content(kind, data).id if data else if_gone
        return if_gone

    return Codec(Word, None, read)


def _read_chance(data: str) -> Chance:
    chance = Chance(0)
    chance.state = int(data, 16)
    return chance


def _read_seat(seat: int, reader: Reader) -> Snake:
    if seat >= len(reader.world.snakes):
        raise ImpossibleError(f"it has no seat {seat + 1}.")
    return reader.world.snakes[seat]


def _read_effects(data: str, reader: Reader) -> tuple[EffectCall, ...]:
    calls: list[EffectCall] = []
    gone = (SwitchedOffError, ValidationError) if reader.scope.lost else (SwitchedOffError,)
    try:
        for mod, table in json.loads(data):
            scope = replace(reader.scope, mod=None if mod == PLAYER else str(mod))
            with suppress(*gone):
                calls += read_effects(table, scope)
    except (ValueError, TypeError, RecursionError):
        raise ImpossibleError("a timer's effects are damaged.") from None
    if not calls:
        raise GoneError
    return tuple(calls)


DIRECTION = converted(Literal["U", "D", "L", "R"], attrgetter("letter"), BY_LETTER.get)
RandomState = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
CHANCE = converted(RandomState, lambda chance: f"{chance.state:016x}", _read_chance)
SEAT = Codec(Annotated[int, Field(ge=0, lt=limits.SEATS)], lambda s, _: s.seat, _read_seat)
TWIN = converted(Whole, attrgetter("serial"), lambda serial: None)
"""The board joins the pairs, once all its items are read."""
ON_BOARD = Codec(
    Whole,
    lambda item, world: item.serial if world.board.holds(item) else None,
    lambda serial, reader: reader.items.get(serial),
)
"""A reference to an item that only counts while the item is on the board."""
EFFECTS = Codec(
    str, lambda calls, _: json.dumps([[c.mod, c.table()] for c in calls]), _read_effects
)
"""JSON text: for each effect, the mod that wrote it and its table."""
