"""Running a creature's effects. They get no creature as an argument, so it is put in focus."""

from typing import Any, Literal

from glowsnake import Direction, Item, Snake

from .herd import Creature, Herd

Side = Literal["front", "flank", "back"]


def side_hit(facing: Direction, coming: Direction) -> Side:
    """Where a creature is hit by something that moves this way."""
    return "back" if coming is facing else "front" if coming is facing.opposite else "flank"


def run(
    herd: Herd,
    creature: Creature,
    effects: Any,
    snake: Snake | None,
    more: dict[str, Any],
    source: Item | None = None,
) -> None:
    """Effects with a place act at the source, or else at the snake's head."""
    with herd.game.focus(herd.about(creature) | more):
        herd.game.apply(effects, snake, source)


def run_at(
    herd: Herd,
    creature: Creature,
    effects: Any,
    snake: Snake | None,
    more: dict[str, Any] | None = None,
) -> None:
    """Effects with a place act at the creature."""
    if effects:
        with herd.game.focus(herd.about(creature) | (more or {}), creature.cell):
            herd.game.apply(effects, snake)


def in_focus(herd: Herd, who: str = "creature") -> Creature | None:
    """The creature whose effects are running, or the one that it has `met`. It may have gone."""
    focused = herd.game.focused
    if not (serial := focused.get(f"{who}.serial")):
        return None
    if creature := herd.get(serial):
        return creature
    kind, seat = focused[f"{who}.id"], focused[f"{who}.owner"]
    if kind not in herd.kinds:  # an edit has taken it away while an `after` was waiting
        return None
    cell = focused[f"{who}.x"], focused[f"{who}.y"]
    owner = herd.game.snakes[seat] if seat >= 0 else None
    return Creature(serial, kind, cell, None, None, 0, 0, owner, cell, kind)
