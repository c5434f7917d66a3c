"""Creatures as other mods' Python sees them."""

from collections.abc import Mapping
from typing import Any

from glowsnake import Cell, Direction, Snake

from .herd import Creature, Herd


class LiveCreature:
    """One creature. Its methods are verbs. A store cannot hold it, but can hold its `serial`."""

    def __init__(self, herd: Herd, creature: Creature) -> None:
        self._mod, self._last = herd.mod, creature
        self.game, self.serial = herd.game, creature.serial

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LiveCreature):
            return False
        return other.game is self.game and other.serial == self.serial

    def __hash__(self) -> int:
        return self.serial

    def __repr__(self) -> str:
        return f"<creature {self.id} at {self.cell}>"

    @property
    def _herd(self) -> Herd:
        return Herd(self.game, self._mod)

    @property
    def _row(self) -> Creature:
        """Code that only looks cannot have changed it, and would be given a copy of all rows."""
        if isinstance(self._mod.store, dict):
            self._last = self._herd.get(self.serial) or self._last
        return self._last

    @property
    def id(self) -> str:
        """Of the kind that it is now."""
        return self._row.kind

    @property
    def content(self) -> Any:
        return self._herd.kinds[self.id]

    @property
    def alive(self) -> bool:
        """Whether it is still on the board."""
        return self.serial in self._herd.rows

    @property
    def cell(self) -> Cell:
        return self._row.cell

    @property
    def cells(self) -> list[Cell]:
        return self._herd.cells(self._row)

    @property
    def heading(self) -> Direction:
        return self._herd.facing(self._row)

    @property
    def owner(self) -> Snake | None:
        return self._row.owner

    @property
    def health(self) -> int | None:
        return self._herd.state(self.serial).get("health")

    @property
    def max_health(self) -> int | None:
        return self._herd.state(self.serial).get("most")

    @property
    def vars(self) -> Mapping[str, float]:
        """A copy of its counters, by `mod:name`."""
        return dict(self._herd.state(self.serial).get("vars", {}))

    def apply(self, effects: Any, snake: Snake | None = None) -> None:
        """Run effects as this creature, at its cell: `boss.apply({"morph": "angry"})`."""
        each = {"serial": self.serial, "effects": effects}
        self.game.apply({f"{self._mod.id}:each_creature": each}, snake)

    def hurt(self, amount: int = 1, snake: Snake | None = None) -> None:
        self.apply({f"{self._mod.id}:hurt": amount}, snake)

    def move(self, cell: Cell) -> None:
        self.apply({f"{self._mod.id}:warp": {"x": cell[0], "y": cell[1]}})

    def remove(self) -> None:
        self.apply({f"{self._mod.id}:vanish": True})
