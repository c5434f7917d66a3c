"""Creatures as marks, which reach guests like any others."""

from collections.abc import Callable
from functools import partial
from typing import Any

from glowsnake import Canvas, Direction
from glowsnake.blocks import Bar

from .advice import is_weak_behind
from .herd import Creature, Herd

_ANGLES = {Direction.UP: 0, Direction.RIGHT: 0.25, Direction.DOWN: 0.5, Direction.LEFT: 0.75}
_WARNING_MS = 2000
"""For this long before a creature turns back, its old look shows through more and more."""
_FLASH_MS = 250
_WHILE_SAFE = 0.45
"""Its opacity. It does not blink, so it needs no other look for reduced flashing."""
_MOST_TOP_BARS = 4
_WEAK_SPOT = "#7dffb0"
Mark = Callable[..., None]


def draw_herd(herd: Herd, canvas: Canvas) -> None:
    top_bars = []
    for creature in herd:
        kind, state = herd.kinds[creature.kind], herd.state(creature.serial)
        mark, way = _marker(herd, canvas, creature), herd.facing(creature)
        shown = _WHILE_SAFE if state and herd.is_safe(creature.serial) else 1
        color = kind.color or creature.owner
        if kind.light:
            canvas.light(creature.cell, kind.light)
        if kind.covers > 1:
            _draw_body(herd, creature, mark, shown)
        for look, opacity in _looks(herd, creature):
            turn = _ANGLES[way] if look.turns else 0
            ink = look.color or creature.owner
            mark(look.icon, color=ink, size=_size(look), opacity=opacity * shown, angle=turn)
        if "health" not in state:
            continue
        if (age := herd.game.now_ms - state.get("hurt_ms", -_FLASH_MS)) < _FLASH_MS:
            flash = 1 - age / _FLASH_MS
            mark(shape="glow", color="white", size=kind.covers * 2.2, opacity=flash)
        bar, health, most = herd.trait(creature, "bar"), state["health"], state["most"]
        if bar == "top":
            name = herd.game.fill(herd.kinds.get(state["life"], kind).name)
            top_bars.append(Bar(name[:200], health, most, color=kind.color, icon=kind.icon))
        elif bar == "over" and (health < most or kind.covers > 1):
            above, width = (0, -kind.covers / 2 - 0.25), max(kind.covers * 0.8, 1)
            mark(shape="bar", fraction=health / most, color=color, size=width, offset=above)
    _draw_top_bars(herd, canvas, top_bars)


def _draw_top_bars(herd: Herd, canvas: Canvas, bars: list[Bar]) -> None:
    """Once one has died its room is kept, so that the board does not jump as it does."""
    if bars:
        canvas.panel("top", bars[:_MOST_TOP_BARS])
    elif any(herd.kinds[n].bar == "top" for n in herd.store.get("defeated", ()) if n in herd.kinds):
        canvas.panel("top", [Bar("", 0, icon="skull")], shown=False)


def _marker(herd: Herd, canvas: Canvas, creature: Creature) -> Mark:
    """Marks that glide with it: from the side of its cell to the middle, and on to another side."""
    shift = 0.5 if herd.kinds[creature.kind].covers % 2 == 0 else 0
    x, y = creature.cell[0] + shift, creature.cell[1] + shift
    since, due, came, going = creature.since_ms, creature.due_ms, creature.came, creature.going
    middle = (since + due) // 2 if came else max(since, due - herd.beat_ms(creature) // 2)
    if came and going and herd.kinds[creature.kind].moves == "bounce":  # straight across a corner
        start, end = (x - came.dx / 2, y - came.dy / 2), (x + going.dx / 2, y + going.dy / 2)
        return partial(canvas.mark, end, glide=(start, since, due))
    if came and herd.game.now_ms < middle:
        start = (x - came.dx / 2, y - came.dy / 2)
        return partial(canvas.mark, (x, y), glide=(start, since, middle))
    end = (x + going.dx / 2, y + going.dy / 2) if going else (x, y)
    return partial(canvas.mark, end, glide=((x, y), middle, due))


def _looks(herd: Herd, creature: Creature) -> list[tuple[Any, float]]:
    """Kinds whose pictures are shown, each with its opacity."""
    kind, until = herd.kinds[creature.kind], creature.turns_back_ms
    if until is None or until - creature.since_ms >= _WARNING_MS:
        return [(kind, 1.0)]
    left = max(until - creature.since_ms, 0) / _WARNING_MS
    return [(kind, left), (herd.kinds[creature.born_as], 1 - left)]


def _size(kind: Any) -> float:
    is_given = kind.covers == 1 or "size" in kind.model_fields_set
    return float(kind.size if is_given else kind.covers * 0.66)


def _draw_body(herd: Herd, creature: Creature, mark: Mark, opacity: float) -> None:
    """The outline is exactly what can be touched. An arrow shows its front."""
    kind, way = herd.kinds[creature.kind], herd.facing(creature)
    color, edge = kind.color or creature.owner, kind.covers / 2
    mark(shape="glow", color=color, size=kind.covers * 2.1, opacity=0.5 * opacity)
    mark(shape="plate", color=color, size=kind.covers, opacity=opacity)
    is_weak = is_weak_behind(herd, creature)
    if is_weak or creature.going:
        front = (way.dx * (edge + 0.22), way.dy * (edge + 0.22))
        mark("chevron-up", color=color, size=1.2, opacity=opacity, offset=front, angle=_ANGLES[way])
    if is_weak:
        back = (-way.dx * edge, -way.dy * edge)
        mark(shape="glow", color=_WEAK_SPOT, size=2.2, opacity=0.45, offset=back)
        mark("circle-dot", color=_WEAK_SPOT, size=0.8, offset=back)
