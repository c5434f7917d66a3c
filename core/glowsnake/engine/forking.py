"""Copying a world, without the cost of a snapshot."""

import copy
from collections import deque
from typing import Any

from glowsnake.engine.board import Board, Item
from glowsnake.engine.effects import Delayed
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import World

_SHARED = (
    *("overrides", "level", "round", "round_ms", "moves", "last_meal", "items_made"),
    *("spawning", "needs_food", "ended"),
)
"""What is never changed in place. A test holds a fork's snapshot to that of its original."""


def fork(original: World, seed: int) -> World:
    """The same state of play, with chance of its own and nobody steering."""
    world = World(original.catalog, original.rules, seed, strict=original.guard.strict)
    for name in _SHARED:
        setattr(world, name, getattr(original, name))
    world.altered = set(original.altered)
    world.guard.quiet, world.guard.silenced = True, set(original.guard.silenced)
    world.board = Board((original.board.width, original.board.height))
    for snake in original.snakes:
        _add_snake(world, snake)
    world.winners = [world.snakes[snake.seat] for snake in original.winners]
    items: dict[Item, Item] = {}

    def copied(value: Any) -> Any:
        kind = type(value)
        if kind is Snake:
            return world.snakes[value.seat]
        if kind is Item:
            if value not in items:
                items[value] = item = copy.copy(value)
                item.owner, item.twin = copied(value.owner), copied(value.twin)
            return items[value]
        if kind is dict:
            return {copied(key): copied(part) for key, part in value.items()}
        if kind is Delayed:
            return Delayed(value.calls, copied(value.snake), copied(value.source))
        return kind(map(copied, value)) if kind in (list, tuple, set) else value

    for item in original.board.items():
        world.board.add(copied(item))
    world.clock.now, world.clock.serial = original.clock.now, original.clock.serial
    world.clock.keep([timer._replace(data=copied(timer.data)) for timer in original.clock.timers])
    for mod_id, mod in original.mods.items():
        world.mod(mod_id)._stores = copied(mod._stores)
    return world


def _add_snake(world: World, original: Snake) -> None:
    snake = Snake.__new__(Snake)
    for slot in Snake.__slots__:
        value = getattr(original, slot)
        setattr(snake, slot, copy.copy(value) if type(value) in (list, dict, deque) else value)
    snake._world, snake._alone, snake._dying = world, (snake,), False
    snake.ai, snake._turns = None, []
    world.snakes.append(snake)
    for cell in snake._cells if snake.alive else ():
        world.board.occupy(cell, snake)
