"""The creatures of one game. They are plain tuples in the store, so saves and forks are exact.

What only some creatures have, such as health, is a dict under the creature's serial: see `State`.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import starmap
from operator import itemgetter
from typing import Any, NamedTuple, TypedDict

from glowsnake import Cell, Direction, Game, Mod, Snake

from .names import ANYTHING

MOST_CREATURES = 1000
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


class State(TypedDict, total=False):
    health: int
    most: int
    life: str
    """The kind that gave it this health. Its phases count, whatever the creature turns into."""
    first: str
    """The kind that it first had health as. It still answers to that name."""
    hurt_ms: int
    safe_ms: int
    faces: Direction
    """The way that it last went, for when it stands."""
    veered_ms: int
    parent: int
    line: int
    """Whose line it walks in: a creature's serial, for a snake -1 less its seat, or else 0."""
    joined_ms: int
    ahead: int
    """The serial of the creature that it follows, or 0."""
    vars: dict[str, float]


_KIND, _CELL, _DUE = map(Creature.__match_args__.index, ("kind", "cell", "due_ms"))


class Herd:
    def __init__(self, game: Game, mod: Mod) -> None:
        self.game, self.mod = game, mod
        self.kinds: Mapping[str, Any] = game.catalog.content("creature")
        self._beats: dict[str, int] = {}

    @cached_property
    def rows(self) -> dict[int, tuple[Any, ...]]:
        """Code that only looks gets a copy, so this is read only where it is needed."""
        rows: dict[int, tuple[Any, ...]] = self.store.get("herd", {})
        return rows

    @cached_property
    def store(self) -> Any:
        return self.mod.store

    @cached_property
    def any_meet_creatures(self) -> bool:
        wanted = {ANYTHING, "creature", *self.kinds}
        return any(not wanted.isdisjoint(kind.meets) for kind in self.kinds.values())

    def __iter__(self) -> Iterator[Creature]:
        self.game.spend(WORK_OF_A_LOOK * len(self.rows))
        return starmap(Creature, list(self.rows.values()))

    def due(self, now_ms: int) -> list[int]:
        """The serials of those that are due. This runs on every beat, so it reads the bare rows."""
        self.game.spend(len(self.rows) // 4)
        return [serial for serial, row in self.rows.items() if row[_DUE] <= now_ms]

    def at(self, cell: Cell) -> list[int]:
        self.game.spend(len(self.rows) // 4)
        (x, y), found = cell, []
        spans = {kind.id: kind.span for kind in self.kinds.values() if kind.covers > 1}
        for serial, row in self.rows.items():
            span, middle = spans.get(row[_KIND]), row[_CELL]
            if middle == cell or (span and x - middle[0] in span and y - middle[1] in span):
                found.append(serial)
        return found

    def next_due_ms(self) -> int:
        due_ms: int = min(map(itemgetter(_DUE), self.rows.values()))
        timers = self.store.get("timers", {}).values()
        return min([due_ms, *(ms for each in timers for ms in each.values())])

    def get(self, serial: int | None) -> Creature | None:
        return Creature(*self.rows[serial]) if serial in self.rows else None

    def put(self, creature: Creature) -> None:
        self.game.spend(WORK_OF_A_CHANGE)
        self.rows = self.store.setdefault("herd", self.rows)
        self.rows[creature.serial] = tuple(creature)

    def remove(self, creature: Creature) -> None:
        """Its state stays until the next beat, for the effects that follow this one."""
        if self.rows.pop(creature.serial, None) and creature.serial in self.store:
            self.store.setdefault("gone", []).append(creature.serial)
        self.store.get("timers", {}).pop(creature.serial, None)

    def state(self, serial: int) -> State:
        """To read. Most creatures have none."""
        state: State = self.store.get(serial, {})
        return state

    def edit(self, serial: int) -> State:
        state: State = self.store.setdefault(serial, {})
        return state

    def names_of(self, creature: Creature) -> tuple[str, ...]:
        first = self.state(creature.serial).get("first", creature.kind)
        return (creature.kind,) if first == creature.kind else (creature.kind, first)

    def named(self, name: str) -> list[Creature]:
        return [each for each in self if name in self.names_of(each)]

    def is_safe(self, serial: int, at_ms: int | None = None) -> bool:
        return self.state(serial).get("safe_ms", 0) > (self.game.now_ms if at_ms is None else at_ms)

    def trait(self, creature: Creature, key: str) -> Any:
        """A key of its kind; if that does not set it, of the kind that gave it its health."""
        kind = self.kinds[creature.kind]
        if key not in kind.model_fields_set:
            kind = self.kinds.get(self.state(creature.serial).get("life", ""), kind)
        return getattr(kind, key)

    def leader(self, creature: Creature) -> Creature | None:
        """The creature that it follows. It joins its line at the back, and closes up any gap."""
        state, line = self.edit(creature.serial), self._line_of(creature)
        if state.get("line") != line:
            state.update({"line": line, "joined_ms": self.game.now_ms})
        elif not state["ahead"]:
            return None
        elif (ahead := self.get(state["ahead"])) and self._walks_in(ahead, line):
            return ahead
        members = (each for each in self if self._walks_in(each, line))
        before = [each for each in members if self._place(each) < self._place(creature)]
        ahead = max(before, key=self._place, default=None) or self.get(line)
        state["ahead"] = ahead.serial if ahead else 0
        return ahead

    def _line_of(self, creature: Creature) -> int:
        if creature.owner:
            return -1 - creature.owner.seat
        return self.state(creature.serial).get("parent", 0)

    def _walks_in(self, creature: Creature, line: int) -> bool:
        """A worm's segment that has become a head still leads. A pet that strays does not."""
        if line < 0 and self.kinds[creature.kind].moves != "follow":
            return False
        has_joined = self.state(creature.serial).get("line") == line == self._line_of(creature)
        return has_joined or creature.serial == line

    def _place(self, creature: Creature) -> tuple[int, int]:
        return self.state(creature.serial).get("joined_ms", -1), creature.serial

    def facing(self, creature: Creature) -> Direction:
        """As it is drawn: it turns in the middle of a cell."""
        if creature.came and self.game.now_ms < (creature.since_ms + creature.due_ms) // 2:
            return creature.came
        way = creature.going or creature.came
        return way or self.state(creature.serial).get("faces", Direction.UP)

    def cells(self, creature: Creature) -> list[Cell]:
        return square(self.kinds[creature.kind], creature.cell)

    def gap(self, creature: Creature, cell: Cell) -> int:
        """Cells from its nearest part to a cell, with a diagonal counting as one."""
        span = self.kinds[creature.kind].span
        offsets = (cell[0] - creature.cell[0], cell[1] - creature.cell[1])
        return max(max(span[0] - offset, offset - span[-1], 0) for offset in offsets)

    def about(self, creature: Creature, who: str = "creature") -> dict[str, Any]:
        """For `game.focus`. It is all that is left of a creature once that has gone."""
        way = self.facing(creature)
        return {
            f"{who}.serial": creature.serial,
            f"{who}.id": creature.kind,
            f"{who}.x": creature.cell[0],
            f"{who}.y": creature.cell[1],
            f"{who}.dx": way.dx,
            f"{who}.dy": way.dy,
            f"{who}.moving": creature.going is not None,
            f"{who}.owner": creature.owner.seat if creature.owner else -1,
        }

    def beat_ms(self, creature: Creature) -> int:
        kind = self.kinds[creature.kind]
        if kind.moves == "follow" and creature.owner and not kind.every_s:
            return max(creature.owner.interval_ms, QUICKEST_MS)
        if kind.has_its_own_pace:
            with self.game.focus(self.about(creature)):
                return self._beat_ms(kind)
        if kind.id not in self._beats:
            self._beats[kind.id] = self._beat_ms(kind)
        return self._beats[kind.id]

    def _beat_ms(self, kind: Any) -> int:
        game = self.game
        ms = 1000 * game.calculate(kind.every_s) if kind.every_s else 2 * game.rules.interval_ms
        return min(max(round(ms), QUICKEST_MS), SLOWEST_MS)

    def wake_at(self, ms: int) -> None:
        """Set a timer for this time.

        One timer serves all creatures that are due at the same instant.
        """
        alarms = self.mod.store.setdefault("alarms", [])
        if not alarms or ms < alarms[-1]:
            self.game.after(max(ms - self.game.now_ms, 0), {f"{self.mod.id}:stir": True})
            alarms.append(ms)


def square(kind: Any, cell: Cell) -> list[Cell]:
    """The cells that a creature of this kind covers, when it is at a cell."""
    if kind.covers == 1:
        return [cell]
    return [(cell[0] + dx, cell[1] + dy) for dy in kind.span for dx in kind.span]


def is_friend(creature: Creature, snake: Snake) -> bool:
    """A creature does nothing to its owner, or to its owner's side."""
    return creature.owner is not None and creature.owner.sides_with(snake)
