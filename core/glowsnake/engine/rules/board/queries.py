"""What mods ask about the board. Each question counts toward the asking mod's budget."""

from glowsnake.content.kinds import Food, Tile
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.board.paths import lead
from glowsnake.engine.state.board import Item
from glowsnake.engine.world import World
from glowsnake.grid import Cell, Direction


def foods(world: World) -> list[Item]:
    world.listed(len(world.board.foods))
    return list(world.board.foods.values())


def tiles(world: World) -> list[Item]:
    board = world.board
    world.listed(len(board.floors) + len(board.solids))
    return [*board.floors.values(), *board.solids.values()]


def find(world: World, content: Food | Tile | None) -> list[Item]:
    layer = world.board.layer(content) if content else {}
    found = [item for item in layer.values() if item.content is content]
    world.listed(len(found) + len(layer) // 16)
    return found


def parts_of(world: World, item: Item) -> list[Item]:
    parts = world.board.parts.get(item.serial, ())
    world.listed(len(parts))
    return list(parts)


def items_at(world: World, cell: Cell) -> list[Item]:
    board = world.board
    world.guard.work += costs.LOOK
    found = []
    for layer in (board.foods, board.solids, board.floors):
        if cell in layer:
            found.append(layer[cell])
    return found


def is_free(world: World, cell: Cell) -> bool:
    guard = world.guard
    if guard.mod in guard.built_in:
        guard.spend_in_play(1)  # one built-in effect may search thousands of cells
    guard.work += costs.VERB
    return cell in world.board and world.board.is_free(cell)


def next_cell(world: World, cell: Cell, direction: Direction) -> Cell | None:
    board, target = world.board, (cell[0] + direction.dx, cell[1] + direction.dy)
    solid, floor = board.solids.get(target), board.floors.get(target)
    if target in board and not ((solid and solid.twin) or (floor and floor.twin)):
        world.guard.work += costs.VERB
        return target  # as nearly always, and creatures' searches ask this for every cell
    crossed: list[Item] = []
    target, outcome = lead(world, None, cell, direction, crossed)
    world.guard.work += costs.VERB * (1 + len(crossed))
    return None if outcome == "edge" else target
