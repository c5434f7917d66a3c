"""Move, the second phase of a step: heads advance and tails follow."""

from collections.abc import Sequence
from dataclasses import dataclass

from glowsnake import hookspecs
from glowsnake.engine.phases.settle import end_previous_phase
from glowsnake.engine.rules.board.paths import Outcome, blocking_tile, is_barred, is_blocked, lead
from glowsnake.engine.rules.snakes import deaths
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Cell

Bump = tuple[Snake, Cell, Item | None]
"""A snake, the cell that it could not enter, and the tile there if that is why."""


@dataclass(slots=True)
class Move:
    snake: Snake
    start: Cell
    target: Cell
    was_clear: bool
    """Whether the target is simply the next cell, and had no tile or snake on it."""
    outcome: Outcome = "pass"
    """At a deadly `edge` the snake stays where it is, and dies in the next phase."""
    crossed: Sequence[Item] = ()
    """The linked tiles that the head has gone through."""


def move(world: World, movers: list[Snake]) -> list[Move]:
    """Plan every move on the board as it is, then make them all. A blocked snake has none."""
    if not end_previous_phase(world):
        return []
    board, hooks = world.board, world.hooks
    mods_have_a_say = "move_leads" in hooks or "may_enter" in hooks
    guarded_foods = board.foods if "food_passage" in hooks else ()
    moves: list[Move] = []
    bumps: list[Bump] = []
    for snake in movers:
        if snake._dying or (snake.follows and not _has_move(snake.follows, moves)):
            continue
        x, y = start = snake._cells[0]
        ahead = (x + snake._heading.dx, y + snake._heading.dy)
        if board.is_clear(ahead) and not mods_have_a_say and ahead not in guarded_foods:
            moves.append(Move(snake, start, ahead, True))
        elif planned := _plan_past_obstacles(world, snake, bumps):
            moves.append(planned)
    for each in moves:
        if each.outcome != "edge":
            advance(world, each.snake, each.target)
    if world.watcher or "snake_moved" in hooks:
        for each in moves:
            if each.outcome != "edge":
                world.emit(hookspecs.snake_moved, game=world.game, snake=each.snake)
    for bump in bumps:
        _tell_of_bump(world, *bump)
    return moves


def _tell_of_bump(world: World, snake: Snake, cell: Cell, tile: Item | None) -> None:
    """One that opens a dialogue or an offer counts once, or its reader could never leave."""
    if snake._talked_at != (*cell, snake.moves - 1):
        waiting = len(world.choices)
        if tile:
            world.emit(hookspecs.tile_bumped, game=world.game, snake=snake, tile=tile)
        else:
            world.emit(hookspecs.cell_bumped, game=world.game, snake=snake, cell=cell)
        if len(world.choices) <= waiting:
            return
    snake._talked_at = (*cell, snake.moves)


def advance(world: World, snake: Snake, target: Cell) -> None:
    """Put the head on a cell. The tail follows, unless the snake is owed a segment."""
    cells, ways = snake._cells, snake._ways
    cells.appendleft(target)
    ways.appendleft(snake._heading.letter)
    snake._moved_ms = world.clock.now
    if snake.growth:
        snake.growth -= 1
        snake._vacated = None
        world.board.occupy(target, snake)
    else:
        snake._vacated = tail = cells.pop()
        snake._vacated_way = ways.pop()
        world.board.shift(snake, target, tail)


def _has_move(snake: Snake, moves: list[Move]) -> bool:
    return any(each.snake is snake for each in moves)


def _plan_past_obstacles(world: World, snake: Snake, bumps: list[Bump]) -> Move | None:
    """None if the snake stays where it is, unharmed. What stops it is added to `bumps`."""
    crossed: list[Item] = []
    target, outcome = lead(world, snake, snake.head, snake._heading, crossed)
    if outcome == "edge":
        stays = _waits_at_edge(world, snake)
    else:
        stays = is_blocked(world, snake, target) or outcome == "block"
    is_heard = outcome == "block" and (world.watcher or "tile_bumped" in world.hooks)
    if is_heard and (tile := blocking_tile(world, snake, target)):
        bumps.append((snake, target, tile))
    elif stays and outcome != "edge" and is_barred(world, snake, target):
        bumps.append((snake, target, None))
    return None if stays else Move(snake, snake.head, target, False, outcome, crossed)


def _waits_at_edge(world: World, snake: Snake) -> bool:
    if snake.invulnerable:
        return True
    death = (snake, "edge", None)
    if not deaths.spared_by(world, death):
        return False
    world.doomed.append(death)  # it is spared again as the phase ends, which sends death_prevented
    return True
