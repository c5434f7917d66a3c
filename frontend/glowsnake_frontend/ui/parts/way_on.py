"""A tile that leads to another screen, and says what is there."""

from collections.abc import Callable
from dataclasses import dataclass

from glowsnake_frontend.render.colors import Color, mix
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter


@dataclass(slots=True, eq=False)
class WayOn:
    name: str
    line: str
    run: Callable[[], object]
    icon: str | None = None
    box: Box = (0, 0, 0, 0)
    """Where it was last drawn."""

    def draw(self, paint: Painter, area: Area, color: Color, focus: float) -> None:
        """`focus` goes from 0 to 1 as the tile gains it."""
        self.box, edge = area.box, mix(mix(paint.dim, color, 0.3), color, focus)
        opacity, outline = 0.4 + 0.6 * focus, 1 + 1.5 * focus
        paint.glowing.box(area, edge, opacity, radius=12, outline=outline, fill=0.04)
        head, words = area.inset(16, 10).column(30, REST, gap=4)
        name, arrow = head.row(REST, 20)
        if self.icon:
            icon, name = name.row(22, REST, gap=10)
            paint.glowing.icon(icon, self.icon, 22, color)
        ink = mix(color, paint.ink, 0.1 + 0.3 * focus)
        paint.text(name, self.name.upper(), 18, ink, bold=True, spacing=1)
        paint.icon(arrow, "chevron-right", 20, edge)
        paint.paragraph(words, self.line, 14, paint.soft(0.55), pitch=19, y=START)
