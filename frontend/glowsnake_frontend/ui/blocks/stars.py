"""Badges in the styles `stars`, a line each, and `large_stars`, which pop up in turn."""

import math
from collections.abc import Callable, Sequence

from glowsnake.blocks import Badge
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out, spring
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import REST, START, Area, Share
from glowsnake_frontend.ui.painter import Painter

GOLD = rgb("#ffcc40")
_FIRST, _BETWEEN = 0.35, 0.35  # seconds
_LARGE, _MOST_ACROSS = 112, 5


class StarRow(Row):
    focusable = False
    height = 30

    def __init__(self, badge: Badge) -> None:
        super().__init__(tr_content(badge.name))
        self.won, self._tint = badge.won, _color_of(badge)

    def draw(self, paint: Painter, area: Area) -> None:
        icon, words = area.inset(PAD, 0).row(20, REST, gap=10)
        draw_star(paint.glowing, icon, 20, self._tint if self.won else paint.dim, won=self.won)
        paint.text(words, self.label, 15, paint.soft(1 if self.won else 0.5))


class LargeStarsRow(Row):
    """A star that is `new` pops up, solid. One that was won before is a faint outline."""

    focusable = False
    height = 248

    def __init__(self, badges: Sequence[Badge], cue: Callable[[str], None]) -> None:
        super().__init__("")
        self.badges, self._cue = badges, cue
        self._new = [number for number, badge in enumerate(badges) if badge.new]
        self._age, self._popped = 0.0, 0

    def update(self, seconds: float) -> None:
        self._age += seconds
        self.settled = self._age > _FIRST + _BETWEEN * len(self._new) + 1
        if self._popped < len(self._new) and self._age > _FIRST + _BETWEEN * self._popped:
            self._popped += 1
            self._cue("record" if self._popped == len(self.badges) else "press")

    def draw(self, paint: Painter, area: Area) -> None:
        cells = area.row(*[Share(most=230)] * len(self.badges))
        for number, (badge, cell) in enumerate(zip(self.badges, cells, strict=True)):
            caption, picture, words = cell.inset(8, 0).column(20, _LARGE, 46, gap=12)
            age, glowing, color = 0.0, paint.glowing, _color_of(badge)
            draw_star(glowing.faded(0.5), picture, _LARGE, paint.dim, won=False)
            if badge.new:
                age = max(self._age - _FIRST - _BETWEEN * self._new.index(number), 0)
                _draw_popping(glowing, picture, color, age)
            elif badge.won:
                draw_star(glowing.faded(0.45), picture, _LARGE, color, won=False)
            ink = mix(paint.dim, color, 0.5)
            paint.text(caption, tr_content(badge.caption), 13, ink, align=MIDDLE)
            name, ink = tr_content(badge.name), paint.soft(clamp(age * 8))
            paint.paragraph(words, name, 18, ink, pitch=23, align=MIDDLE, y=START)


def large_star_rows(badges: Sequence[Badge], cue: Callable[[str], None]) -> list[Row]:
    firsts = range(0, len(badges), _MOST_ACROSS)
    return [LargeStarsRow(badges[first : first + _MOST_ACROSS], cue) for first in firsts]


def _color_of(badge: Badge) -> Color:
    return rgb(badge.color) if badge.color else GOLD


def _draw_popping(paint: Painter, area: Area, color: Color, age: float) -> None:
    calm = paint.frame.animation.accessibility.reduced_motion
    size = _LARGE * (1 if calm else spring(age))
    draw_star(paint.faded(clamp(age * 8)), area, size, color, won=True)
    if age and not calm:
        across = _LARGE * (0.8 + 1.2 * ease_out(age * 1.6))
        paint.ring(area.around(across, across), 2, color, clamp(1 - age * 1.6))


def draw_star(paint: Painter, area: Area, size: float, color: Color, *, won: bool) -> None:
    """A star that is won is solid, so that it differs by more than its colour."""
    paint.icon(area, "star", size, color)
    if won:
        for share in 0.86, 0.72, 0.58:
            paint.icon(area, "star", size * share, color)
        for point in range(5):
            dx, dy = math.sin(point * math.tau / 5) * size, -math.cos(point * math.tau / 5) * size
            for reach, across in (0.23, 0.16), (0.31, 0.12):
                dot = area.around(size * across, size * across)
                paint.pill(dot.moved(dx * reach, dy * reach), color)
        paint.pill(area.around(size * 0.42, size * 0.42).moved(down=size * 0.01), color)
