"""The row of every tile and food, from which the editor's brush is picked."""

from typing import Any

from glowsnake import Catalog
from glowsnake_frontend.editor.edits import is_linked
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.render.layer import Layer
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame

_PITCH = 40


def draw_swatch(
    layer: Layer, content: Any, x: float, y: float, size: float, opacity: float = 1.0
) -> None:
    """A tile or a food, much as the board shows it."""
    color, solid = rgb(content.color), getattr(content, "stands", None)
    boxed = solid is not None and (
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
    def __init__(self, catalog: Catalog) -> None:
        self.entries: list[Any] = []
        self.boxes: dict[int, Box] = {}
        """By index in `entries`. A scroll arrow has the index of an entry that is out of sight."""
        self._place = self._first = 0
        self._glide = 0.0
        self._pointed_at: int | None = None
        self.fill(catalog)

    @property
    def brush(self) -> Any:
        """The selected tile or food. None if the mods have neither."""
        return self.entries[self._place] if self.entries else None

    @property
    def pointed_at(self) -> Any:
        return None if self._pointed_at is None else self.entries[self._pointed_at]

    def fill(self, catalog: Catalog) -> None:
        """List walls, then other tiles, then foods. The brush is kept if it still exists."""
        brush = self.brush
        tiles = sorted(catalog.content("tile").values(), key=lambda t: (not t.solid, bool(t.icon)))
        self.entries = [*tiles, *catalog.content("food").values()]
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

    def draw(self, frame: Frame, y: float, shown: float) -> None:
        layout, unit, theme = frame.layout, frame.layout.unit, frame.stage.scene.theme
        pitch, count = _PITCH * unit, len(self.entries)
        fitting = min(max(int((layout.size[0] - 24 * unit) / pitch) - 2, 1), count)
        first = clamp(self._first, self._place - fitting + 1, self._place)
        self._first = int(clamp(first, 0, count - fitting))
        left, top = (layout.size[0] - fitting * pitch) / 2, y - pitch / 2
        dim, radius = rgb(theme.dim_text), 9 * unit * theme.roundness
        frame.front.box(left, top, fitting * pitch, pitch, dim, shown * 0.1, radius=radius)
        self.boxes = {}
        for slot in range(fitting):
            place, x = self._first + slot, left + (slot + 0.5) * pitch
            self.boxes[place] = (x - pitch / 2, top, pitch, pitch)
            size = (29 if place == self._pointed_at else 24) * unit
            draw_swatch(frame.front, self.entries[place], x, y, size, shown)
        arrows = (
            (-1, "chevron-left", self._first > 0, max(self._first - fitting, 0)),
            (
                fitting,
                "chevron-right",
                self._first + fitting < count,
                min(self._first + 2 * fitting, count) - 1,
            ),
        )
        for slot, icon, more, place in arrows:
            if more:
                self.boxes[place] = (left + slot * pitch, top, pitch, pitch)
                frame.front.icon(
                    icon, left + (slot + 0.5) * pitch, y, 22 * unit, rgb(theme.text), shown
                )
        if count:
            x = left + clamp(self._glide - self._first, 0, fitting - 1) * pitch
            accent = rgb(theme.accent)
            frame.signs.box(
                x, top, pitch, pitch, accent, shown, radius=radius, outline=2 * unit, fill=0.08
            )
