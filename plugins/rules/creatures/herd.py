"""The creatures of one game. They are plain tuples in the store, so saves and forks are exact."""

from collections.abc import Iterator, Mapping
from itertools import starmap
from operator import itemgetter
from typing import Any, NamedTuple

from glowsnake import Cell, Direction, Game, Mod, Snake

MOST = 1000
QUICKEST_MS, SLOWEST_MS = 20, 60_000
WORK_OF_A_LOOK, WORK_OF_A_CHANGE = 3, 20


class Creature(NamedTuple):
    """One creature on the board.

    It is drawn crossing its cell from `since_ms` to `due_ms`, so collisions match what is seen. For
    that its next move is decided as it arrives, which also lets AIs know it for certain.
    """

    serial: int
    kind: str
    cell: Cell
    came: Direction | None
    """The move that brought it here. None if it has been standing."""
    going: Direction | None
    """Its next move. None if it will stand."""
    since_ms: int
    due_ms: int
    owner: Snake | None
    home: Cell
    born_as: str
    turns_back_ms: int | None = None
    """The time at which it turns back into `born_as`."""
    ends_ms: int | None = None


_CELL, _DUE = map(Creature.__match_args__.index, ("cell", "due_ms"))


class Herd:
    def __init__(self, game: Game, mod: Mod) -> None:
        self.game, self.mod = game, mod
        self.kinds: Mapping[str, Any] = game.catalog.content("creature")
        self.rows: dict[int, tuple[Any, ...]] = mod.store.get("herd", {})
        self._beats: dict[str, int] = {}

    def __iter__(self) -> Iterator[Creature]:
        self.game.spend(WORK_OF_A_LOOK * len(self.rows))
        return starmap(Creature, list(self.rows.values()))

    def due(self, now_ms: int) -> list[int]:
        """The serials of those that are due. This runs on every beat, so it reads the bare rows."""
        self.game.spend(len(self.rows) // 4)
        return [serial for serial, row in self.rows.items() if row[_DUE] <= now_ms]

    def at(self, cell: Cell) -> list[int]:
        self.game.spend(len(self.rows) // 4)
        return [serial for serial, row in self.rows.items() if row[_CELL] == cell]

    def next_due_ms(self) -> int:
        due_ms: int = min(map(itemgetter(_DUE), self.rows.values()))
        return due_ms

    def get(self, serial: int | None) -> Creature | None:
        return Creature(*self.rows[serial]) if serial in self.rows else None

    def put(self, creature: Creature) -> None:
        self.game.spend(WORK_OF_A_CHANGE)
        self.rows = self.mod.store.setdefault("herd", self.rows)
        self.rows[creature.serial] = tuple(creature)

    def remove(self, creature: Creature) -> None:
        self.rows.pop(creature.serial, None)

    def beat_ms(self, kind: Any) -> int:
        if kind.id not in self._beats:
            game = self.game
            ms = 1000 * game.calculate(kind.every_s) if kind.every_s else 2 * game.rules.interval_ms
            self._beats[kind.id] = min(max(round(ms), QUICKEST_MS), SLOWEST_MS)
        return self._beats[kind.id]

    def wake_at(self, ms: int) -> None:
        """Set a timer for this time.

        One timer serves all creatures that are due at the same instant.
        """
        alarms = self.mod.store.setdefault("alarms", [])
        if not alarms or ms < alarms[-1]:
            self.game.after(max(ms - self.game.now_ms, 0), {f"{self.mod.id}:stir": True})
            alarms.append(ms)


def is_friend(creature: Creature, snake: Snake) -> bool:
    """A creature does nothing to its owner, or to its owner's side."""
    if (owner := creature.owner) is None:
        return False
    same = (snake.follows or snake) is (owner.follows or owner)
    return same or (owner.team is not None and owner.team == snake.team)
