"""What AIs are told of creatures."""

from typing import Any

from glowsnake import Cell, Direction, Snake

from .herd import Creature, Herd, is_friend
from .ways import Ways

WARNING_MOVES = 4
"""How many of a snake's moves ahead it is warned."""
MAYBE = 0.4
"""The share of its harm given to a cell that a creature may reach.

It is under half, so that AIs do not treat the cell as `deadly`.
"""
_MOST_STEPS = 12
_WIDEST = 2
"""If a creature has more possible ways than this, AIs are not warned about its later moves."""


def advise(herd: Herd, snake: Snake, worths: dict[Cell, float]) -> None:
    """A cell has a creature's full worth if a head that goes there next is sure to meet it."""
    game, ways = herd.game, Ways(herd)
    judged: dict[str, float] = {}
    found: dict[Cell, float] = {}
    for creature in herd:
        if is_friend(creature, snake):
            continue
        kind = herd.kinds[creature.kind]
        if kind.id not in judged:
            judged[kind.id] = game.worth(kind.effects, snake) if kind.effects else 0
        worth = judged[kind.id]
        if worth > 0:
            found.setdefault(creature.cell, worth)
        elif worth < 0:
            for cell, share in _reach(herd, ways, creature, kind, snake).items():
                found[cell] = min(found.get(cell, 0), worth * share)
    for cell, worth in found.items():
        worths[cell] = worths.get(cell, 0) + worth


def _reach(
    herd: Herd, ways: Ways, creature: Creature, kind: Any, snake: Snake
) -> dict[Cell, float]:
    """The share of its harm for each cell, from where it is to where it could soon be."""
    # Timers come before snakes, so a creature that is due at the same instant moves first.
    arrives, leaves = snake.due_ms, snake.due_ms + snake.interval_ms
    beat, at_ms = herd.beat_ms(kind), creature.due_ms
    onward = [each for each in ways.exits(kind, creature.cell) if each[0] is creature.going]
    stays = not onward and kind.moves == "still"
    shares = {creature.cell: 1.0} if at_ms > arrives or stays else {}
    ring: list[tuple[Direction, Cell]] = onward
    horizon, sure = arrives + WARNING_MOVES * snake.interval_ms, True
    for _ in range(_MOST_STEPS):
        if at_ms > horizon or (creature.ends_ms is not None and creature.ends_ms <= at_ms):
            break
        sure = sure and len(ring) == 1
        for _, cell in ring if at_ms + beat > arrives else ():
            share = 1 if sure and at_ms <= leaves else MAYBE * min(1, beat / max(at_ms - leaves, 1))
            shares[cell] = max(shares.get(cell, 0), share)
        if at_ms + beat > (leaves if len(ring) > _WIDEST else horizon):
            break
        following = (each for way, cell in ring for each in ways.choices(kind, cell, way))
        ring, at_ms = list(dict.fromkeys(following)), at_ms + beat
    return shares
