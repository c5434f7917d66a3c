"""What happens when a creature meets a snake, a food, a tile or another creature."""

from typing import Any

from glowsnake import Cell, Direction, Item, Snake

from . import acting
from .herd import WORK_OF_A_LOOK, Creature, Herd, is_friend
from .names import ANYTHING
from .objects import LiveCreature


def creatures_touched(snake: Snake, creature: str, segment: int, which: LiveCreature) -> None:
    """The creature with this id has touched a segment, and its effects have run. The head is 0."""


class Meetings:
    """Knows who lies where. That is worked out again after effects, which may have moved them."""

    def __init__(self, herd: Herd) -> None:
        self._herd, self._game = herd, herd.game
        self._segments: dict[Cell, dict[Snake, int]] | None = None
        self._creatures: dict[Cell, list[int]] | None = None

    def forget(self) -> None:
        self._segments = self._creatures = None

    def with_items(self, creature: Creature, items: list[Item], way: Direction) -> None:
        meets = self._herd.kinds[creature.kind].meets
        for item in items if meets else ():
            group = "tile" if hasattr(item.content, "stands") else "food"
            keys = (item.id,) if item.faint else (item.id, group, ANYTHING)
            if key := next((key for key in keys if key in meets), None):
                # What is meant to hurt whatever it meets must not hurt itself on an apple.
                more = _going(way) | ({"met.serial": 0} if key == ANYTHING else {})
                acting.run(self._herd, creature, meets[key], creature.owner, more, item)
                self.forget()

    def with_edge(self, creature: Creature, way: Direction) -> None:
        if effects := self._herd.kinds[creature.kind].meets.get("edge"):
            acting.run_at(self._herd, creature, effects, creature.owner, _going(way))
            self.forget()

    def with_snakes(self, creature: Creature, cells: list[Cell]) -> None:
        """It has moved onto these cells. Of each snake, it touches the segment nearest the head."""
        touched: dict[Snake, int] = {}
        for cell in cells:
            for snake, index in self._segments_at(cell).items():
                touched[snake] = min(index, touched.get(snake, index))
        self._game.spend(0, self._herd.kinds[creature.kind])  # for listing the segments
        for snake, index in touched.items():
            if touch(self._herd, creature.serial, snake, index, "front"):
                self.forget()

    def with_creatures(self, moved: Creature, left: list[Cell], way: Direction | None) -> None:
        """Two meet as they begin to overlap, whichever has moved. It has come from `left`."""
        herd = self._herd
        if not herd.any_meet_creatures or moved.serial not in herd.rows:
            return
        cells = herd.cells(moved)
        if self._creatures is not None:
            for cell in cells:
                self._creatures.setdefault(cell, []).append(moved.serial)
        near = {serial for cell in cells for serial in self._creatures_at(cell)}
        self._game.spend(WORK_OF_A_LOOK * len(near) * len(cells), herd.kinds[moved.kind])
        for serial in sorted(near - {moved.serial}):
            mover, other = herd.get(moved.serial), herd.get(serial)
            if mover is None:
                return
            theirs = set(herd.cells(other)) if other else set()
            if other and not theirs.isdisjoint(cells) and theirs.isdisjoint(left):
                self._meet(mover, other, way)

    def _meet(self, mover: Creature, other: Creature, way: Direction | None) -> None:
        """The effects of both run, even if the first's have taken either away."""
        herd = self._herd
        side = acting.side_hit(herd.facing(other), way) if way else "flank"
        turns = [
            (one, met, {"creature.side": own, "met.side": its}, self._effects_for(one, met))
            for one, met, own, its in ((mover, other, "front", side), (other, mover, side, "front"))
        ]
        for one, met, sides, effects in turns:
            if effects:
                acting.run_at(herd, one, effects, one.owner, herd.about(met, "met") | sides)
                self.forget()

    def _effects_for(self, creature: Creature, met: Creature) -> Any:
        herd, meets = self._herd, self._herd.kinds[creature.kind].meets
        if not meets:
            return ()
        groups = () if _are_allies(herd, creature, met) else ("creature", ANYTHING)
        return next((meets[key] for key in (*herd.names_of(met), *groups) if key in meets), ())

    def _segments_at(self, cell: Cell) -> dict[Snake, int]:
        if self._segments is None:
            self._segments = {}
            for snake in self._game.snakes:
                for index, each in enumerate(snake.body if snake.alive else ()):
                    self._segments.setdefault(each, {}).setdefault(snake, index)
        return self._segments.get(cell, {})

    def _creatures_at(self, cell: Cell) -> list[int]:
        """With some that have since moved on."""
        if self._creatures is None:
            self._creatures = {}
            for creature in self._herd:
                for each in self._herd.cells(creature):
                    self._creatures.setdefault(each, []).append(creature.serial)
            self._game.spend(WORK_OF_A_LOOK * sum(map(len, self._creatures.values())))
        return self._creatures.get(cell, [])


def _going(way: Direction) -> dict[str, int]:
    """One that is stopped has already chosen another way, but it met the thing going this one."""
    return {"creature.dx": way.dx, "creature.dy": way.dy}


def _are_allies(herd: Herd, one: Creature, other: Creature) -> bool:
    """They have owners of one side; or one has released the other, or a third both."""
    if other.owner and is_friend(one, other.owner):
        return True
    ours, theirs = ({c.serial, herd.state(c.serial).get("parent", c.serial)} for c in (one, other))
    return not ours.isdisjoint(theirs)


def touch(herd: Herd, serial: int, snake: Snake, index: int, side: acting.Side | None) -> bool:
    """Run a creature's effects for touching a segment. Returns whether any ran.

    With no `side`, it is the head that has moved.
    """
    creature = herd.get(serial)  # an earlier touch may have changed it, or taken it away
    if creature is None or is_friend(creature, snake) or herd.is_safe(serial):
        return False
    kind = herd.kinds[creature.kind]
    effects = kind.at_body if index else kind.effects
    if effects:
        side = side or acting.side_hit(herd.facing(creature), snake.heading)
        with herd.game.focus(herd.about(creature) | {"segment": index, "creature.side": side}):
            herd.game.apply(effects, snake)
            told = {"creature": kind.id, "segment": index, "which": LiveCreature(herd, creature)}
            herd.game.emit(creatures_touched, snake=snake, **told)
    return bool(effects)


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
    if creature := blocker(herd, snake, cell):
        side = acting.side_hit(herd.facing(creature), snake.heading)
        effects = herd.kinds[creature.kind].at_bump
        acting.run_at(herd, creature, effects, snake, {"creature.side": side})
