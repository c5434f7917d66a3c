"""What changes a snake: its length, its place, its statuses, its deaths."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from glowsnake import hookspecs, limits
from glowsnake.content.kinds import Status
from glowsnake.engine.effects import limit_timers
from glowsnake.engine.snake import ActiveStatus, Snake
from glowsnake.engine.world import Death, World
from glowsnake.grid import BY_LETTER, DIRECTIONS, Cell, Direction


def add_score(world: World, snake: Snake, points: int) -> None:
    points = min(max(snake._score + points, 0), limits.TOTAL) - snake._score
    snake._score += points
    if points and snake._out_ms is None:
        world.show("score", (snake.head,), text=f"{points:+}", snake=snake)


def add_lives(world: World, snake: Snake, lives: int) -> None:
    most = max(world.rules.max_lives, snake._lives)
    snake._lives = min(max(snake._lives + lives, min(snake._lives, 1)), most)


def add_interval(world: World, snake: Snake, ms: int) -> None:
    # The limits never pull a snake away from the speed that the player chose to start at.
    rules, now = world.rules, snake.base_interval_ms
    least = min(rules.min_interval_ms, rules.interval_ms, now)
    most = max(rules.max_interval_ms, rules.interval_ms, now)
    snake.base_interval_ms = min(max(now + ms, least), most)
    snake._take_stock()


def paint(snake: Snake, color: str, segments: int | None) -> None:
    stop = snake.length + snake.growth
    start = 0 if segments is None else max(stop - segments, 0)
    snake._tints = [*_tints_before(snake, start), (start, stop, color)]


def _tints_before(snake: Snake, end: int) -> list[tuple[int, int, str]]:
    return [(start, min(stop, end), color) for start, stop, color in snake._tints if start < end]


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
        put_tail_back(world, snake)
        snake.growth -= 1


def put_tail_back(world: World, snake: Snake) -> None:
    assert snake._vacated
    snake._cells.append(snake._vacated)
    snake._ways.append(snake._vacated_way)
    world.board.occupy(snake._vacated, snake)
    snake._vacated = None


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


def ways_along(cells: Sequence[Cell], heading: Direction) -> str:
    """The ways of a body whose cells are all next to each other."""
    by_offset = {(way.dx, way.dy): way.letter for way in DIRECTIONS}
    ways = [by_offset[a[0] - b[0], a[1] - b[1]] for a, b in pairwise(cells)]
    return "".join([*ways, ways[-1]]) if ways else heading.letter


def reverse(world: World, snake: Snake) -> None:
    back = [BY_LETTER[way].opposite.letter for way in reversed(snake._ways)]
    # A cell is now entered by the reverse of the move that used to leave it.
    ways = "".join(back[1:] + back[-1:])
    cells = list(reversed(snake._cells))
    lift(world, snake)
    lay(world, snake, cells, ways)


def give(
    world: World, snake: Snake, status: Status, ms: int | None, speed: float | None, amount: int
) -> None:
    now, had = world.clock.now, snake.statuses.get(status.id)
    until = None if ms is None else now + ms
    if had and status.adds_up:
        amount += had.amount
        until = None if ms is None or had.until_ms is None else had.until_ms + ms
    if amount <= 0:
        take(world, snake, status.id)
        return
    amount = min(amount, limits.AMOUNT)
    snake.statuses[status.id] = ActiveStatus(status, now, until, speed or status.speed, amount)
    snake._take_stock()
    if until is not None and not (had and had.until_ms == until):
        world.clock.set(until - now, "status", [snake.seat, status.id])
        limit_timers(world)
    if not had:
        world.emit(hookspecs.status_started, game=world.game, snake=snake, status=status)


def take(world: World, snake: Snake, status_id: str) -> None:
    if had := snake.statuses.pop(status_id, None):
        snake._take_stock()
        world.emit(hookspecs.status_ended, game=world.game, snake=snake, status=had.status)


def end_life(world: World, snake: Snake) -> None:
    """Drop all that lasts for one life."""
    snake.growth = 0
    snake.base_interval_ms = world.rules.interval_ms
    snake._turns.clear()
    snake._tints.clear()
    snake._take_stock()
    for status_id in list(snake.statuses):
        take(world, snake, status_id)


def is_spared(world: World, death: Death) -> bool:
    snake, cause, killer = death
    asked = hookspecs.prevent_death
    return bool(world.ask(asked, game=world.game, snake=snake, cause=cause, killer=killer))


def die(world: World, deaths: list[Death]) -> list[Snake]:
    """Apply deaths together, then tell the mods. Of one snake's deaths, the first counts."""
    dead: dict[Snake, Death] = {}
    spared: dict[Snake, Death] = {}
    for death in deaths:
        snake = death.snake
        if not (snake in dead or snake.invulnerable or snake._dying or not snake._lives):
            (spared if is_spared(world, death) else dead).setdefault(snake, death)
    for snake, cause, _ in dead.values():
        snake._dying = True
        snake._lives -= 1
        snake.deaths += 1
        snake.died_of = cause
        world.show("death", tuple(snake._cells), text=cause, snake=snake, sound="death")
    for snake, cause, killer in spared.values():
        if snake not in dead:
            world.emit(
                hookspecs.death_prevented, game=world.game, snake=snake, cause=cause, killer=killer
            )
    for snake, cause, killer in dead.values():
        end_life(world, snake)
        world.emit(hookspecs.snake_died, game=world.game, snake=snake, cause=cause, killer=killer)
    return list(dead)
