"""The `state` table of a snapshot: the world's saved attributes, with the parts that hold many."""

from collections import deque
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import Field

from glowsnake import limits
from glowsnake.content.fields import Side
from glowsnake.content.kinds import Tile
from glowsnake.engine.hooks.guard import Guard
from glowsnake.engine.phases import settle  # noqa: F401  # it imports every kind of Task
from glowsnake.engine.rules.snakes.joining import blank_snake
from glowsnake.engine.state.board import Board, Item
from glowsnake.engine.state.clock import Clock, Timer
from glowsnake.engine.state.saved import Whole
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Task, World
from glowsnake.grid import BY_LETTER
from glowsnake.saves.codecs import GoneError, ImpossibleError, Reader
from glowsnake.saves.records import ITEM, Part, Record, Shapes, read_item, table_model
from glowsnake.saves.stores import Stores

Data = dict[str, Any]
_MOST_ITEMS = 3 * limits.BOARD_SIDE**2
_OFFSETS = {letter: (each.dx, each.dy) for letter, each in BY_LETTER.items()}


def _list_of(shape: Any, most: int, least: int = 0) -> tuple[Any, Any]:
    return Annotated[list[shape], Field(min_length=least, max_length=most)], ...


class _Body:
    """A snake's cells, as its head and its ways. A cell is only spelt out, as a jump, where the
    body crosses an edge or a link."""

    def __init__(self) -> None:
        longest = 4 * limits.BOARD_SIDE**2
        self.shapes: Shapes = {
            "head": (tuple[Whole, Whole], ...),
            "ways": (Annotated[str, Field(pattern="^[UDLR]+$", max_length=longest)], ...),
            "jumps": (list[Annotated[list[Whole], Field(min_length=3, max_length=3)]], ...),
        }

    def write(self, owner: Snake, world: World) -> Data:
        jumps = []
        expected = owner.head
        for index, ((x, y), way) in enumerate(zip(owner._cells, owner._ways, strict=True)):
            if (x, y) != expected:
                jumps.append([index, x, y])
            dx, dy = _OFFSETS[way]
            expected = (x - dx, y - dy)
        return {"head": list(owner.head), "ways": "".join(owner._ways), "jumps": jumps}

    def read(self, stored: Any, reader: Reader) -> Data:
        jumps = {index: (x, y) for index, x, y in stored.jumps}
        if not all(0 < index < len(stored.ways) for index in jumps):
            raise ImpossibleError("a snake has a jump that is not in its body.")
        cells = []
        x, y = stored.head
        for index, way in enumerate(stored.ways):
            if index in jumps:
                x, y = jumps[index]
            cells.append((x, y))
            dx, dy = _OFFSETS[way]
            x, y = x - dx, y - dy
        return {"_cells": deque(cells), "_ways": deque(stored.ways)}


class _Nested:
    """An object of the world whose saved attributes are keys of the world's own table."""

    def __init__(self, name: str, record: Record) -> None:
        self.name, self.record, self.shapes = name, record, record.shapes

    def write(self, owner: World, world: World) -> Data:
        return self.record.write(getattr(owner, self.name), world)

    def read(self, stored: Any, reader: Reader) -> Data:
        self.record.fill(getattr(reader.world, self.name), stored, reader)
        return {}


class _Snakes:
    def __init__(self) -> None:
        self.record = Record(Snake, {"_cells": _Body()})
        self.shapes = {"snakes": _list_of(self.record.shape, limits.SEATS, 1)}

    def write(self, owner: World, world: World) -> Data:
        return {"snakes": [self.record.write(snake, world) for snake in owner.snakes]}

    def read(self, stored: Any, reader: Reader) -> Data:
        snakes = reader.world.snakes  # all must exist first, as one may refer to another
        snakes += [
            blank_snake(reader.world, seat) for seat in range(len(snakes), len(stored.snakes))
        ]
        for snake, each in zip(snakes, stored.snakes, strict=True):
            self.record.fill(snake, each, reader)
            snake._apply_statuses()
        return {}


class _Board:
    def __init__(self) -> None:
        self.shapes = {"size": (tuple[Side, Side], ...), "items": _list_of(ITEM.shape, _MOST_ITEMS)}

    def write(self, owner: World, world: World) -> Data:
        items = [ITEM.write(item, world) for item in owner.board.items()]
        return {"size": [owner.board.width, owner.board.height], "items": items}

    def read(self, stored: Any, reader: Reader) -> Data:
        board, world, seen = Board(*stored.size), reader.world, set[int]()
        for each in stored.items:
            if each.serial in seen or each.serial > world.items_made:
                raise ImpossibleError(f"{each.id} at {each.cell} has a wrong serial number.")
            seen.add(each.serial)
            try:
                self._add(board, read_item(each, reader), changed=bool(reader.scope.lost))
            except GoneError:
                reader.items.pop(each.serial, None)
                world.needs_food = True
        twins = {each.serial: each.twin for each in stored.items if each.twin is not None}
        for serial, twin in twins.items():
            if twins.get(twin) != serial or twin == serial:
                raise ImpossibleError("a linked tile's twin is not linked back to it.")
            one, other = reader.items.get(serial), reader.items.get(twin)
            if one and other and isinstance(one.content, Tile) and one.content.linked:
                one.twin = other
        return {"board": board}

    def _add(self, board: Board, item: Item, *, changed: bool) -> None:
        """If a mod has `changed`, a floor may have become solid, and so share a cell."""
        taken = item.cell in board.layer(item.content)
        buried = item.cell in board.solids and board.layer(item.content) is board.foods
        if taken and changed:
            raise GoneError
        if item.cell not in board:
            raise ImpossibleError(f"{item.id} is off the board, at {item.cell}.")
        if taken or (buried and not changed):
            raise ImpossibleError(f"two things are on {item.cell}.")
        board.add(item)


class _Timers:
    """Each is its time, its task's kind, and its task's saved attributes."""

    def __init__(self) -> None:
        self.records = {task.kind: Record(task) for task in Task.__subclasses__()}
        keys: Shapes = {"at_ms": (Whole, ...), "kind": (Literal[*self.records], ...)}
        for record in self.records.values():
            keys |= {key: (shape | None, None) for key, (shape, _) in record.shapes.items()}
        self.shapes = {"timers": _list_of(table_model(keys), limits.TIMERS + _MOST_ITEMS)}

    def write(self, owner: Clock, world: World) -> Data:
        timers = [
            {"at_ms": at_ms, "kind": task.kind, **self.records[task.kind].write(task, world)}
            for at_ms, _, task in sorted(owner.timers, key=lambda timer: timer[:2])
        ]
        return {"timers": timers}

    def read(self, stored: Any, reader: Reader) -> Data:
        timers = []
        for serial, each in enumerate(stored.timers):
            with suppress(GoneError):
                timers.append(Timer(each.at_ms, serial, self.records[each.kind].read(each, reader)))
        reader.world.clock.keep(timers)
        return {}


_PARTS: dict[str, Part] = {
    "snakes": _Snakes(),
    "board": _Board(),
    "clock": _Nested("clock", Record(Clock, {"timers": _Timers()})),
    "guard": _Nested("guard", Record(Guard)),
    "mods": Stores(),
}
STATE = Record(World, _PARTS)
