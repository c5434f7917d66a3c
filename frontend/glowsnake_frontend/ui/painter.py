"""Draws into areas, in the theme's colours and at the player's text size. Lengths are in units."""

import math

from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, Point
from glowsnake_frontend.render.overlay.layer import LEFT, MIDDLE, RIGHT, Layer
from glowsnake_frontend.text.language import now
from glowsnake_frontend.text.scripts import runs_leftward
from glowsnake_frontend.ui.layouts import CENTRE, Area


class Painter:
    def __init__(self, frame: Frame, shown: float = 1, layer: Layer | None = None) -> None:
        """`shown` is the opacity of all that it draws. The usual layer is `frame.front`."""
        self.frame, self.shown = frame, shown
        self._layer, self._unit = layer or frame.front, frame.layout.unit
        theme = frame.animation.scene.theme
        self.ink, self.dim = rgb(theme.text), rgb(theme.dim_text)
        self.accent, self.background = rgb(theme.accent), rgb(theme.background)
        self._roundness = theme.roundness

    def faded(self, opacity: float) -> "Painter":
        return Painter(self.frame, self.shown * opacity, self._layer)

    @property
    def glowing(self) -> "Painter":
        """A painter that draws with glow, underneath everything that has none."""
        return Painter(self.frame, self.shown, self.frame.signs)

    def soft(self, strength: float) -> Color:
        """A colour of text, from the dim one at 0 to the bright one at 1."""
        return mix(self.dim, self.ink, strength)

    def area(self, box: Box) -> Area:
        """The area of a box in pixels, such as the board."""
        return Area.of(box, self._unit)

    @property
    def window(self) -> Area:
        """Without the strip that notices have taken."""
        return self.area((0, 0, *self.frame.layout.size)).trim(bottom=self.frame.notice_room)

    def centred(self, room: Area, height: float) -> Area:
        """Centred as if there were no notices, and moved up only as far as they need."""
        whole = room.trim(bottom=-self.frame.notice_room)
        return whole.place(height=min(height, room.height)).within(room)

    @property
    def board(self) -> Area:
        return self.area(self.frame.layout.board)

    @property
    def footer(self) -> Area:
        """The HUD's last line."""
        layout = self.frame.layout
        return self.area((layout.hud_left, layout.footer, layout.hud_width, 0)).inset(0, -14)

    def measure(self, text: str, size: float, *, bold: bool = False, spacing: float = 0) -> float:
        unit = self._unit
        return self._layer.measure(text, size * unit, bold=bold, spacing=spacing * unit) / unit

    def wrap(self, text: str, size: float, width: float, *, most: int) -> tuple[str, ...]:
        return self._layer.wrap(text, size * self._unit, self._room(width), most=most)

    def _room(self, width: float) -> int:
        """A width in pixels, rounded so that a text fits the width that `measure` gave for it."""
        return math.floor(width * self._unit + 0.01)

    def text(
        self,
        area: Area,
        text: str,
        size: float,
        color: Color | None = None,
        *,
        align: float = LEFT,
        bold: bool = False,
        spacing: float = 0,
        gap: float = 0,
    ) -> Area:
        """Write one line, cut short if need be. Returns what is left beside it, after `gap`."""
        unit = self._unit
        pixels = self._layer.text(
            text,
            (area.left + area.width * align) * unit,
            area.middle[1] * unit,
            size * unit,
            color or self.ink,
            self.shown,
            align=align,
            bold=bold,
            spacing=spacing * unit,
            room=self._room(area.width),
        )
        taken = pixels / unit + gap
        return area.trim(right=taken) if align == RIGHT else area.trim(left=taken)

    def paragraph(
        self,
        area: Area,
        text: str,
        size: float,
        color: Color | None = None,
        *,
        pitch: float,
        align: float = LEFT,
        y: float = CENTRE,
    ) -> Area:
        """Wrap a text to as many lines of height `pitch` as fit. Returns what is left below."""
        lines = self.wrap(text, size, area.width, most=max(int(area.height / pitch + 0.01), 1))
        if align == LEFT and len(lines) > 1 and runs_leftward(now(text)):
            align = RIGHT
        parts = area.column(*[pitch] * len(lines), align=y)
        for line, part in zip(lines, parts, strict=True):
            self.text(part, line, size, color, align=align)
        return area.trim(top=parts[-1].bottom - area.top)

    def icon(self, area: Area, key: str | None, size: float, color: Color) -> None:
        """Draw an icon in the middle of the area."""
        (x, y), unit = area.middle, self._unit
        self._layer.icon(key, x * unit, y * unit, size * unit, color, self.shown)

    def picture(self, area: Area, key: str) -> None:
        """Fit a picture into the area, in its own colours and at its full resolution."""
        self._layer.picture(key, *area.box, self.shown)

    def box(
        self,
        area: Area,
        color: Color,
        opacity: float = 1,
        *,
        radius: float = 0,
        outline: float = 0,
        fill: float = 1,
    ) -> None:
        """Draw a box with the theme's corners."""
        self._shape(area, color, opacity, radius * self._roundness, outline, fill)

    def pill(
        self, area: Area, color: Color, opacity: float = 1, *, outline: float = 0, fill: float = 1
    ) -> None:
        """A box with round ends in any theme: a bar, a knob or a dot."""
        self._shape(area, color, opacity, min(area.width, area.height) / 2, outline, fill)

    def _shape(
        self, area: Area, color: Color, opacity: float, radius: float, outline: float, fill: float
    ) -> None:
        radius, outline = radius * self._unit, outline * self._unit
        opacity *= self.shown
        self._layer.box(*area.box, color, opacity, radius=radius, outline=outline, fill=fill)

    def ring(self, area: Area, width: float, color: Color, opacity: float = 1) -> None:
        """Draw the largest ring that fits the area."""
        (x, y), unit, radius = area.middle, self._unit, min(area.width, area.height) / 2
        opacity *= self.shown
        self._layer.ring(x * unit, y * unit, radius * unit, width * unit, color, opacity)

    def line(self, start: Point, end: Point, width: float, color: Color) -> None:
        """A stroke of a chart. It is always opaque, so that its joints do not show."""
        (x, y), (to_x, to_y), unit = start, end, self._unit
        self._layer.line((x * unit, y * unit), (to_x * unit, to_y * unit), width * unit, color)

    def ground(self, area: Area, *, radius: float = 12) -> None:
        """Draw the dark background of a button or a panel."""
        under = self.glowing
        under.box(area, self.background, 0.85, radius=radius)
        under.box(area, self.dim, 0.3, radius=radius, outline=1, fill=0.1)

    def heading(self, area: Area, text: str, size: float = 40, color: Color | None = None) -> None:
        """Draw a heading as a neon sign, in smaller letters if it is long."""
        text, spacing = text.upper(), size // 10
        room = area.width - self.measure(text, size, bold=True, spacing=spacing + 1)
        if room < 0:
            letters = self.measure(text, size, bold=True)
            size *= max(1 + room / letters, 0.45)
        color = mix(color or self.accent, self.ink, 0.15)
        self.glowing.text(area, text, size, color, align=MIDDLE, bold=True, spacing=spacing)
