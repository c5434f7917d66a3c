"""A creature takes on a kind: as it is released, by a morph, and when a morph wears off."""

from typing import Any

from .herd import QUICKEST_MS, Creature, Herd
from .ways import onto_board

MOST_HEALTH = 10**9
LONGEST_TIMER_MS = 10**9
STUNS_ARE_AT_ONCE = 3
"""The rules version since which any creature that turns still drops the move that it had chosen."""


def morph(
    herd: Herd, creature: Creature, into: str, until_ms: int | None, *, is_phase: bool = False
) -> None:
    """For a creature with health, a morph with no end and no way home is for good."""
    kind, state = herd.kinds[into], herd.state(creature.serial)
    lasts = until_ms is None and kind.moves != "home"
    creature = creature._replace(
        kind=into, turns_back_ms=until_ms, cell=onto_board(herd.game, kind, creature.cell)
    )
    if lasts and ("health" in state or kind.health):
        creature = creature._replace(born_as=into)
    stops_at_once = "health" in state or herd.game.rules_version >= STUNS_ARE_AT_ONCE
    if kind.moves == "still" and stops_at_once:
        creature = creature._replace(going=None)
    if "health" in state:
        is_dead = state["health"] <= 0
        if is_dead:
            state["health"] = state["most"]
        if kind.health and lasts and not is_phase:
            most = _full_health(herd, kind)
            if is_dead or most != state["most"]:
                state.update({"health": most, "most": most, "life": into})
    if not creature.came:  # one that rests wakes up
        woken_ms = herd.game.now_ms + herd.beat_ms(creature)
        creature = creature._replace(due_ms=min(creature.due_ms, woken_ms))
    herd.put(creature)
    herd.wake_at(creature.due_ms)
    equip(herd, creature)


def equip(herd: Herd, creature: Creature) -> None:
    """Give it its kind's health if it has none, and its timers. One that it has runs on."""
    kind, serial = herd.kinds[creature.kind], creature.serial
    if kind.health and "health" not in herd.state(serial):
        most = _full_health(herd, kind)
        herd.edit(serial).update({"health": most, "most": most, "life": kind.id, "first": kind.id})
    running = herd.store.get("timers", {}).get(serial, {})
    if not kind.timers:
        herd.store.get("timers", {}).pop(serial, None)
        return
    due = {}
    for name, timer in sorted(kind.timers.items()):
        if name in running:  # its period is not worked out, since that may throw dice
            due[str(name)] = running[name]
        else:
            due[str(name)] = herd.game.now_ms + period_ms(herd, creature, timer, is_first=True)
    herd.store.setdefault("timers", {})[serial] = due
    herd.wake_at(min(due.values()))


def period_ms(herd: Herd, creature: Creature, timer: Any, *, is_first: bool = False) -> int:
    seconds = timer.first_s if is_first else None
    if seconds is None:
        with herd.game.focus(herd.about(creature)):
            seconds = herd.game.calculate(timer.every_s, creature.owner)
    return min(max(round(seconds * 1000), QUICKEST_MS), LONGEST_TIMER_MS)


def _full_health(herd: Herd, kind: Any) -> int:
    return min(max(int(herd.game.calculate(kind.health) + 0.5), 1), MOST_HEALTH)
