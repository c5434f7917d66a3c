"""Laying out the board for a round, and finding the flaws in a layout."""

from collections.abc import Mapping

from glowsnake import hookspecs
from glowsnake.content.fields import whole_ms
from glowsnake.content.kinds import Level, Tile
from glowsnake.content.picture import HEADS, Picture
from glowsnake.engine import effects, items, seating, vitals
from glowsnake.engine.board import Board, Item
from glowsnake.engine.paths import lead
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell


def lay_out(world: World, level: Level | None) -> None:
    """Clear the board, build it anew and seat every snake."""
    for snake in world.snakes:
        vitals.end_life(world, snake)
        snake._lives = snake._lives or world.rules.lives
        snake._out_ms, snake._dying = None, False
        snake._ready_ms.clear()
    world.doomed.clear()
    world.clock.keep([timer for timer in world.clock.timers if timer.kind == "time_up"])
    world.board = Board(level.picture.size if level else world.rules.size)
    world.level = level.id if level else None
    starts = {}
    if level:
        place_picture(world, level.picture, level.legend)
        starts = {HEADS.index(g): cell for cell, g in level.picture.glyphs() if g in HEADS}
    walls = world.rule("walls", world.rules.walls)
    if walls and walls.setup:
        size = (world.board.width, world.board.height)
        world.guard.run(walls.setup, {"game": world.game, "size": size})
    reserved = seating.seat_all(world, starts)
    for tile_id, count in world.rules.scatter.items():
        _scatter(world, world.contents.entries["tile"][tile_id], count, reserved)


def begin(world: World) -> None:
    """Start a round on the board as it is laid out."""
    world.round += 1
    world.round_ms = world.clock.now
    items.start_spawners(world)
    items.refill(world)
    if world.round == 1:
        if world.rules.time_limit_s:
            world.clock.set(whole_ms(world.rules.time_limit_s * 1000), "time_up")
        world.emit(hookspecs.game_started, game=world.game)
    for snake in world.snakes:
        effects.run_effects(world, world.rules.at_start, snake)
    world.emit(hookspecs.round_started, game=world.game)
    for snake in world.snakes:
        snake._due_ms = world.clock.now + snake.interval_ms
    world.show("sound", sound="start")


def place_picture(world: World, picture: Picture, legend: Mapping[str, str | None]) -> None:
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


def flaws(world: World) -> tuple[list[Cell], list[Cell]]:
    """The dead ends, and the cells that cannot be reached from the largest open area."""
    exits = {cell: _exits(world, cell) for cell in world.board.cells() if _is_open(world, cell)}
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
    dead_ends = [cell for cell in exits if len(exits[cell]) < 2]
    return dead_ends, sorted(cell for area in areas[:-1] for cell in area)


def _is_open(world: World, cell: Cell) -> bool:
    """Whether a head can rest on a cell, now or once play has cleared it."""
    return not any(
        tile.twin
        or (isinstance(tile.content, Tile) and tile.content.stands and not tile.content.temporary)
        for tile in world.board.tiles_at(cell)
    )


def _exits(world: World, cell: Cell) -> list[Cell]:
    moves = (lead(world, None, cell, direction) for direction in DIRECTIONS)
    return [near for near, way in moves if way != "edge" and _is_open(world, near)]


def _scatter(world: World, tile: Tile, count: int, reserved: set[Cell]) -> None:
    board = world.board
    for _ in range(count * 50):
        cell = board.free_cell(world.random) if count else None
        if cell is None:
            return
        if cell not in reserved and (not tile.stands or _stands_clear(world, cell)):
            items.link(world, items.make(world, tile, cell))
            count -= 1


def _stands_clear(world: World, cell: Cell) -> bool:
    """A tile with an open ring round it cuts nothing off, and each cell there keeps two exits."""
    ring = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
    return all(near in world.board and _is_open(world, near) for near in ring)
