"""Filling a world from a snapshot."""

import json
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from glowsnake import limits
from glowsnake.content.effects import PLAYER, EffectCall, read_effects
from glowsnake.content.kinds import Tile
from glowsnake.content.names import SwitchedOffError
from glowsnake.engine import values
from glowsnake.engine.board import Board, Item
from glowsnake.engine.clock import Timer
from glowsnake.engine.effects import Delayed
from glowsnake.engine.snake import ActiveStatus, Snake
from glowsnake.engine.snapshot import OFFSETS
from glowsnake.engine.stored import StoredItem, StoredSnake, StoredState, StoredTimer
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER, Cell
from glowsnake.problems import GlowsnakeError


class ImpossibleError(GlowsnakeError):
    def __init__(self, why: str) -> None:
        super().__init__(f"the saved game is impossible: {why}")


class Restorer:
    """Content of the `lost` mods may have gone, and is then left out. Other gaps are errors."""

    def __init__(self, world: World, lost: frozenset[str] = frozenset()) -> None:
        self.world = world
        self.scope = replace(world.contents.scope(), lost=lost)
        self.items = {item.serial: item for item in world.board.items()}

    def fill(self, state: StoredState, names: list[str]) -> None:
        world = self.world
        if len(names) != len(state.snakes):
            raise ImpossibleError("it has not one name for each snake.")
        world.random.state = int(state.random, 16)
        world.clock.now = state.now_ms
        world.board = Board(state.size)
        world.moves, world.round, world.round_ms = state.moves, state.round, state.round_ms
        world.last_meal = state.last_meal
        world.spawning, world.needs_food = state.spawning, state.needs_food
        world.items_made, world.ended = state.items_made, state.ended
        level = self._content("level", state.level)
        world.level = level and level.id
        world.guard.silenced = set(state.silenced)
        for stored, name in zip(state.snakes, names, strict=True):
            self._add_snake(stored, name)
        world.winners = [self._seat(seat) for seat in state.winners]
        self._add_items(state.items)
        timers = (self._timer(serial, timer) for serial, timer in enumerate(state.timers))
        world.clock.keep([timer for timer in timers if timer])
        world.clock.serial = len(state.timers)
        if state.ended is None and not world.in_play():
            raise ImpossibleError("every snake is out, but the game is not over.")
        if state.ended is None and world.clock.next_ms < state.now_ms:
            raise ImpossibleError("a timer is due in the past.")
        for store in state.stores:
            if store.mod in world.contents.settings:
                mod = world.mod(store.mod)
                mod._random.state = int(store.random, 16)
                mod._stores = self.value(store.store)
                stores: Any = mod._stores
                if not isinstance(stores, dict) or any(
                    type(s) is not dict for s in stores.values()
                ):
                    raise ImpossibleError(f"the store of {store.mod} is not a table.")

    def value(self, text: str) -> Any:
        """What `values.dumps` was given."""
        try:
            return values.loads(text, self.world, self._find_item)
        except (ValueError, TypeError, LookupError, RecursionError):
            raise ImpossibleError("a stored value is damaged.") from None

    def _content(self, kind: str, full_id: str | None) -> Any:
        try:
            kind, found = self.scope.resolve_with_kind(kind, full_id) if full_id else (kind, "")
        except SwitchedOffError:
            return None
        except ValueError as error:
            raise ImpossibleError(str(error)) from None
        return self.world.contents.entries[kind].get(found)

    def _seat(self, seat: int) -> Snake:
        if seat >= len(self.world.snakes):
            raise ImpossibleError(f"it has no seat {seat + 1}.")
        return self.world.snakes[seat]

    def _add_snake(self, stored: StoredSnake, name: str) -> None:
        world = self.world
        ai = stored.ai and (stored.ai if self._content("ai", stored.ai) else "")
        snake = Snake(world, len(world.snakes), name, stored.human, ai)
        world.snakes.append(snake)
        snake._cells, snake._ways = deque(self._body(stored, snake.seat + 1)), deque(stored.ways)
        snake._heading = BY_LETTER[stored.heading]
        snake._turns = [BY_LETTER[letter] for letter in stored.turns]
        snake._tints = [(tint.start, tint.stop, tint.color) for tint in stored.tints]
        snake._score, snake._lives, snake.growth = stored.score, stored.lives, stored.growth
        snake._due_ms, snake._out_ms = stored.due_ms, stored.out_ms
        snake._ready_ms, snake.eaten = dict(stored.ready_ms), dict(stored.eaten)
        snake.moves, snake.deaths, snake.died_of = stored.moves, stored.deaths, stored.died_of
        snake.base_interval_ms = stored.interval_ms
        for has in stored.statuses:
            if status := self._content("status", has.id):
                active = ActiveStatus(status, has.since_ms, has.until_ms, has.speed, has.amount)
                snake.statuses[status.id] = active
        snake._take_stock()
        if snake.alive == (stored.out_ms is not None):
            raise ImpossibleError(f"snake {snake.seat + 1} is both in play and out.")
        if snake.alive:
            wait_ms = stored.due_ms - world.clock.now
            if world.ended is None and not 0 <= wait_ms <= limits.INTERVAL_MS:
                raise ImpossibleError(f"snake {snake.seat + 1} is not due to move.")
            for cell in snake._cells:
                world.board.occupy(cell, snake)
                if len(world.board.bodies[cell]) > 4096:
                    raise ImpossibleError(f"snake {snake.seat + 1} is heaped on {cell}.")

    def _body(self, stored: StoredSnake, number: int) -> list[Cell]:
        jumps = {index: (x, y) for index, x, y in stored.jumps}
        if not all(0 < index < len(stored.ways) for index in jumps):
            raise ImpossibleError(f"snake {number} has a jump that is not in its body.")
        width, height = self.world.board.width, self.world.board.height
        cells: list[Cell] = []
        x, y = stored.head
        for index, way in enumerate(stored.ways):
            if index in jumps:
                x, y = jumps[index]
            if not (0 <= x < width and 0 <= y < height):
                raise ImpossibleError(f"snake {number} is off the board, at {(x, y)}.")
            cells.append((x, y))
            dx, dy = OFFSETS[way]
            x, y = x - dx, y - dy
        return cells

    def _item(self, stored: StoredItem) -> Item | None:
        content = self._content("item", stored.id)
        if content is None:
            return None
        owner = None if stored.owner is None else self._seat(stored.owner)
        item = Item(content, stored.cell, stored.serial, stored.born_ms, stored.expires_ms, owner)
        item._spawner = stored.spawner
        return item

    def _find_item(self, record: Mapping[str, Any] | StoredItem) -> Item | None:
        """The item on the board, or a stand-in for one that has left it."""
        stored = StoredItem.model_validate(record)
        if stored.serial not in self.items and (item := self._item(stored)):
            self.items[stored.serial] = item
        return self.items.get(stored.serial)

    def _add_items(self, items: list[StoredItem]) -> None:
        board, changed = self.world.board, bool(self.scope.lost)
        for stored in items:
            item = self._item(stored)
            if item is None or (changed and item.cell in board.layer(item.content)):
                self.world.needs_food = True
                continue
            if item.cell not in board:
                raise ImpossibleError(f"{item.id} is off the board, at {item.cell}.")
            buried = item.cell in board.solids and board.layer(item.content) is board.foods
            if item.cell in board.layer(item.content) or (buried and not changed):
                raise ImpossibleError(f"two things are on {item.cell}.")
            if item.serial in self.items or item.serial > self.world.items_made:
                raise ImpossibleError(f"{item.id} at {item.cell} has a wrong serial number.")
            self.items[item.serial] = item
            board.add(item)
        twins = {stored.serial: stored.twin for stored in items if stored.twin is not None}
        for serial, twin in twins.items():
            if twins.get(twin) != serial or twin == serial:
                raise ImpossibleError("a linked tile's twin is not linked back to it.")
            one, other = self.items.get(serial), self.items.get(twin)
            if one and other and isinstance(one.content, Tile) and one.content.linked:
                one.twin = other

    def _timer(self, serial: int, stored: StoredTimer) -> Timer | None:
        data: Any = None
        match stored.kind:
            case "effects":
                snake = None if stored.seat is None else self._seat(stored.seat)
                source = self._find_item(stored.source) if stored.source else None
                data = Delayed(self._calls(stored.effects), snake, source)
                if not data.calls:
                    return None
            case "expiry":
                data = self.items.get(stored.item or 0)
            case "status":
                data = [self._seat(stored.seat or 0).seat, stored.name]
            case "spawner":
                data = stored.name
        return Timer(stored.at_ms, serial, stored.kind, data)

    def _calls(self, text: str) -> tuple[EffectCall, ...]:
        calls: list[EffectCall] = []
        try:
            for mod, table in json.loads(text):
                scope = replace(self.scope, mod=None if mod == PLAYER else str(mod))
                gone = (SwitchedOffError, ValidationError) if scope.lost else (SwitchedOffError,)
                with suppress(*gone):
                    calls += read_effects(table, scope)
        except (ValueError, TypeError, RecursionError):
            raise ImpossibleError("a timer's effects are damaged.") from None
        return tuple(calls)
