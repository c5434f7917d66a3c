"""Putting foods and tiles on the board, and taking them off."""

from dataclasses import dataclass
from typing import Annotated

from glowsnake import hookspecs, limits
from glowsnake.content.fields import whole_ms
from glowsnake.content.kinds import Food, Tile
from glowsnake.engine.hooks import costs
from glowsnake.engine.state import since
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.saved import SavedAs
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Task, World
from glowsnake.grid import Cell


@dataclass
class Expiry(Task):
    kind = "expiry"
    item: Annotated[Item | None, SavedAs(form="on_board")] = None

    def matters(self, world: World, at_ms: int) -> bool:
        return self.item is not None and world.board.holds(self.item)

    def run(self, world: World) -> None:
        assert self.item
        remove(world, self.item)
        world.emit(hookspecs.item_expired, game=world.game, item=self.item)


def make(
    world: World,
    content: Food | Tile,
    cell: Cell,
    *,
    owner: Snake | None = None,
    lifetime_ms: int = 0,
    spawner: str | None = None,
    part_of: int | None = None,
) -> Item:
    """Put an item on a cell where it fits, without telling the mods."""
    if content.lifetime_s and not lifetime_ms:
        lifetime_ms = whole_ms(content.lifetime_s * 1000)
    if 0 < lifetime_ms < limits.BRIEF_MS and world.guard.stack:
        world.guard.spend(limits.WORK_OF_A_BRIEF_THING)
    world.guard.work += costs.of_item(world.board, part_of)
    world.items_made += 1
    item = Item(content, cell, world.items_made, world.clock.now)
    item.owner, item._spawner, item.part_of = owner, spawner, part_of
    if isinstance(content, Food) and content.owned and not owner and world.in_play():
        item.owner = world.random.choice(world.in_play())
    if lifetime_ms:
        item.expires_ms = world.clock.now + lifetime_ms
        world.clock.set(lifetime_ms, Expiry(item))
        world.guard.work += costs.TIMER + costs.ITEM
    world.board.add(item)
    if lifetime_ms and len(world.clock.timers) > limits.TIMERS:
        _drop_timers_of_removed_items(world)
    return item


def _drop_timers_of_removed_items(world: World) -> None:
    """Else replacing long-lived items over and over would fill the memory with their timers."""
    spare = len(world.clock.timers) - 2 * world.board.item_count()
    if spare > limits.TIMERS * 1.5 and world.rules_version >= since.IDLE_EXPIRIES_ARE_DROPPED:
        world.drop_idle_timers()


def link(world: World, item: Item) -> None:
    """Pair a linked tile with one of its kind that has no twin yet."""
    if isinstance(item.content, Tile) and item.content.linked:
        world.guard.work += len(world.board.layer(item.content)) // 4
        for other in world.board.layer(item.content).values():
            if other.content is item.content and other is not item and other.twin is None:
                item.twin, other.twin = other, item
                return


def remove(world: World, item: Item) -> None:
    board = world.board
    world.guard.work += costs.of_item(board, item.part_of)
    if item._spawner:  # which will deal another
        world.guard.work += costs.REFILL + costs.of_search(board)
    board.remove(item)
    if item.twin:
        item.twin.twin = None
        item.twin = None
    ask_for_refill(world)
    for part in board.parts.get(item.serial, ()):
        remove(world, part)


def ask_for_refill(world: World) -> None:
    if not world.needs_food:  # a refill may look at every food, to find one that helps
        world.guard.work += costs.LISTED * len(world.board.foods)
    world.needs_food = True


def allowed_cell(world: World, cell: Cell, name: str) -> Cell:
    """A random free cell, or another if the mods do not want a food there."""
    for _ in range(limits.SPAWN_TRIES):
        if world.ask(hookspecs.may_spawn, game=world.game, cell=cell, name=name) is not False:
            break
        cell = world.board.free_cell(world.random) or cell
    return cell


def may_eat(world: World, snake: Snake, food: Item) -> bool:
    if food._faint:
        return False
    return world.ask(hookspecs.may_eat, game=world.game, snake=snake, food=food) is not False
