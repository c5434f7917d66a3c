"""A creature's life: its release, its moves, and what it touches."""

from typing import Any

from glowsnake import Cell, Direction, Game, GlowsnakeError, Item, Mod, Snake

from .herd import MOST, Creature, Herd, is_friend
from .ways import Ways, distance, stops

CLEAR = 6
"""A creature released at random starts this far from every head, where the board allows."""
WORK_OF_A_TRY, WORK_OF_A_MOVE = 15, 10


def creatures_touched(snake: Snake, creature: str, segment: int) -> None:
    """The creature with this id has touched a segment, and its effects have run. The head is 0."""


def release(
    ways: Ways, herd: Herd, kind: Any, cell: Cell, owner: Snake | None, heading: Direction | None
) -> None:
    if len(herd.rows) >= MOST or not herd.game.spend(0, kind):
        return
    now, store = herd.game.now_ms, herd.mod.store
    serial = store["made"] = store.get("made", 0) + 1
    ends_ms = now + round(kind.lifetime_s * 1000) if kind.lifetime_s else None
    creature = Creature(serial, kind.id, cell, None, None, now, now, owner, cell, kind.id)
    creature = _standing(ways, herd, creature._replace(ends_ms=ends_ms), heading)
    herd.put(creature)
    herd.wake_at(creature.due_ms)
    herd.game.spend(WORK_OF_A_MOVE, kind)


def far_cell(herd: Herd, kind: Any) -> Cell | None:
    game, random = herd.game, herd.mod.random
    heads, (width, height) = [snake.head for snake in game.snakes if snake.alive], game.size
    best, room = None, 0
    for _ in range(50):
        if not game.spend(WORK_OF_A_TRY, kind):
            return None
        cell = (random.randrange(width), random.randrange(height))
        clear = min([CLEAR, *(distance(cell, head) for head in heads)])
        if clear > room and not any(stops(item, kind) for item in game.items_at(cell)):
            best, room = cell, clear
            if room == CLEAR:
                break
    return best


def _standing(
    ways: Ways, herd: Herd, creature: Creature, heading: Direction | None = None
) -> Creature:
    """A creature standing in the middle of its cell, half a move from the next one."""
    kind, now = herd.kinds[creature.kind], herd.game.now_ms
    due_ms = now + round(kind.rests_s * 1000) + herd.beat_ms(kind) // 2
    going = ways.choose(creature._replace(came=heading))
    return creature._replace(came=None, going=going, since_ms=now, due_ms=due_ms)


def stir(game: Game, mod: Mod) -> None:
    """Moves the creatures that are due. They set this off themselves."""
    herd, now = Herd(game, mod), game.now_ms
    mod.store["alarms"] = [ms for ms in mod.store.get("alarms", ()) if ms > now]
    ways, segments = Ways(herd), _Segments(game)
    try:
        for serial in herd.due(now):
            if creature := herd.get(serial):
                _move(ways, herd, creature, segments)
    except GlowsnakeError:
        # Its formula has failed, and would fail on every beat. The other kinds carry on.
        for each in [each for each in herd if creature and each.kind == creature.kind]:
            herd.remove(each)
        raise
    finally:
        if herd.rows:
            herd.wake_at(max(herd.next_due_ms(), now + 1))


class _Segments:
    """Where the snakes lie. It is worked out again after effects, which may have moved them."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.known: dict[Cell, dict[Snake, int]] | None = None

    def at(self, cell: Cell) -> dict[Snake, int]:
        if self.known is None:
            self.known = {}
            for snake in self._game.snakes:
                for index, each in enumerate(snake.body if snake.alive else ()):
                    self.known.setdefault(each, {}).setdefault(snake, index)
        return self.known.get(cell, {})


def _move(ways: Ways, herd: Herd, creature: Creature, segments: _Segments) -> None:
    game, now = herd.game, herd.game.now_ms
    if creature.ends_ms is not None and creature.ends_ms <= now:
        herd.remove(creature)
        return
    if creature.turns_back_ms is not None and creature.turns_back_ms <= now:
        creature = creature._replace(kind=creature.born_as, turns_back_ms=None)
    kind, going = herd.kinds[creature.kind], creature.going
    cell = going and game.next_cell(creature.cell, going)
    items = game.items_at(cell) if cell else []
    if not cell or any(stops(item, kind) for item in items):
        cell, going = creature.cell, None
    due_ms = now + herd.beat_ms(kind)
    moved = creature._replace(cell=cell, came=going, since_ms=now, due_ms=due_ms)
    if kind.moves == "home" and cell == creature.home and creature.kind != creature.born_as:
        herd.put(_standing(ways, herd, moved._replace(kind=creature.born_as, turns_back_ms=None)))
    else:
        herd.put(moved._replace(going=ways.choose(moved)))
    if not game.spend(WORK_OF_A_MOVE, kind):
        herd.remove(moved)
        return

    for item in items if kind.meets else ():
        if effects := kind.meets.get(item.id):
            _act(herd, moved, effects, moved.owner, source=item)
            segments.known = None
    if going is None:
        if kind.moves == "straight":
            herd.remove(moved)
            game.show(cell=cell, color=kind.color)
        return
    touched = segments.at(cell)
    game.spend(0, kind)  # for listing the segments
    for snake, index in touched.items():
        if touch(herd, moved.serial, snake, index):
            segments.known = None


def touch(herd: Herd, serial: int, snake: Snake, index: int) -> bool:
    """Run a creature's effects for touching a segment. Returns whether any ran."""
    creature = herd.get(serial)  # an earlier touch may have changed it, or taken it away
    if creature is None or is_friend(creature, snake):
        return False
    kind = herd.kinds[creature.kind]
    effects = kind.at_body if index else kind.effects
    if effects:
        _act(herd, creature, effects, snake, index)
        herd.game.emit(creatures_touched, snake=snake, creature=kind.id, segment=index)
    return bool(effects)


def _act(
    herd: Herd,
    creature: Creature,
    effects: Any,
    snake: Snake | None,
    index: int = 0,
    source: Item | None = None,
) -> None:
    """Run a creature's effects.

    They get no creature argument, so it is put in the store for them.
    """
    herd.mod.store["acting"] = (tuple(creature), index)
    try:
        herd.game.apply(effects, snake, source)
    finally:
        herd.mod.store.pop("acting", None)


def acting(mod: Mod) -> tuple[Creature | None, int]:
    """The creature whose effects are running, and the segment that it has touched."""
    row, index = mod.store.get("acting", (None, 0))
    return row and Creature(*row), index
