"""A tile that leads to another screen, and says what is there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake_frontend.render.colors import Color, mix
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.text.language import joined, now, numeral
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_MOST_NAMED = 10


@dataclass(slots=True, eq=False)
class WayOn:
    name: str
    contents: Sequence[str]
    """What is there. Those that do not fit are only counted."""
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
        line = self._line(paint, words.width)
        paint.paragraph(words, line, 14, paint.soft(0.55), pitch=19, y=START)

    def _line(self, paint: Painter, width: float) -> str:
        for count in range(min(len(self.contents), _MOST_NAMED), 0, -1):
            named, rest = self.contents[:count], len(self.contents) - count
            line = joined(", ", [*named, "+" + numeral(rest)] if rest else named)
            if not paint.wrap(now(line), 14, width, most=2)[-1].endswith("…"):
                break
        return line
