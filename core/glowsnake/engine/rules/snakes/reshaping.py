"""Laying a snake on any cells. It works out the direction in which each was entered."""

from itertools import pairwise

from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.board.paths import lead
from glowsnake.engine.rules.snakes import bodies
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell, Direction

_BY_OFFSET = {(each.dx, each.dy): each.letter for each in DIRECTIONS}


def reshape(world: World, snake: Snake, cells: list[Cell], heading: Direction | None) -> None:
    if snake._out_ms is not None:
        return
    world.guard.pay(costs.SEGMENT * (snake.length + len(cells)))
    head_stays = cells[0] == snake.head and heading is None
    tail_stays = cells[-1] == snake.tail

    ways = []
    way = (heading or snake._heading).letter
    for cell, before in pairwise(cells):
        way = _way_into(world, cell, before) or way
        ways.append(way)
    ways.append(snake._ways[-1] if head_stays and tail_stays else way)

    old_heading, turns = snake._heading, list(snake._turns)
    moved_ms, vacated = snake._moved_ms, snake._vacated
    bodies.lift(world, snake)
    bodies.lay(world, snake, cells, "".join(ways))
    if head_stays:  # it goes on as it was, in the middle of its glide
        snake._heading, snake._turns, snake._moved_ms = old_heading, turns, moved_ms
        snake._vacated = vacated if tail_stays else None
    elif heading:
        snake._heading = heading


def _way_into(world: World, cell: Cell, before: Cell) -> str | None:
    """None where segments are stacked, or no move leads from one to the other."""
    if cell == before:
        return None
    if way := _BY_OFFSET.get((cell[0] - before[0], cell[1] - before[1])):
        return way
    leading = (each for each in DIRECTIONS if lead(world, None, before, each)[0] == cell)
    return next((each.letter for each in leading), None)
