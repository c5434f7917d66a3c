"""The chart block: lines or bars, over a scale of round numbers."""

import math
from collections.abc import Sequence
from itertools import pairwise

from glowsnake.blocks import Chart
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import numeral, tr_content
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import END, REST, Area
from glowsnake_frontend.ui.painter import Painter

_GROWS_S = 0.7
_MOST_DOTS, _MOST_MARKS = 40, 400
_OTHER_COLORS = ("#e69f00", "#cc79a7", "#f0e442", "#009e73", "#d55e00", "#ffffff", "#0072b2")
"""After the accent. The colour-blind can tell them apart."""


def scale_of(low: float, high: float) -> list[float]:
    """A few round numbers that take in both of these, and 0."""
    low, high = min(low, 0), max(high, 0)
    if high - low < 0.004:  # figures have three decimals
        high = 1
    power = 10 ** math.floor(math.log10((high - low) / 4))
    step = next(power * each for each in (1, 2, 5, 10) if power * each * 4 >= high - low)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _thinned(values: Sequence[float], every: int) -> list[float]:
    """One value for each run of so many: that furthest from the mean, so that peaks stay."""
    mean = sum(values) / max(len(values), 1)
    runs = (values[first : first + every] for first in range(0, len(values), every))
    return [max(run, key=lambda value: abs(value - mean)) for run in runs]


class ChartRow(Row):
    focusable = False
    grounded = True
    height = 206

    def __init__(self, block: Chart) -> None:
        super().__init__(tr_content(block.title).upper())
        values = [value for series in block.series for value in series.values]
        self._block, self._scale = block, scale_of(min(values, default=0), max(values, default=0))
        longest = max((len(series.values) for series in block.series), default=0)
        every = math.ceil(longest * len(block.series) / _MOST_MARKS) or 1
        self._values = [_thinned(series.values, every) for series in block.series]
        self._count = math.ceil(longest / every)
        self._labels = [tr_content(each) for each in block.labels[:longest:every]]
        self._age = 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds
        self.settled = self._age > _GROWS_S

    def draw(self, paint: Painter, area: Area) -> None:
        head, body, foot = area.inset(PAD, 4).column(32, REST, 20 if self._labels else 4, gap=6)
        colors = self._colors(paint)
        self._draw_head(paint, head, colors)
        figures = max(paint.measure(numeral(level), 12) for level in self._scale)
        scale, plot = body.row(figures + 1, REST, gap=10)
        for level in self._scale:
            line = plot.place(height=0, y=self._down(level)).inset(0, -0.5)
            paint.glowing.box(line, paint.dim, 0.25 if level else 0.7)
            beside = scale.place(height=0, y=self._down(level))
            paint.text(beside, numeral(level), 12, paint.dim, align=RIGHT)
        slots = plot.row(*[REST] * self._count)
        calm = paint.frame.animation.accessibility.reduced_motion
        grown = 1 if calm else ease_out(self._age / _GROWS_S)
        draw = self._draw_bars if self._block.style == "bars" else self._draw_line
        for number, color in enumerate(colors):
            tops = [self._down(value * grown) for value in self._values[number]]
            draw(paint.glowing, list(zip(slots, tops, strict=False)), number, color)
        self._draw_labels(paint, foot.trim(left=plot.left - foot.left))

    def _down(self, value: float) -> float:
        """How far down the plot a value is, from 0 to 1."""
        return (self._scale[-1] - value) / (self._scale[-1] - self._scale[0])

    def _colors(self, paint: Painter) -> list[Color]:
        usual = (paint.accent, *map(rgb, _OTHER_COLORS))
        return [
            rgb(series.color) if series.color else usual[number % len(usual)]
            for number, series in enumerate(self._block.series)
        ]

    def _draw_head(self, paint: Painter, area: Area, colors: list[Color]) -> None:
        rest = paint.text(area, self.label, 13, paint.accent, bold=True, spacing=1.5, gap=16)
        for series, color in reversed(list(zip(self._block.series, colors, strict=True))):
            if series.name and rest.width > 40:
                name = tr_content(series.name)
                rest = paint.text(rest, name, 13, paint.soft(0.5), align=RIGHT, gap=7)
                paint.glowing.pill(rest.place(8, 8, x=END), color)
                rest = rest.trim(right=22)

    def _draw_line(
        self, paint: Painter, values: list[tuple[Area, float]], _: int, color: Color
    ) -> None:
        points = [slot.place(0, 0, y=down) for slot, down in values]
        if paint.shown > 0.5:  # a line cannot fade
            for one, other in pairwise(points):
                paint.line(one.middle, other.middle, 2.2, color)
        for point in points if len(points) <= _MOST_DOTS else ():
            paint.pill(point.inset(-3.5), color)

    def _draw_bars(
        self, paint: Painter, values: list[tuple[Area, float]], number: int, color: Color
    ) -> None:
        count, zero = len(self._block.series), self._down(0)
        for slot, down in values:
            group = slot.place(min(slot.width * 0.76, 44 * count))
            column = group.place(group.width / count, x=number / max(count - 1, 1))
            above, below = min(down, zero) * slot.height, (1 - max(down, zero)) * slot.height
            if down != zero:
                bar = column.trim(top=above, bottom=below).inset(column.width * 0.06, 0)
                paint.box(bar, color, radius=min(3, bar.height / 2), outline=1.2, fill=0.3)

    def _draw_labels(self, paint: Painter, area: Area) -> None:
        if not self._labels:
            return
        slots = area.row(*[REST] * self._count)
        widest = min(paint.measure(max(self._labels, key=len), 12) + 10, 120)
        every = math.ceil(widest / max(slots[0].width, 0.1))
        for label, slot in list(zip(self._labels, slots, strict=False))[::every]:
            room = slot.around(max(widest, slot.width), slot.height).within(area.inset(-PAD, 0))
            paint.text(room, label, 12, paint.dim, align=MIDDLE)
