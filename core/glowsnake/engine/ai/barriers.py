"""What the foods and tiles on the board would do to a head that enters them from each side."""

from collections.abc import Iterator
from typing import NamedTuple

from glowsnake.engine.rules.board.paths import lead
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell, Direction


class Barrier(NamedTuple):
    """Cells that a head cannot simply enter."""

    cells: tuple[Cell, ...]
    kills: tuple[Direction, ...]
    """The ways in which a head dies if it enters one."""
    blocks: tuple[Direction, ...]
    """The ways in which it stays where it is. That comes before whatever else would kill it."""


def of_items(world: World, snake: Snake) -> Iterator[tuple[tuple[Cell, ...], list[str]]]:
    """Cells, with the `Outcome` of entering them in each direction."""
    board, hooks = world.board, world.hooks
    groups: list[tuple[Cell, ...]]
    if "tile_passage" in hooks:
        groups = [(cell,) for cell in board.solids.keys() | board.floors.keys()]
    else:
        groups = world.cached("alike_tiles", board.layout, lambda: _alike_tiles(world))
    if "food_passage" in hooks:
        groups = [*groups, *((cell,) for cell in board.foods)]
    for cells in groups:
        yield cells, [lead(world, snake, cells[0], way, into=cells[0])[1] for way in DIRECTIONS]


def _alike_tiles(world: World) -> list[tuple[Cell, ...]]:
    """While no mod is asked, one wall answers for all of its kind. Plain floors stop nobody."""
    board, groups = world.board, dict[object, list[Cell]]()
    tiles: list[Item] = [*board.solids.values(), *(t for t in board.floors.values() if t.twin)]
    for tile in tiles:
        if not tile._faint:
            groups.setdefault(tile if tile.twin else tile.id, []).append(tile._cell)
    return [tuple(cells) for cells in groups.values()]
