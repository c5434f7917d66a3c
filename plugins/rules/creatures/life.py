"""A creature's life: its release, its moves and its timers."""

from typing import Any

from glowsnake import Cell, Direction, Game, GlowsnakeError, Mod, Snake

from . import acting, changing
from .herd import MOST_CREATURES, Creature, Herd, State, square
from .meetings import Meetings, is_in_the_way
from .ways import Ways, distance, onto_board, step, stops

CLEAR = 6
"""A creature released at random starts this far from every head, where the board allows."""
WORK_OF_A_TRY, WORK_OF_A_MOVE = 15, 10


def release(
    ways: Ways,
    herd: Herd,
    kind: Any,
    cell: Cell,
    owner: Snake | None,
    heading: Direction | None,
    parent: Creature | None = None,
    *,
    state: State | None = None,
) -> None:
    if len(herd.rows) >= MOST_CREATURES or not herd.game.spend(0, kind):
        return
    width, height = herd.game.size
    if kind.covers > min(width, height) or cell[0] >= width or cell[1] >= height:
        return
    now, store, cell = herd.game.now_ms, herd.store, onto_board(herd.game, kind, cell)
    serial = store["made"] = store.get("made", 0) + 1
    ends_ms = now + round(kind.lifetime_s * 1000) if kind.lifetime_s else None
    creature = Creature(serial, kind.id, cell, None, None, now, now, owner, cell, kind.id)
    herd.put(creature)  # first, so that it has a row even if the budget runs out below
    if state:
        herd.edit(serial).update(state)
    if parent and (herd.any_meet_creatures or kind.moves == "follow"):
        herd.edit(serial)["parent"] = parent.serial
    changing.equip(herd, creature)
    creature = standing(ways, herd, creature._replace(ends_ms=ends_ms), heading)
    herd.put(creature)
    herd.wake_at(creature.due_ms)
    herd.game.spend(WORK_OF_A_MOVE, kind)
    acting.run_at(herd, creature, kind.at_start, owner)


def far_cell(herd: Herd, kind: Any) -> Cell | None:
    game, random = herd.game, herd.mod.random
    heads, (width, height) = [snake.head for snake in game.snakes if snake.alive], game.size
    best, room, enough = None, kind.covers // 2 * 2, CLEAR + kind.covers // 2 * 2
    for _ in range(50):
        if not game.spend(WORK_OF_A_TRY + kind.covers**2 - 1, kind):
            return None
        cell = onto_board(game, kind, (random.randrange(width), random.randrange(height)))
        clear = min([enough, *(distance(cell, head) for head in heads)])
        items = (item for each in square(kind, cell) for item in game.items_at(each))
        if clear > room and not any(stops(item, kind) for item in items):
            best, room = cell, clear
            if room == enough:
                break
    return best


def standing(
    ways: Ways, herd: Herd, creature: Creature, heading: Direction | None = None
) -> Creature:
    """A creature standing in the middle of its cell, half a move from the next one."""
    kind, now = herd.kinds[creature.kind], herd.game.now_ms
    due_ms = now + round(kind.rests_s * 1000) + herd.beat_ms(creature) // 2
    going = ways.choose(creature._replace(came=heading))
    if heading and creature.serial in herd.store:
        herd.edit(creature.serial)["faces"] = heading
    return creature._replace(came=None, going=going, since_ms=now, due_ms=due_ms)


def stir(game: Game, mod: Mod) -> None:
    """Moves the creatures that are due. They set this off themselves."""
    herd, now = Herd(game, mod), game.now_ms
    herd.store["alarms"] = [ms for ms in herd.store.get("alarms", ()) if ms > now]
    for serial in herd.store.pop("gone", ()):
        herd.store.pop(serial, None)
    ways, meetings = Ways(herd), Meetings(herd)
    try:
        for serial in herd.due(now):
            if creature := herd.get(serial):
                _beat(ways, herd, creature, meetings)
        for serial, name in _due_timers(herd):
            if creature := herd.get(serial):
                _run_timer(herd, creature, name)
    except GlowsnakeError:
        # Its formula has failed, and would fail on every beat. The other kinds carry on.
        for each in [each for each in herd if creature and each.kind == creature.kind]:
            herd.remove(each)
        raise
    finally:
        if herd.rows:
            herd.wake_at(max(herd.next_due_ms(), now + 1))


def _due_timers(herd: Herd) -> list[tuple[int, str]]:
    timers, now = herd.store.get("timers", {}), herd.game.now_ms
    herd.game.spend(sum(map(len, timers.values())))
    return [(serial, name) for serial, due in timers.items() for name in due if due[name] <= now]


def _run_timer(herd: Herd, creature: Creature, name: str) -> None:
    game, kind = herd.game, herd.kinds[creature.kind]
    if not (timer := kind.timers.get(name)):  # an earlier one has morphed it
        return
    due_ms = game.now_ms + changing.period_ms(herd, creature, timer)
    herd.store["timers"][creature.serial][name] = due_ms
    with game.focus(herd.about(creature)):
        holds = timer.condition is None or game.calculate(timer.condition, creature.owner)
    if not game.spend(2 * WORK_OF_A_MOVE, kind):
        herd.remove(creature)
    elif holds:
        acting.run_at(herd, creature, timer.effects, creature.owner)


def _beat(ways: Ways, herd: Herd, creature: Creature, meetings: Meetings) -> None:
    now = herd.game.now_ms
    if creature.ends_ms is not None and creature.ends_ms <= now:
        herd.remove(creature)
        if at_end := herd.kinds[creature.kind].at_end:
            acting.run_at(herd, creature, at_end, creature.owner)
            meetings.forget()
        return
    if creature.turns_back_ms is not None and creature.turns_back_ms <= now:
        creature = _turned_back(herd, creature)
    at_parted = herd.kinds[creature.kind].at_parted
    ahead = herd.state(creature.serial).get("ahead") if at_parted else None
    is_parted = bool(ahead) and ahead not in herd.rows
    move(ways, herd, creature, meetings)
    if is_parted and (parted := herd.get(creature.serial)):
        acting.run_at(herd, parted, at_parted, parted.owner)
        meetings.forget()


def _turned_back(herd: Herd, creature: Creature) -> Creature:
    cell = onto_board(herd.game, herd.kinds[creature.born_as], creature.cell)
    creature = creature._replace(kind=creature.born_as, turns_back_ms=None, cell=cell)
    changing.equip(herd, creature)
    return creature


def move(ways: Ways, herd: Herd, creature: Creature, meetings: Meetings) -> bool:
    """Make the move that it has chosen, and choose the next. Returns whether it got anywhere."""
    game, now = herd.game, herd.game.now_ms
    kind, way = herd.kinds[creature.kind], creature.going
    reached, front = step(game, kind, creature.cell, way) if way else (None, [])
    items = [item for each in front for item in game.items_at(each)]
    is_stopped = any(stops(item, kind) for item in items) or ways.is_fenced(kind, front)
    is_stopped = is_stopped or is_in_the_way(herd, creature, front)
    is_free = reached is not None and not is_stopped
    cell, came = (reached, way) if reached and is_free else (creature.cell, None)
    moved = creature._replace(
        cell=cell, came=came, since_ms=now, due_ms=now + herd.beat_ms(creature)
    )
    if kind.moves == "follow":
        moved = ways.in_step(moved)
    if kind.moves == "bounce" and way:
        came = came or way.opposite  # as if it had come out of what has stopped it
        herd.put(moved._replace(came=came, going=ways.across(came, creature.came)))
    elif kind.moves == "home" and cell == creature.home and creature.kind != creature.born_as:
        herd.put(standing(ways, herd, _turned_back(herd, moved)))
    else:
        herd.put(moved._replace(going=ways.choose(moved)))
    if not game.spend(WORK_OF_A_MOVE * kind.covers, kind):
        herd.remove(moved)
        return False

    if way and creature.serial in herd.store:
        herd.edit(creature.serial)["faces"] = way
    if way and reached:
        meetings.with_items(moved, items, way)
    elif way:
        meetings.with_edge(moved, way)
    if not is_free:
        state = herd.state(creature.serial)
        if kind.moves == "straight" and "health" not in state and state.get("veered_ms") != now:
            herd.remove(moved)
            game.show(cell=cell, color=kind.color)
        return False
    meetings.with_snakes(moved, front)
    if herd.any_meet_creatures:
        is_new = creature.came is None and creature.cell == creature.home
        meetings.with_creatures(moved, [] if is_new else herd.cells(creature), way)
    if kind.at_move and (still_here := herd.get(creature.serial)):
        acting.run_at(herd, still_here, kind.at_move, still_here.owner)
        meetings.forget()
    return True
