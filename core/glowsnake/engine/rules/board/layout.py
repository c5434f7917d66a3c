"""Building a board from a picture, or by scattering tiles."""

from collections.abc import Mapping
from itertools import product

from glowsnake.content.board_text import BoardText, Body
from glowsnake.content.kinds import Tile
from glowsnake.engine.rules.board import items
from glowsnake.engine.state.board import Item
from glowsnake.engine.world import World
from glowsnake.grid import Cell

TRIES_FOR_EACH_TILE = 50


def place_picture(world: World, picture: BoardText, legend: Mapping[str, str | None]) -> None:
    """Place the foods and tiles of a picture. Linked tiles with one glyph are a pair."""
    legend = {**world.contents.glyphs, **legend}
    single: dict[str, Item] = {}
    for cell, glyph in picture.glyphs():
        if full_id := legend.get(glyph):
            item = items.make(world, world.contents.item(full_id), cell)
            if isinstance(item.content, Tile) and item.content.linked:
                if twin := single.pop(glyph, None):
                    item.twin, twin.twin = twin, item
                else:
                    single[glyph] = item


def bodies_in(world: World, picture: BoardText) -> tuple[dict[int, Body], dict[Cell, str]]:
    """`BoardText.bodies`, once the picture's tiles are on the board."""
    tiles = (*world.board.floors.values(), *world.board.solids.values())
    return picture.bodies({tile.cell: tile.twin.cell for tile in tiles if tile.twin})


def is_open(world: World, cell: Cell) -> bool:
    """Whether a head can rest on a cell, now or once play has cleared it."""
    return not any(
        tile.twin
        or (isinstance(tile.content, Tile) and tile.content.stands and not tile.content.temporary)
        for tile in world.board.tiles_at(cell)
    )


def scatter(world: World, tile: Tile, count: int, reserved: set[Cell]) -> None:
    """Put tiles on random free cells. On a crowded board there may be fewer than `count`."""
    placed = 0
    unfit = set(reserved)
    for _ in range(count * TRIES_FOR_EACH_TILE):
        cell = world.board.free_cell(world.random)
        if cell is None:
            return
        if cell in unfit or (tile.stands and not _stands_clear(world, cell)):
            unfit.add(cell)
            continue
        items.link(world, items.make(world, tile, cell))
        placed += 1
        if placed == count:
            return


def _stands_clear(world: World, cell: Cell) -> bool:
    """A tile with an open ring round it cuts nothing off, and each cell there keeps two exits."""
    board, (x, y) = world.board, cell
    for near in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
        if (near in board.solids or near in board.floors) and not is_open(world, near):
            return False
    return 0 < x < board.width - 1 and 0 < y < board.height - 1
