"""Finding a place for a snake: at the start, and after a death."""

from collections.abc import Iterable
from itertools import islice

from glowsnake import limits
from glowsnake.content.board_text import HEADS, Body
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.snakes import bodies
from glowsnake.engine.state import since
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell, Direction, nearest_first, ways_along
from glowsnake.problems import GlowsnakeError, quoted

CLEAR_RUN = 6
"""Free cells ahead of a snake that has just been placed, where the board allows."""
ELBOW_ROOM = 5
"""Distance from rival heads for a snake that comes back, where the board allows."""

Spot = tuple[Cell, Direction]


def seat_all(world: World, starts: dict[int, Body]) -> set[Cell]:
    """Spread the snakes over a board that has none. Returns the cells ahead of them.

    `starts` has each seat's letter and arrows, where the level has them.
    """
    exact = {}
    if world.rules_version >= since.EXACT_STARTS:
        exact = {seat: body for seat, body in starts.items() if seat < len(world.snakes)}
    for seat, body in exact.items():
        _refuse_walled_in(world, seat, body.cells)
    reserved = {cell for body in exact.values() for cell in body.cells}
    spots = {}
    for snake in world.snakes:
        start = starts.get(snake.seat)
        if start and snake.seat in exact and len(start.cells) > 1:
            bodies.lay(world, snake, *start)
            reserved.update(_open_run(world, snake.head, snake._heading, CLEAR_RUN, reserved))
            continue
        if start and snake.seat in exact:
            cell, heading = _spot_on_letter(world, start.cells[0], reserved)
        else:
            near = start.cells[0] if start else None
            cell, heading = _spot_with_room(world, snake.seat, near, reserved)
        spots[snake] = (cell, heading)
        # The straight part first, so that one long snake does not take the others' room.
        behind = _open_run(world, cell, heading.opposite, min(world.rules.length - 1, 8), reserved)
        _lay(world, snake, [cell, *behind], heading)
        reserved.update(_open_run(world, cell, heading, CLEAR_RUN, reserved))
    for snake, spot in spots.items():
        bodies.lift(world, snake)
        _coil(world, snake, spot, world.rules.length, reserved)
    return reserved


def _refuse_walled_in(world: World, seat: int, cells: list[Cell]) -> None:
    for cell in cells:
        if tile := world.board.solids.get(cell):
            raise GlowsnakeError(
                f"the level {quoted(world.level)} starts {HEADS[seat]} in row {cell[1] + 1}, column"
                f" {cell[0] + 1}, where the wall mode {quoted(world.rules.walls)} puts the tile"
                f" {quoted(tile.id)}. Move the letter, or choose other walls."
            )


def _spot_on_letter(world: World, cell: Cell, reserved: set[Cell]) -> Spot:
    """It faces the most room. If no cell ahead is free, it faces one that it can at least enter."""
    board = world.board

    def passable(direction: Direction) -> int:
        near, count = direction.beyond(cell), 0
        while count < CLEAR_RUN and near in board and near not in board.solids:
            if near in board.bodies:
                break
            near, count = direction.beyond(near), count + 1
        return count

    def room(direction: Direction) -> tuple[int, ...]:
        ahead, *rest = _room_at(world, (cell, direction), reserved)
        return ahead, 0 if ahead else passable(direction), *rest

    return cell, max(reversed(DIRECTIONS), key=room)


def _spot_with_room(world: World, seat: int, near: Cell | None, reserved: set[Cell]) -> Spot:
    """The nearest spot with room to a cell, or else to the seat's fair place."""
    cell, heading = _fair_spot(world, seat)
    if near:
        cell = near
        heading = max(reversed(DIRECTIONS), key=lambda way: _room_at(world, (cell, way), reserved))
    if len(world.snakes) == 1 and not world.level and _has_room(world, (cell, heading)):
        return cell, heading
    width, height = size = world.board.width, world.board.height
    if spot := _best_spot(world, ((each, heading) for each in nearest_first(size, cell)), reserved):
        return spot
    raise GlowsnakeError(f"a {width}×{height} board has no room for {len(world.snakes)} snakes.")


def seat_safely(world: World, snake: Snake, length: int) -> bool:
    """Lay a snake that is off the board at a random safe place, if there is a free cell."""
    heads = [rival.head for rival in world.in_play() if rival is not snake and rival._cells]
    cells = [cell for _ in range(32) if (cell := world.board.free_cell(world.random))]

    def crowding(cell: Cell) -> int:
        distances = (abs(cell[0] - x) + abs(cell[1] - y) for x, y in heads)
        return -min([ELBOW_ROOM, *distances])

    headings = world.random.sample(DIRECTIONS, 4)
    spots = ((cell, heading) for cell in sorted(cells, key=crowding) for heading in headings)
    spot = _best_spot(world, spots, set())
    if spot:
        _coil(world, snake, spot, length, set(_open_run(world, *spot, CLEAR_RUN, set())))
    return spot is not None


def reseat(world: World, snake: Snake) -> bool:
    """Move a snake to a random safe place. If there is none, it stays.

    Segments that it is owed appear at once, up to the starting length.
    """
    bodies.lift(world, snake)
    at_once = min(snake.growth, max(world.rules.length - snake.length, 0))
    moved = seat_safely(world, snake, snake.length + at_once)
    if moved:
        snake.growth -= at_once
    else:
        bodies.lay(world, snake, snake.body, "".join(snake._ways))
    return moved


def teleport(world: World, snake: Snake) -> bool:
    """`reseat`, at the cost of the mod that asks for it."""
    world.guard.spend_in_play(limits.WORK_OF_A_RESEAT + snake.length)
    world.guard.pay(costs.of_seating(world.board, snake.length))
    return reseat(world, snake)


def _fair_spot(world: World, seat: int) -> Spot:
    """A lone snake starts in the middle. Others each get a row, and face in from either side."""
    width, height, seats = world.board.width, world.board.height, len(world.snakes)
    if seats == 1:
        return (width // 2, height // 2), Direction.RIGHT
    x = min(max(width // 4, world.rules.length - 1), width // 3)
    y = (2 * seat + 1) * height // (2 * seats)
    if seat >= seats / 2:  # mirrored, so that rounding favours nobody
        y = height - 1 - (2 * (seats - 1 - seat) + 1) * height // (2 * seats)
    return ((width - 1 - x, y), Direction.LEFT) if seat % 2 else ((x, y), Direction.RIGHT)


def _is_open(world: World, cell: Cell, reserved: set[Cell]) -> bool:
    return cell in world.board and world.board.is_free(cell) and cell not in reserved


def _open_run(
    world: World, cell: Cell, direction: Direction, most: int, reserved: set[Cell]
) -> list[Cell]:
    """Up to `most` open cells in a straight line beyond a cell."""
    cells: list[Cell] = []
    while len(cells) < most and _is_open(world, cell := direction.beyond(cell), reserved):
        cells.append(cell)
    return cells


def _room_wanted(world: World) -> tuple[int, int]:
    """The run ahead and the straight cells behind that make a spot perfect."""
    side = world.board.width
    return min(CLEAR_RUN, (side - 1) // 2), min(world.rules.length - 1, 3, side // 3)


def _room_at(world: World, spot: Spot, reserved: set[Cell]) -> tuple[int, int, int]:
    """How good a spot is: first two cells ahead, then the cells behind, then the whole run."""
    cell, heading = spot
    ahead, behind = _room_wanted(world)
    run = len(_open_run(world, cell, heading, ahead, reserved))
    return min(run, 2), len(_open_run(world, cell, heading.opposite, behind, reserved)), run


def _has_room(world: World, spot: Spot) -> bool:
    """Enough to start in, though a ring of walls may cut the run short."""
    return world.board.is_free(spot[0]) and _room_at(world, spot, set())[:2] == (
        2,
        _room_wanted(world)[1],
    )


def _best_spot(world: World, spots: Iterable[Spot], reserved: set[Cell]) -> Spot | None:
    """The first perfect spot, else the best of the first few thousand."""
    ahead, behind = _room_wanted(world)
    best: tuple[tuple[int, int, int], Spot] | None = None
    for spot in islice((spot for spot in spots if world.board.is_free(spot[0])), 4096):
        fit = (-1, 0, 0) if spot[0] in reserved else _room_at(world, spot, reserved)
        if fit == (min(ahead, 2), behind, ahead):
            return spot
        if best is None or fit > best[0]:
            best = (fit, spot)
    return best[1] if best else None


def _coil(world: World, snake: Snake, spot: Spot, length: int, reserved: set[Cell]) -> None:
    """Lay the body straight back from the head, then to and fro. What does not fit is owed."""
    cell, heading = spot
    sides = [direction for direction in DIRECTIONS if direction not in (heading, heading.opposite)]
    cells, avoided = [cell], {cell, *reserved}
    while len(cells) < length:
        ahead = (direction.beyond(cells[-1]) for direction in (heading.opposite, heading, *sides))
        following = next((near for near in ahead if _is_open(world, near, avoided)), None)
        if following is None or (len(cells) == 1 and following == heading.beyond(cell)):
            break
        cells.append(following)
        avoided.add(following)
    _lay(world, snake, cells, heading)
    snake.growth += length - len(cells)


def _lay(world: World, snake: Snake, cells: list[Cell], heading: Direction) -> None:
    bodies.lay(world, snake, cells, ways_along(cells, heading))
    snake._heading = heading
