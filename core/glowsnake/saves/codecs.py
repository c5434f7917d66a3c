"""How each type of saved attribute is written to a snapshot, checked and read back.

The data must pass through JSON, TOML and msgpack unchanged. So it has no None, no tuple and no key
but text, and whatever has an order is a list.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from glowsnake import limits
from glowsnake.content.effects import PLAYER, EffectCall, read_effects
from glowsnake.content.names import SwitchedOffError
from glowsnake.engine.board import Item
from glowsnake.engine.chance import Chance
from glowsnake.engine.saved import Whole, Word
from glowsnake.engine.snake import ActiveStatus, Snake
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER, Direction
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
        self.scope = replace(world.contents.scope(), lost=lost)
        self.items = {item.serial: item for item in world.board.items()}

    def content(self, kind: str, full_id: str) -> Any:
        try:
            kind, found = self.scope.resolve_with_kind(kind, full_id)
            return self.world.contents.entries[kind][found]
        except (SwitchedOffError, KeyError):
            raise GoneError from None
        except ValueError as error:
            raise ImpossibleError(str(error)) from None


class Codec:
    """This base class is the codec of numbers, text and booleans, which are written as they are."""

    shape: Any
    """The type, with its bounds, that the data is validated against before it is read."""

    def __init__(self, shape: Any = None) -> None:
        if shape is not None:
            self.shape = shape

    def write(self, value: Any, world: World) -> Any:
        return value

    def read(self, data: Any, reader: Reader) -> Any:
        return data


class Converted(Codec):
    """A float, a tuple, a set or a table of plain values."""

    def __init__(self, shape: Any, written: Any, read: Any) -> None:
        self.shape, self._written, self._read = shape, written, read

    def write(self, value: Any, world: World) -> Any:
        return self._written(value)

    def read(self, data: Any, reader: Reader) -> Any:
        return self._read(data)


class ListOf(Codec):
    def __init__(self, each: Codec) -> None:
        self.each = each

    @property
    def shape(self) -> Any:
        return list[self.each.shape]  # type: ignore[name-defined]

    def write(self, value: Any, world: World) -> list[Any]:
        return [self.each.write(part, world) for part in value]

    def read(self, data: Any, reader: Reader) -> Any:
        found = []
        for part in data:
            with suppress(GoneError):
                found.append(self.each.read(part, reader))
        return found


class Statuses(ListOf):
    def write(self, value: dict[str, ActiveStatus], world: World) -> list[Any]:
        return super().write(value.values(), world)

    def read(self, data: Any, reader: Reader) -> dict[str, ActiveStatus]:
        return {has.status.id: has for has in super().read(data, reader)}


class Letter(Codec):
    shape = Literal["U", "D", "L", "R"]

    def write(self, value: Direction, world: World) -> str:
        return value.letter

    def read(self, data: str, reader: Reader) -> Direction:
        return BY_LETTER[data]


class Letters(Codec):
    def __init__(self, bounds: tuple[Any, ...]) -> None:
        self.shape = Annotated[str, Field(pattern="^[UDLR]*$"), *bounds]

    def write(self, value: list[Direction], world: World) -> str:
        return "".join(direction.letter for direction in value)

    def read(self, data: str, reader: Reader) -> list[Direction]:
        return [BY_LETTER[letter] for letter in data]


class RandomState(Codec):
    shape = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]

    def write(self, value: Chance, world: World) -> str:
        return f"{value.state:016x}"

    def read(self, data: str, reader: Reader) -> Chance:
        chance = Chance(0)
        chance.state = int(data, 16)
        return chance


class Seat(Codec):
    """A reference to a snake."""

    shape = Annotated[int, Field(ge=0, lt=limits.SEATS)]

    def write(self, value: Snake, world: World) -> int:
        return value.seat

    def read(self, data: int, reader: Reader) -> Snake:
        if data >= len(reader.world.snakes):
            raise ImpossibleError(f"it has no seat {data + 1}.")
        return reader.world.snakes[data]


class Twin(Codec):
    """A reference to a linked tile. The board joins the pairs once all its items are read."""

    shape = Whole

    def write(self, value: Item, world: World) -> int:
        return value.serial

    def read(self, data: int, reader: Reader) -> None:
        return None


class OnBoard(Codec):
    """A reference to an item that only counts while the item is on the board."""

    shape = Whole

    def write(self, value: Item, world: World) -> int | None:
        return value.serial if world.board.holds(value) else None

    def read(self, data: int, reader: Reader) -> Item | None:
        return reader.items.get(data)


class Entry(Codec):
    """An entry of the catalog, by its id."""

    shape = Word

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def write(self, value: Any, world: World) -> Any:
        return value.id

    def read(self, data: str, reader: Reader) -> Any:
        return reader.content(self.kind, data)


class EntryId(Codec):
    """Text that is the id of an entry, or empty."""

    shape = Word

    def __init__(self, kind: str, if_gone: str | None) -> None:
        self.kind, self.if_gone = kind, if_gone

    def read(self, data: str, reader: Reader) -> Any:
        try:
            return reader.content(self.kind, data).id if data else self.if_gone
        except GoneError:
            return self.if_gone


class EffectCalls(Codec):
    """JSON text: a list of pairs, each of the mod that wrote an effect and the effect's table."""

    shape = str

    def write(self, value: tuple[EffectCall, ...], world: World) -> str:
        return json.dumps([[call.mod, call.table()] for call in value])

    def read(self, data: str, reader: Reader) -> tuple[EffectCall, ...]:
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
