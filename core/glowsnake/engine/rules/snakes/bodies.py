"""Changing a snake's body: its length, its cells and its colours."""

from collections import deque
from collections.abc import Sequence

from glowsnake import limits
from glowsnake.engine.hooks import costs
from glowsnake.engine.state.snake import Snake, Tint
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER, Cell


def paint(world: World, snake: Snake, color: str, segments: int | None) -> None:
    world.listed(len(snake._tints))
    stop = snake.length + snake.growth
    start = 0 if segments is None else max(stop - segments, 0)
    snake._tints = [*_tints_before(snake, start), Tint(start, stop, color)]


def _tints_before(snake: Snake, end: int) -> list[Tint]:
    return [
        Tint(start, min(stop, end), color) for start, stop, color in snake._tints if start < end
    ]


def add_length(world: World, snake: Snake, segments: int) -> None:
    """New segments are owed. A loss comes out of what is owed first, and then off the tail."""
    owed = min(snake.growth + segments, limits.AMOUNT)
    snake.growth = max(owed, 0)
    if segments > 0:
        regrow(world, snake)
        return
    least = min(world.rules.min_length, world.rules.length)
    for _ in range(min(-owed, snake.length - least)):
        world.board.vacate(snake._cells.pop(), snake)
        snake._ways.pop()
        snake._vacated = None
    snake._tints = _tints_before(snake, snake.length + snake.growth)


def regrow(world: World, snake: Snake) -> None:
    """While snakes eat, the first segment owed appears at once, if the tail's old cell is free."""
    cell, board = snake._vacated, world.board
    if not (world.eating and snake.growth and cell and snake._moved_ms == world.clock.now):
        return
    if cell not in board.bodies and cell not in board.solids:
        snake._cells.append(cell)
        snake._ways.append(snake._vacated_way)
        board.occupy(cell, snake)
        snake._vacated = None
        snake.growth -= 1


def lift(world: World, snake: Snake) -> None:
    """Take a snake off the board. It keeps its cells, as a record of how it ended."""
    for cell in snake._cells:
        world.board.vacate(cell, snake)


def lay(world: World, snake: Snake, cells: Sequence[Cell], ways: str) -> None:
    """Put a snake that is off the board onto it."""
    snake._cells, snake._ways = deque(cells), deque(ways)
    snake._heading = BY_LETTER[ways[0]]
    snake._turns.clear()
    snake._vacated = snake._moved_ms = None
    for cell in cells:
        world.board.occupy(cell, snake)


def reverse(world: World, snake: Snake) -> None:
    if snake._out_ms is not None:
        return
    world.guard.spend_in_play(snake.length // 8)
    world.guard.pay(costs.SEGMENT * snake.length)
    back = [BY_LETTER[way].opposite.letter for way in reversed(snake._ways)]
    # A cell is now entered by the reverse of the move that used to leave it.
    ways = "".join(back[1:] + back[-1:])
    cells = list(reversed(snake._cells))
    lift(world, snake)
    lay(world, snake, cells, ways)


def move_head(world: World, snake: Snake, cell: Cell) -> bool:
    """Put the head alone on another cell, if no snake or solid tile is there."""
    board = world.board
    if cell in board.bodies or cell in board.solids:
        return False
    board.vacate(snake._cells[0], snake)
    board.occupy(cell, snake)
    snake._cells[0] = cell
    return True
