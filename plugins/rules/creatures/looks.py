"""Creatures as marks, which reach guests like any others."""

from glowsnake import Canvas, Direction

from .herd import Herd

_ANGLES = {Direction.UP: 0, Direction.RIGHT: 0.25, Direction.DOWN: 0.5, Direction.LEFT: 0.75}
_WARNING_MS = 2000
"""For this long before a creature turns back, its old look shows through more and more."""


def draw_herd(herd: Herd, canvas: Canvas) -> None:
    now = herd.game.now_ms
    for creature in herd:
        kind, (x, y) = herd.kinds[creature.kind], creature.cell
        since, due, came, going = creature.since_ms, creature.due_ms, creature.came, creature.going
        # It glides from the side of its cell to the middle, and on to another side.
        middle = (since + due) // 2 if came else max(since, due - herd.beat_ms(creature) // 2)
        at: tuple[float, float] = (x, y)
        if came and now < middle:
            way, glide = came, ((x - came.dx / 2, y - came.dy / 2), since, middle)
        else:
            way, glide = going or came or Direction.UP, (at, middle, due)
            at = (x + going.dx / 2, y + going.dy / 2) if going else at
        looks = [(kind, 1.0)]
        if creature.turns_back_ms is not None and creature.turns_back_ms - since < _WARNING_MS:
            left = max(creature.turns_back_ms - since, 0) / _WARNING_MS
            looks = [(kind, left), (herd.kinds[creature.born_as], 1 - left)]
        for look, opacity in looks:
            canvas.mark(
                at,
                look.icon,
                color=look.color or creature.owner,
                size=look.size,
                opacity=opacity,
                angle=_ANGLES[way] if look.turns else 0,
                glide=glide,
            )
