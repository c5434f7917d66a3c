"""Copying a world's saved attributes directly, which is much quicker than a snapshot."""

import copy
from collections import deque
from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from glowsnake.engine.board import Board, Item
from glowsnake.engine.clock import Clock, Timer
from glowsnake.engine.guard import Budget, Guard
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import Task, World
from glowsnake.grid import Direction
from glowsnake.saves.records import declared

_IMMUTABLE = frozenset({int, bool, str, float, type(None), Direction})
_CONTAINERS = (dict, list, set, deque)
_EMPTY: dict[object, str] = {dict: "{}", list: "[]"}
_blank = object.__new__
Fill = Callable[[Any, Any, Callable[[Any], Any]], None]


def fork(original: World, seed: int) -> World:
    """The same state of play, with its own random numbers and nobody steering."""
    world, copies, snakes = _blank(World), _Copies(), []
    for _ in original.snakes:
        snakes.append(_blank(Snake))
    copies.snakes, deep, fill = snakes, copies.of, _filler(Snake)
    for source in original.snakes:
        fill(snake := snakes[source.seat], source, deep)
        snake._world, snake._alone = world, (snake,)
    _filler(World)(world, original, deep)
    world.seed, world.snakes, world.overrides = seed, snakes, original.overrides
    world.__post_init__()
    world.guard.quiet = True
    _fill_board(world, original.board, deep)
    _filler(Guard)(world.guard, original.guard, deep)
    _filler(Clock)(world.clock, original.clock, deep)
    if timers := original.clock.timers:
        world.clock.keep([Timer(at_ms, serial, deep(task)) for at_ms, serial, task in timers])
    for mod_id, mod in original.mods.items():
        world.mod(mod_id)._stores = deep(mod._stores)
    return world


def _fill_board(world: World, source: Board, deep: Callable[[Any], Any]) -> None:
    board = world.board
    board.width, board.height, board.room = source.width, source.height, source.room
    if source.spawned:
        board.kinds.update(source.kinds)
        board.spawned.update(source.spawned)
    bodies, covered = board.bodies, 0
    for snake in world.snakes:
        if snake._lives:
            alone, covered = snake._alone, covered + len(snake._cells)
            for cell in snake._cells:
                bodies[cell] = alone
    if len(bodies) != covered:  # some overlap
        bodies.clear()
        for snake in world.in_play():
            for cell in snake._cells:
                board.occupy(cell, snake)
    for cell, food in source.foods.items():
        board.foods[cell] = deep(food)
    if source.floors or source.solids or source.parts:
        board.floors = {cell: deep(tile) for cell, tile in source.floors.items()}
        board.solids = {cell: deep(tile) for cell, tile in source.solids.items()}
        board.parts = deep(source.parts)


@cache
def _filler(cls: type) -> Fill:
    """`fill(target, source, deep)` copies what a fork shares, and gives other fields defaults.

    It is compiled from the annotations, as a dataclass's methods are: a loop of `getattr` and
    `setattr` takes ten times as long.
    """
    hints = get_type_hints(cls)
    saved = {each.name: each.mark.forked and each.mark.form != "inline" for each in declared(cls)}
    names = [name for name in saved if saved[name]]
    if cls is World:
        names += ["contents", "rules", "strict", "altered"]
    elif cls in (Snake, Item):  # unsaved ones too, since an AI may fork in the middle of a step
        own = {"_world", "_alone", "_dying", *(f.name for f in declared(cls) if not f.mark.forked)}
        names = [name for name in hints if name not in own]
    values = {name: _copy_of(f"source.{name}", hints[name]) for name in names}
    scope: dict[str, Any] = {"Budget": Budget}
    for field in fields(cls) if cls in (World, Snake) else ():
        if field.name not in values and field.default is not MISSING:
            scope[field.name], values[field.name] = field.default, field.name
        elif field.name not in values and field.default_factory is not MISSING:
            scope[field.name] = field.default_factory
            values[field.name] = _EMPTY.get(field.default_factory, f"{field.name}()")
    lines = "".join(f"    target.{name} = {value}\n" for name, value in values.items())
    exec(f"def fill(target, source, deep):\n{lines}    return", scope)
    fill: Fill = scope["fill"]
    return fill


def _copy_of(value: str, hint: Any) -> str:
    if hint is Budget:  # every world has one, and nothing else refers to it
        parts = (_copy_of(f"{value}.{name}", each) for name, each in get_type_hints(hint).items())
        return f"Budget({', '.join(parts)})"
    if get_origin(hint) not in _CONTAINERS:
        return value if _is_shared(hint) else f"None if {value} is None else deep({value})"
    if all(map(_is_shared, get_args(hint))):
        return f"{value}.copy()"
    return f"deep({value}) if {value} else {value}.copy()"


def _is_shared(hint: Any) -> bool:
    """Whether a value of this type never changes, and refers to nothing of its world."""
    origin = get_origin(hint)
    if origin in (tuple, Union, UnionType):
        return all(each is ... or _is_shared(each) for each in get_args(hint))
    kind, changing = origin or hint, (*_CONTAINERS, Snake, Item, Task, Budget)
    return kind is not Any and isinstance(kind, type) and not issubclass(kind, changing)


class _Copies(dict[int, Any]):
    """By the original's id, so that one list under two keys stays one list."""

    __slots__ = ("snakes",)
    snakes: list[Snake]

    def of(self, value: Any) -> Any:
        """A copy whose snakes and items are the fork's own."""
        kind: Any = type(value)
        made: Any
        if kind in _IMMUTABLE:
            return value
        if kind is Snake:
            return self.snakes[value.seat]
        if id(value) in self:
            return self[id(value)]
        if kind is Item:
            made = self[id(value)] = _blank(kind)
            _filler(kind)(made, value, self.of)
        elif kind is dict:
            made = self[id(value)] = {}
            for key, part in value.items():
                own = key if type(key) in _IMMUTABLE else self.of(key)
                made[own] = part if type(part) in _IMMUTABLE else self.of(part)
        elif kind in (list, set):
            made = self[id(value)] = kind()
            (made.extend if kind is list else made.update)(map(self.of, value))
        elif kind is tuple:
            made = tuple(map(self.of, value))
        elif kind is deque:
            made = value.copy()
        elif isinstance(value, Task):
            _filler(kind)(made := copy.copy(value), value, self.of)
        else:
            made = value
        return made
