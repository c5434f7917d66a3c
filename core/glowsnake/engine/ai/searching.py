"""For AIs that search: another AI's move, and a hash of a position."""

import zlib
from collections.abc import Callable
from functools import cache

from glowsnake.content.code import Code
from glowsnake.engine.ai.view import View
from glowsnake.engine.hooks.answers import is_direction
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.rules.snakes.steering import obeyed
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction


def ask_ai(
    world: World, snake: Snake, ai: Code, make_fork: Callable[[], World], deadline: float | None
) -> Direction:
    """An AI writes to its store. Where that could change a seat or a replay, it gets a fork."""
    is_recorded = world.origin is not None and not world.busy
    may_write = world.guard.mode <= Mode.THINKING
    if may_write and not is_recorded and snake.ai != ai.id:
        return _move_of(world, snake, ai, deadline)
    fork = make_fork()
    try:
        return _move_of(fork, fork.snakes[snake.seat], ai, deadline)
    finally:
        for problem in fork.guard.problems:
            world.guard.report(problem)


def _move_of(world: World, snake: Snake, ai: Code, deadline: float | None) -> Direction:
    offered = {"game": world.game, "snake": snake, "view": View(world, snake, deadline)}
    queued = len(world.actions)
    direction = world.guard.run(ai.run, offered, is_direction, Mode.THINKING)
    del world.actions[queued:]
    return obeyed(world, snake, direction)


def position_hash(world: World) -> int:
    """Made of whole numbers only, as the hash of a text or of None differs between processes."""
    board = world.board
    snakes = [
        (
            *snake._cells,
            ord(snake._heading.letter),
            snake.growth,
            snake.health or 0,
            snake._lives,
            snake._due_ms - world.clock.now,
            sum(map(_number, snake.statuses)),
        )
        if snake._lives
        else ()
        for snake in world.snakes
    ]
    tiles = world.cached(
        "tiles_hash",
        board.layout,
        lambda: sum(map(_item_hash, (*board.floors.values(), *board.solids.values()))),
    )
    return hash((*snakes, sum(map(_item_hash, board.foods.values())), tiles))


def _item_hash(item: Item) -> int:
    # Hashed twice, since sums of the plain hashes of small tuples collide too often.
    once = hash((*item._cell, _number(item.content.id), item.owner.seat if item.owner else -1))
    return hash((once, once >> 29))


@cache
def _number(full_id: str) -> int:
    return zlib.crc32(full_id.encode())
