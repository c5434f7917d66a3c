"""The verbs that change the foods and tiles of a `Game`."""

from typing import Any

from glowsnake import hookspecs, limits
from glowsnake.api.verb import VerbChecks, checked_ms, verb
from glowsnake.content.kinds import Food
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.board import items
from glowsnake.engine.rules.snakes import seating
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.grid import Cell


class ItemVerbs(VerbChecks):
    __slots__ = ()

    @verb
    def place(
        self,
        name: str,
        cell: Cell | None = None,
        *,
        owner: Snake | None = None,
        lifetime_ms: float = 0,
        part_of: Item | None = None,
        under: bool = False,
    ) -> Item | None:
        """Put a food or a tile on a cell, or on a random free one. None if it cannot be.

        A cell has room for one floor tile, whatever stands on it. A food or a solid tile needs a
        cell with no food, solid tile or snake; with `under`, a snake may lie there. No spawner
        counts a food that is placed. One that is `part_of` another leaves the board with it.
        """
        world, content = self._world, self._if_on("item", name)
        owner, lifetime = owner and self._own(owner), checked_ms(lifetime_ms)
        target = self._target(cell, content)
        if not (content and target and world.board.fits(content, target, under=bool(under))):
            return None
        if part_of and not world.board.holds(self._item(part_of)):
            return None
        whole = part_of.serial if part_of else None
        item = items.make(world, content, target, owner=owner, lifetime_ms=lifetime, part_of=whole)
        items.link(world, item)
        if isinstance(content, Food):
            world.emit(hookspecs.food_spawned, game=world.game, food=item)
        return item

    @verb
    def move(self, thing: Item | Snake, cell: Cell | None = None) -> bool:
        """Move an item or a snake's head to a cell. Returns whether there was room.

        With no cell, an item goes to a random free one, and a whole snake to a random safe place.
        A head that is moved onto a food does not eat it.
        """
        world, board = self._world, self._world.board
        if not isinstance(thing, Item):
            if self._own(thing)._out_ms is not None:
                return False
            if cell is None:
                self._spend(limits.WORK_OF_A_RESEAT + thing.length)
                world.guard.pay(costs.of_seating(board, thing.length))
                return seating.reseat(world, thing)
        target = self._target(cell, thing.content if isinstance(thing, Item) else None)
        if isinstance(thing, Item):
            if target is None or not (board.holds(thing) and board.fits(thing.content, target)):
                return False
            world.guard.work += costs.ITEM + len(board.parts.get(thing.part_of or 0, ()))
            board.remove(thing)
            thing._cell = target
            board.add(thing)
        elif target is None or target in board.bodies or target in board.solids:
            return False
        else:
            board.vacate(thing._cells[0], thing)
            board.occupy(target, thing)
            thing._cells[0] = target
        return True

    @verb
    def remove(self, item: Item) -> None:
        """Take a food or a tile off the board, if it is still there."""
        if self._world.board.holds(self._item(item)):
            items.remove(self._world, item)

    @verb
    def replace(self, item: Item, name: str) -> Item | None:
        """Swap a food or a tile for another, even under a snake. None if it cannot be.

        The new one keeps the owner, and is counted by the same spawner.
        """
        world, content = self._world, self._if_on("item", name)
        board, cell = world.board, self._item(item).cell
        if not (content and board.holds(item)):
            return None
        same_layer = board.layer(content) is board.layer(item.content)
        in_the_way = {board.foods.get(cell), board.solids.get(cell)} - {item, None}
        if not same_layer and (
            cell in board.floors if board.layer(content) is board.floors else in_the_way
        ):
            return None
        items.remove(world, item)
        kept: dict[str, Any] = {"spawner": item._spawner, "part_of": item.part_of}
        new = items.make(world, content, cell, owner=item.owner, **kept)
        items.link(world, new)
        return new

    @verb
    def prolong(self, item: Item, ms: float) -> None:
        """Add to the lifetime of a food or a tile that has one."""
        clock, more = self._world.clock, checked_ms(ms)
        if self._world.board.holds(self._item(item)) and item.expires_ms is not None:
            self._spend(len(clock.timers) // 8)
            self._world.guard.pay(costs.SEGMENT * len(clock.timers))
            clock.keep([each for each in clock.timers if each.task != items.Expiry(item)])
            item.expires_ms = max(item.expires_ms + more, clock.now)
            clock.set(item.expires_ms - clock.now, items.Expiry(item))

    @verb
    def set_faint(self, item: Item, faint: bool = True) -> None:
        """Make a food or a tile faint, so that snakes pass over it; or bring it back."""
        world = self._world
        if world.board.holds(self._item(item)) and item._faint != bool(faint):
            item._faint = bool(faint)
            items.ask_for_refill(world)
            world.board.layout = world.board.stamp = object()
