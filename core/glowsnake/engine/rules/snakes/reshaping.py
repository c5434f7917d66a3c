"""`Game.set_body`: from bare cells to a body that knows which way each was entered."""

from itertools import pairwise

from glowsnake.engine.rules.board.paths import lead
from glowsnake.engine.rules.snakes import bodies
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell, Direction

_BY_OFFSET = {(each.dx, each.dy): each.letter for each in DIRECTIONS}


def reshape(world: World, snake: Snake, cells: list[Cell], heading: Direction | None) -> None:
    stays = cells[0] == snake.head and heading is None
    kept = (snake._heading, list(snake._turns), snake._moved_ms)
    vacated = snake._vacated if cells[-1] == snake.tail else None
    way, ways = (heading or snake._heading).letter, []
    for cell, before in pairwise(cells):
        way = _way_into(world, cell, before) or way
        ways.append(way)
    ways.append(snake._ways[-1] if stays and cells[-1] == snake.tail else way)
    bodies.lift(world, snake)
    bodies.lay(world, snake, cells, "".join(ways))
    if stays:  # it goes on gliding, too
        (snake._heading, snake._turns, snake._moved_ms), snake._vacated = kept, vacated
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
