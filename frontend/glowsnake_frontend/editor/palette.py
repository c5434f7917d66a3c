"""The row of every tile and food, from which the editor's brush is picked."""

from collections.abc import Sequence
from typing import Any

from glowsnake.internal import Tile
from glowsnake_frontend.editor.edits import is_linked, stands
from glowsnake_frontend.render.colors import AMBER, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import Layer
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

PALETTE_STEPS = {"pageup": -1, "comma": -1, "pagedown": 1, "period": 1}
_PITCH = 40


def draw_help(paint: Painter, area: Area, entry: Any, warning: str, words: str) -> None:
    """The line under a palette. It begins with the name of an entry, if there is one."""
    parts = [(warning, AMBER, True), (words, paint.soft(0.3), False)]
    if entry:
        parts.insert(0, (tr_content(entry.name), mix(rgb(entry.color), paint.ink, 0.4), True))
    parts = [part for part in parts if part[0]]
    gap = 22
    width = sum(paint.measure(text, 13, bold=bold) + gap for text, _, bold in parts) - gap
    rest = area.place(width)
    for text, color, bold in parts:
        rest = paint.text(rest, text, 13, color, bold=bold, gap=gap)


def draw_swatch(
    layer: Layer, content: Any, x: float, y: float, size: float, opacity: float = 1.0
) -> None:
    """A tile or a food, much as the board shows it."""
    color, solid = rgb(content.color), stands(content)
    boxed = isinstance(content, Tile) and (
        content.shape != "icon" if content.shape else solid or not is_linked(content)
    )
    if boxed:
        box, line = (
            (x - size / 2, y - size / 2, size, size),
            max(size * (0.07 if solid else 0.04), 1),
        )
        layer.box(*box, color, opacity, radius=size / 5, outline=line, fill=0.3 if solid else 0.08)
    if content.icon or not boxed:
        icon = content.icon[0] if content.icon else None
        layer.icon(icon, x, y, size * (0.66 if boxed else 1), color, opacity)


class Palette:
    def __init__(self, entries: Sequence[Any]) -> None:
        self.entries: list[Any] = []
        self.boxes: dict[int, Box] = {}
        """Where each entry was drawn, by index.

        A scroll arrow has the index of an entry that is out of sight.
        """
        self._place = self._first = 0
        self._glide = 0.0
        self._pointed_at: int | None = None
        self.fill(entries)

    @property
    def brush(self) -> Any:
        """The selected tile or food. None if the mods have neither."""
        return self.entries[self._place] if self.entries else None

    @property
    def pointed_at(self) -> Any:
        return None if self._pointed_at is None else self.entries[self._pointed_at]

    def fill(self, entries: Sequence[Any]) -> None:
        """The brush is kept if it is among them."""
        brush, self.entries = self.brush, list(entries)
        self._place = next((n for n, e in enumerate(self.entries) if brush and e.id == brush.id), 0)
        self.boxes, self._pointed_at = {}, None

    def step(self, steps: int) -> None:
        self._place, self._pointed_at = (self._place + steps) % max(len(self.entries), 1), None

    def on_mouse(self, x: float, y: float, *, click: bool) -> bool:
        """Returns whether the mouse is over the palette."""
        self._pointed_at = next((n for n, box in self.boxes.items() if inside(box, x, y)), None)
        if click and self._pointed_at is not None:
            self._place = self._pointed_at
        return self._pointed_at is not None

    def update(self, seconds: float, *, calm: bool) -> None:
        self._glide = self._place if calm else approach(self._glide, self._place, 24, seconds)

    def draw(self, paint: Painter, area: Area) -> None:
        count = len(self.entries)
        fitting = min(max(int(area.width / _PITCH) - 2, 1), count)
        first = clamp(self._first, self._place - fitting + 1, self._place)
        self._first = first = int(clamp(first, 0, count - fitting))
        before, strip, after = area.row(_PITCH, fitting * _PITCH, _PITCH)
        paint.box(strip, paint.dim, 0.1, radius=9)
        slots, self.boxes = strip.row(*[REST] * fitting), {}
        for place, slot in enumerate(slots, first):
            self.boxes[place], size = slot.box, 29 if place == self._pointed_at else 24
            x, y, _, _ = slot.place(0, 0).box
            draw_swatch(paint.frame.front, self.entries[place], x, y, size * slot.unit, paint.shown)
        if first > 0:
            self.boxes[max(first - fitting, 0)] = before.box
            paint.icon(before, "chevron-left", 22, paint.ink)
        if first + fitting < count:
            self.boxes[min(first + 2 * fitting, count) - 1] = after.box
            paint.icon(after, "chevron-right", 22, paint.ink)
        if slots:
            brush = slots[0].toward(slots[-1], clamp((self._glide - first) / max(fitting - 1, 1)))
            paint.glowing.box(brush, paint.accent, radius=9, outline=2, fill=0.08)
