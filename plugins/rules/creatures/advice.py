"""What AIs are told of creatures."""

from typing import Any

from glowsnake import Cell, Direction, Snake

from .acting import Side
from .herd import Creature, Herd, is_friend, square
from .ways import Ways

WARNING_MOVES = 4
"""How many of a snake's moves ahead it is warned."""
UNSURE_SHARE = 0.4
"""The share of its harm given to a cell that a creature may reach.

It is under half, so that AIs do not treat the cell as `deadly`.
"""
_BACK_AND_FRONT: tuple[Side, Side] = ("back", "front")
_MOST_STEPS = 12
_WIDEST = 2
"""If a creature has more possible ways than this, AIs are not warned about its later moves."""


def advise(herd: Herd, snake: Snake, worths: dict[Cell, float]) -> None:
    """A cell has a creature's full worth if a head that goes there next is sure to meet it."""
    ways = Ways(herd)
    judged: dict[str | int, float] = {}
    found: dict[Cell, float] = {}
    for creature in herd:
        kind = herd.kinds[creature.kind]
        if is_friend(creature, snake) or not kind.effects:
            continue
        state = herd.state(creature.serial)
        key = creature.serial if state else kind.id  # with no state, all of a kind are alike
        if key not in judged:
            judged[key] = _worth(herd, creature, snake, "front")
        worth = judged[key]
        if worth > 0:
            for cell in herd.cells(creature):
                found.setdefault(cell, worth)
        elif worth < 0:
            # It is harmless while it is safe, but that does not last.
            most = UNSURE_SHARE if herd.is_safe(creature.serial, snake.due_ms) else 1
            for middle, share in _reach(herd, ways, creature, kind, snake).items():
                for cell in square(kind, middle):
                    found[cell] = min(found.get(cell, 0), worth * min(share, most))
        if "health" in state and worth <= 0:
            _show_weak_side(herd, creature, snake, found)
    for cell, worth in found.items():
        worths[cell] = worths.get(cell, 0) + worth


def _worth(herd: Herd, creature: Creature, snake: Snake, side: Side) -> float:
    with herd.game.focus(herd.about(creature) | {"creature.side": side}):
        return herd.game.worth(herd.kinds[creature.kind].effects, snake)


def is_weak_behind(herd: Herd, creature: Creature) -> bool:
    """Whether the first player would gain by hitting it from behind, but not from the front."""
    snakes = sorted((s for s in herd.game.snakes if s.alive), key=lambda snake: not snake.human)
    if not snakes or "health" not in herd.state(creature.serial) or herd.is_safe(creature.serial):
        return False
    back, front = (_worth(herd, creature, snakes[0], side) for side in _BACK_AND_FRONT)
    return back > 0 >= front and not is_friend(creature, snakes[0])


def _show_weak_side(herd: Herd, creature: Creature, snake: Snake, found: dict[Cell, float]) -> None:
    """Where a hit from behind pays, lure the snake there, and let it strike once it is."""
    if herd.is_safe(creature.serial) or (worth := _worth(herd, creature, snake, "back")) <= 0:
        return
    facing, cells, (width, height) = herd.facing(creature), herd.cells(creature), herd.game.size
    stays = creature.due_ms > snake.due_ms or herd.kinds[creature.kind].moves == "still"
    keeps_its_way = stays and creature.going in (None, facing)
    if snake.head not in cells and (ahead := facing.beyond(snake.head)) in cells and keeps_its_way:
        found[ahead] = worth
    for x, y in (facing.opposite.beyond(cell) for cell in cells):
        if (x, y) != snake.head and 0 <= x < width and 0 <= y < height:
            found.setdefault((x, y), worth)


def _reach(
    herd: Herd, ways: Ways, creature: Creature, kind: Any, snake: Snake
) -> dict[Cell, float]:
    """The share of its harm for each cell, from where it is to where it could soon be."""
    # Timers come before snakes, so a creature that is due at the same instant moves first.
    arrives, leaves = snake.due_ms, snake.due_ms + snake.interval_ms
    beat, at_ms = herd.beat_ms(creature), creature.due_ms
    onward = [each for each in ways.exits(kind, creature.cell) if each[0] is creature.going]
    stays = not onward and (kind.moves == "still" or bool(kind.keeps))
    shares = {creature.cell: 1.0} if at_ms > arrives or stays else {}
    ring: list[tuple[Direction, Cell]] = onward
    horizon, sure = arrives + WARNING_MOVES * snake.interval_ms, True
    for _ in range(_MOST_STEPS):
        if at_ms > horizon or (creature.ends_ms is not None and creature.ends_ms <= at_ms):
            break
        sure = sure and len(ring) == 1
        for _, cell in ring if at_ms + beat > arrives else ():
            share = (
                1
                if sure and at_ms <= leaves
                else UNSURE_SHARE * min(1, beat / max(at_ms - leaves, 1))
            )
            shares[cell] = max(shares.get(cell, 0), share)
        if at_ms + beat > (leaves if len(ring) > _WIDEST else horizon):
            break
        following = (each for way, cell in ring for each in ways.choices(kind, cell, way))
        ring, at_ms = list(dict.fromkeys(following)), at_ms + beat
    return shares
