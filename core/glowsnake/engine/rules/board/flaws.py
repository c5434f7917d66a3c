"""What a level's designer should know about its board."""

from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.board.layout import is_open
from glowsnake.engine.rules.board.paths import lead
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell


def flaws(world: World) -> tuple[list[Cell], list[Cell]]:
    """The dead ends, and the cells that cannot be reached from the largest open area."""
    world.guard.work += costs.VERB * world.board.width * world.board.height
    exits = {cell: _exits(world, cell) for cell in world.board.cells() if is_open(world, cell)}
    unseen, areas = dict.fromkeys(exits), []
    while unseen:
        area = [unseen.popitem()[0]]
        for cell in area:
            for near in exits[cell]:
                if near in unseen:
                    del unseen[near]
                    area.append(near)
        areas.append(area)
    areas.sort(key=len)
    dead_ends = [cell for cell in exits if len(exits[cell]) < 2 and not _may_be_a_door(world, cell)]
    return dead_ends, sorted(cell for area in areas[:-1] for cell in area)


def _may_be_a_door(world: World, cell: Cell) -> bool:
    """A floor tile's effects may take the snake elsewhere, and a temporary tile may become one."""
    tile = world.board.floors.get(cell)
    return bool(tile and tile.content.effects) or cell in world.board.solids


def _exits(world: World, cell: Cell) -> list[Cell]:
    moves = (lead(world, None, cell, direction) for direction in DIRECTIONS)
    return [near for near, outcome in moves if outcome != "edge" and is_open(world, near)]
