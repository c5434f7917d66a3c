"""Creatures that stop a snake, as a tile with `blocks` does."""

from glowsnake import Cell, Snake

from . import acting
from .herd import Creature, Herd, is_friend


def blocker(herd: Herd, snake: Snake, cell: Cell) -> Creature | None:
    """One that has moved onto the head does not hold it there."""
    for creature in filter(None, map(herd.get, herd.at(cell))):
        is_solid = herd.kinds[creature.kind].blocks and not is_friend(creature, snake)
        if is_solid and snake.head not in herd.cells(creature):
            return creature
    return None


def is_in_the_way(herd: Herd, mover: Creature, cells: list[Cell]) -> bool:
    """Two that block cannot share a cell, so a box is not pushed into another."""
    if not herd.kinds[mover.kind].blocks:
        return False
    others = filter(None, (herd.get(serial) for cell in cells for serial in herd.at(cell)))
    return any(each.serial != mover.serial and herd.kinds[each.kind].blocks for each in others)


def bump(herd: Herd, snake: Snake, cell: Cell) -> None:
    """A bump that stops the game counts once, or whoever it talks to could never leave."""
    if (creature := blocker(herd, snake, cell)) is None:
        return
    game, store = herd.game, herd.mod.store_for(snake)
    counts_once = store.pop("pushing", None) == (creature.serial, snake.moves - 1)
    if not counts_once:
        waiting, side = game.choice, acting.side_hit(herd.facing(creature), snake.heading)
        effects = herd.kinds[creature.kind].at_bump
        acting.run_at(herd, creature, effects, snake, {"creature.side": side})
        counts_once = game.choice is not waiting
    if counts_once:
        store["pushing"] = (creature.serial, snake.moves)
