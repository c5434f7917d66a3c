"""Draws the lines that mods add to a network game's result."""

from collections.abc import Sequence

from glowsnake import SceneLine
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.panel_lines import LinePainter
from glowsnake_frontend.render.overlay.slots import PAGE_S
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter

_WIDTH, _TALLEST, _PADDING = 376, 170, 12
_ENLARGED = 1.2

_Column = list[tuple[SceneLine, float]]


class ResultLines:
    """One or two columns. Any more take turns."""

    def __init__(self, frame: Frame, lines: Sequence[SceneLine]) -> None:
        self._frame, self._unit = frame, frame.layout.unit
        animation, growth = frame.animation, frame.animation.accessibility.text_size
        self._painter = LinePainter(frame.front, animation.scene, self._unit * _ENLARGED, growth)
        width, tallest = (_WIDTH - 2 * _PADDING) * self._unit, _TALLEST * self._unit
        self._columns: list[_Column] = []
        for line in lines:
            height = self._painter.height(line, width, tallest, wraps=True)
            if not self._columns or _height_of(self._columns[-1]) + height > tallest:
                self._columns.append([])
            self._columns[-1].append((line, height))

    @property
    def height(self) -> float:
        """In units."""
        heights = (_height_of(column) / self._unit + 2 * _PADDING for column in self._columns)
        return max(heights, default=0)

    def draw(self, area: Area, age: float) -> None:
        pages = [self._columns[start : start + 2] for start in range(0, len(self._columns), 2)]
        if not pages:
            return
        paint, page = Painter(self._frame), pages[int(age / PAGE_S) % len(pages)]
        for column, cell in zip(page, area.row(*[_WIDTH] * len(page), gap=8), strict=True):
            paint.glowing.box(cell, paint.background, 0.85, radius=9)
            paint.box(cell, paint.accent, 0.3, radius=9, outline=1, fill=0.1)
            left, top, width, room = cell.inset(_PADDING).box
            for line, height in column:
                if height <= room + 1:
                    self._painter.draw(line, (left, top, width, height), paint.accent)
                top, room = top + height, room - height


def _height_of(column: _Column) -> float:
    return sum(height for _, height in column)
