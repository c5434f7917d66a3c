"""Changing a snake's figures and its body."""

from collections import deque
from collections.abc import Sequence

from glowsnake import limits
from glowsnake.engine.state.snake import Snake, Tint
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER, Cell


def add_score(world: World, snake: Snake, points: int) -> None:
    earner, snake = snake, snake.follows or snake
    points = min(max(snake._score + points, 0), limits.TOTAL) - snake._score
    snake._score += points
    for mate in world.snakes if snake.team else ():
        if mate.team == snake.team:
            mate._score = snake._score
    if points and earner._out_ms is None:
        world.show("score", (earner.head,), text=f"{points:+}", snake=snake)


def add_lives(world: World, snake: Snake, lives: int) -> None:
    most = max(world.rules.max_lives, snake._lives)
    snake._lives = min(max(snake._lives + lives, min(snake._lives, 1)), most)


def add_interval(world: World, snake: Snake, ms: int) -> None:
    # The player's starting speed is allowed even if it lies outside the ruleset's limits.
    rules, now = world.rules, snake.base_interval_ms
    least = min(rules.min_interval_ms, rules.interval_ms, now)
    most = max(rules.max_interval_ms, rules.interval_ms, now)
    snake.base_interval_ms = min(max(now + ms, least), most)
    snake._apply_statuses()


def paint(snake: Snake, color: str, segments: int | None) -> None:
    stop = snake.length + snake.growth
    start = 0 if segments is None else max(stop - segments, 0)
    snake._tints = [*_tints_before(snake, start), Tint(start, stop, color)]


def _tints_before(snake: Snake, end: int) -> list[Tint]:
    return [
        Tint(start, min(stop, end), color) for start, stop, color in snake._tints if start < end
    ]


def add_length(world: World, snake: Snake, segments: int) -> None:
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
    back = [BY_LETTER[way].opposite.letter for way in reversed(snake._ways)]
    # A cell is now entered by the reverse of the move that used to leave it.
    ways = "".join(back[1:] + back[-1:])
    cells = list(reversed(snake._cells))
    lift(world, snake)
    lay(world, snake, cells, ways)
