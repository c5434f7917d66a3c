"""The bar block."""

from glowsnake.blocks import Bar
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.text.language import numeral, tr, tr_content
from glowsnake_frontend.ui.bars import draw_bar
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter


class BarRow(Row):
    focusable = False
    grounded = True
    height = 46

    def __init__(self, block: Bar) -> None:
        self.share = clamp(block.value / block.max) if block.max > 0 else 0
        figures = numeral(block.value) + " / " + numeral(block.max)
        if block.max == 1 and block.value % 1:
            figures = tr("{number}%", number=round(block.value * 100))
        super().__init__(tr_content(block.label), value=figures)
        self.icon, self.color = block.icon, rgb(block.color) if block.color else None
        self._filled = 0.0

    def take_over(self, other: Row) -> None:
        if isinstance(other, BarRow):
            self._filled = other._filled

    def update(self, seconds: float) -> None:
        self._filled = approach(self._filled, self.share, 9, seconds)
        self.settled = abs(self._filled - self.share) < 0.002

    def draw(self, paint: Painter, area: Area) -> None:
        area, color = area.inset(PAD, 4), self.color or paint.accent
        if self.icon:
            icon, area = area.row(20, REST, gap=12)
            paint.icon(icon, self.icon, 20, color)
        words, bar = area.column(REST, 12)
        label = paint.text(words, self.note, 14, paint.soft(0.4), align=RIGHT, gap=12)
        paint.text(label, self.label, 16, paint.soft(0.8), bold=True)
        at_rest = self.settled or paint.frame.animation.accessibility.reduced_motion
        draw_bar(paint, bar, self.share if at_rest else self._filled, color, glow=True)
