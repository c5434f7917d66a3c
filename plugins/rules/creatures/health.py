"""Hits, phases and death."""

from typing import Any

from glowsnake import Snake

from . import acting, changing
from .herd import Creature, Herd
from .objects import LiveCreature


def creatures_hurt(snake: Snake | None, creature: str, amount: int, which: LiveCreature) -> None:
    """A creature with this id has lost health, to this snake if to any, and `at_hurt` has run."""


def creatures_died(snake: Snake | None, creature: str, which: LiveCreature) -> None:
    """A creature with this id has lost all its health, and `at_death` has run. It goes next."""


def hurt(
    herd: Herd, creature: Creature, amount: int, snake: Snake | None, side: acting.Side | None
) -> None:
    game, serial, state = herd.game, creature.serial, herd.state(creature.serial)
    if "health" not in state:
        return
    before = state["health"]
    if amount <= 0:
        state["health"] = min(before - amount, state["most"])
        return
    hit = {"creature.side": side} if side else {}
    if before <= 0 or herd.is_safe(serial) or not _is_open(herd, creature, snake, hit):
        return
    state["health"], state["hurt_ms"] = max(before - amount, 0), game.now_ms
    state["safe_ms"] = game.now_ms + round(1000 * herd.trait(creature, "safe_s"))
    lost = before - state["health"]
    game.show(cell=creature.cell, color=herd.kinds[creature.kind].color)
    acting.run_at(herd, creature, herd.trait(creature, "at_hurt"), snake, hit)
    _tell(herd, creatures_hurt, creature, snake, amount=lost)
    if before == lost and state["health"] <= 0:
        _die(herd, herd.get(serial) or creature, snake, hit)
    elif before > lost:
        _begin_phases(herd, serial, snake, before, before - lost)


def _is_open(herd: Herd, creature: Creature, snake: Snake | None, hit: dict[str, Any]) -> bool:
    if (weakness := herd.kinds[creature.kind].hurt_if) is None:
        return True
    with herd.game.focus(herd.about(creature) | hit):
        return bool(herd.game.calculate(weakness, snake))


def _begin_phases(herd: Herd, serial: int, snake: Snake | None, before: int, after: int) -> None:
    life = herd.kinds.get(herd.state(serial)["life"])
    for phase in life.phases if life else ():
        if (creature := herd.get(serial)) is None:
            return
        with herd.game.focus(herd.about(creature)):
            begins = after <= herd.game.calculate(phase.at_health) < before
        if begins and phase.into:
            changing.morph(herd, creature, phase.into, None, is_phase=True)
        if begins:
            acting.run_at(herd, herd.get(serial) or creature, phase.effects, snake)


def _die(herd: Herd, creature: Creature, snake: Snake | None, hit: dict[str, Any]) -> None:
    """It lives on if `at_death` heals it or morphs it."""
    acting.run_at(herd, creature, herd.trait(creature, "at_death"), snake, hit)
    if herd.state(creature.serial)["health"] > 0:
        return
    defeated = herd.store.setdefault("defeated", {})
    for name in herd.names_of(creature):
        defeated[name] = defeated.get(name, 0) + 1
    kind, cells = herd.kinds[creature.kind], herd.cells(creature)
    for cell in cells[:: max(len(cells) // 8, 2)] if kind.covers > 1 else ():
        herd.game.show(cell=cell, color=kind.color)
    _tell(herd, creatures_died, creature, snake)
    herd.remove(creature)


def _tell(herd: Herd, hook: Any, creature: Creature, snake: Snake | None, **more: int) -> None:
    with herd.game.focus(herd.about(creature)):
        which = LiveCreature(herd, creature)
        herd.game.emit(hook, snake=snake, creature=creature.kind, which=which, **more)
