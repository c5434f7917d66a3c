"""What verbs do to foods and tiles. Unlike `items`, each first sees whether it can be done."""

from glowsnake import hookspecs
from glowsnake.content.kinds import Food, Tile
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.board import items
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Cell


def place(
    world: World,
    content: Food | Tile | None,
    cell: Cell | None,
    *,
    owner: Snake | None,
    lifetime_ms: int,
    whole: Item | None,
    under: bool,
) -> Item | None:
    """`content` is None if it is switched off. The new item is a part of `whole`."""
    cell = cell or _random_cell(world, content)
    if content is None or cell is None or not world.board.fits(content, cell, under=under):
        return None
    if whole and not world.board.holds(whole):
        return None
    part_of = whole.serial if whole else None
    item = items.make(world, content, cell, owner=owner, lifetime_ms=lifetime_ms, part_of=part_of)
    items.link(world, item)
    if isinstance(content, Food):
        world.emit(hookspecs.food_spawned, game=world.game, food=item)
    return item


def move(world: World, item: Item, cell: Cell | None) -> bool:
    board = world.board
    cell = cell or _random_cell(world, item.content)
    if cell is None or not board.holds(item) or not board.fits(item.content, cell):
        return False
    world.guard.work += costs.of_item(board, item.part_of)
    board.remove(item)
    item._cell = cell
    board.add(item)
    return True


def remove(world: World, item: Item) -> None:
    if world.board.holds(item):
        items.remove(world, item)


def replace(world: World, item: Item, content: Food | Tile) -> Item | None:
    if not world.board.holds(item) or not _could_replace(world, item, content):
        return None
    items.remove(world, item)
    new = items.make(
        world, content, item.cell, owner=item.owner, spawner=item._spawner, part_of=item.part_of
    )
    items.link(world, new)
    return new


def prolong(world: World, item: Item, ms: int) -> None:
    clock = world.clock
    if not world.board.holds(item) or item.expires_ms is None:
        return
    world.guard.spend_in_play(len(clock.timers) // 8)
    world.guard.pay(costs.SEGMENT * len(clock.timers))
    expiry = items.Expiry(item)
    clock.keep([timer for timer in clock.timers if timer.task != expiry])
    item.expires_ms = max(item.expires_ms + ms, clock.now)
    clock.set(item.expires_ms - clock.now, expiry)


def set_faint(world: World, item: Item, faint: bool) -> None:
    if world.board.holds(item) and item._faint != faint:
        item._faint = faint
        items.ask_for_refill(world)
        world.board.layout = world.board.stamp = object()


def _could_replace(world: World, item: Item, content: Food | Tile) -> bool:
    """Whether no other item is in the way. Snakes do not count."""
    board, cell = world.board, item.cell
    layer = board.layer(content)
    if layer is board.layer(item.content):
        return True
    if layer is board.floors:
        return cell not in board.floors
    return all(other in (item, None) for other in (board.foods.get(cell), board.solids.get(cell)))


def _random_cell(world: World, content: Food | Tile | None) -> Cell | None:
    board = world.board
    cells = board.width * board.height
    free = cells - board.item_count() - len(board.bodies)
    world.guard.spend_in_play(cells // max(2 * free, 32))
    world.guard.pay(costs.of_search(board))
    cell = board.free_cell(world.random)
    if cell and content:
        return items.allowed_cell(world, cell, content.id)
    return cell
