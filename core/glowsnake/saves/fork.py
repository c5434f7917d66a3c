"""Copying a world's saved attributes directly, which is much quicker than a snapshot."""

import copy
import dataclasses
from collections import deque
from functools import cache
from typing import Any

from glowsnake.engine.board import Board, Item
from glowsnake.engine.clock import Clock
from glowsnake.engine.guard import Budget, Guard
from glowsnake.engine.seating import blank_snake
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import Task, World
from glowsnake.grid import Direction
from glowsnake.saves.records import declared

_IMMUTABLE = frozenset({int, bool, str, float, type(None), Direction})


def fork(original: World, seed: int) -> World:
    """The same state of play, with its own random numbers and nobody steering."""
    world = World(original.contents, original.rules, seed, original.strict)
    world.overrides, world.altered = original.overrides, set(original.altered)
    world.guard.quiet = True
    world.board = board = Board((original.board.width, original.board.height))
    world.snakes = [blank_snake(world, seat) for seat in range(len(original.snakes))]
    copier = _Copier(world)
    for snake, source in zip(world.snakes, original.snakes, strict=True):
        copier.fill(_snake_attributes(), snake, source)
    for snake in world.in_play():
        for cell in snake._cells:
            board.occupy(cell, snake)
    for item in original.board.items():
        board.add(copier.copy(item))
    copier.fill(_forked(World), world, original)
    copier.fill(_forked(Guard), world.guard, original.guard)
    copier.fill(_forked(Clock), world.clock, original.clock)
    world.clock.keep([t._replace(task=copier.copy(t.task)) for t in original.clock.timers])
    for mod_id, mod in original.mods.items():
        world.mod(mod_id)._stores = copier.copy(mod._stores)
    return world


@cache
def _forked(cls: type) -> tuple[str, ...]:
    return tuple(f.name for f in declared(cls) if f.mark.forked and f.mark.form != "inline")


@cache
def _snake_attributes() -> tuple[str, ...]:
    """Unsaved attributes too, since an AI may fork in the middle of a step."""
    fresh = {"_world", "_alone", "_dying", *(f.name for f in declared(Snake) if not f.mark.forked)}
    return tuple(field.name for field in dataclasses.fields(Snake) if field.name not in fresh)


_ITEM_ATTRIBUTES = tuple(set(_forked(Item)) - {"content", "_cell", "serial"})


class _Copier:
    """Copies values, and points their snakes and items at the fork's own."""

    def __init__(self, world: World) -> None:
        self._snakes = world.snakes
        self._copies: dict[int, Any] = {}
        """By the original's id, so that one list under two keys stays one list."""

    def fill(self, names: tuple[str, ...], target: object, source: object) -> None:
        for name in names:
            value = getattr(source, name)
            setattr(target, name, value if type(value) in _IMMUTABLE else self.copy(value))

    def copy(self, value: Any) -> Any:
        kind = type(value)
        if kind in _IMMUTABLE:
            return value
        if kind is Snake:
            return self._snakes[value.seat]
        if id(value) in self._copies:
            return self._copies[id(value)]
        if kind is Item:
            self._copies[id(value)] = item = Item(value.content, value._cell, value.serial)
            self.fill(_ITEM_ATTRIBUTES, item, value)
            item._stores = value._stores and self.copy(value._stores)
            return item
        if kind is deque:  # a body, which holds only cells or letters
            return value.copy()
        if kind is tuple:
            return tuple(map(self.copy, value))
        if kind in (dict, list, set):
            made: Any = kind()
            self._copies[id(value)] = made
            if kind is dict:
                made.update({self.copy(key): self.copy(part) for key, part in value.items()})
            else:
                (made.extend if kind is list else made.update)(map(self.copy, value))
            return made
        if issubclass(kind, Task | Budget):
            task = copy.copy(value)
            self.fill(_forked(value.__class__), task, value)
            return task
        return value
