"""Achievements as lines of a form: one with its progress, or several that a game has won."""

from collections.abc import Sequence
from typing import Any

from glowsnake_frontend.player.achievements import icon_of
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp, spring
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.text.language import numeral, tr, tr_content
from glowsnake_frontend.ui.bars import draw_bar
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_BAR = 120
_SURE_TO_FIT = 60  # letters
_FIRST, _BETWEEN = 0.8, 0.2


class AchievementRow(Row):
    def __init__(self, entry: Any, done: int, prize: str) -> None:
        super().__init__(tr_content(entry.name))
        self.entry, self.done, self._prize = entry, done, prize
        self.won = done == entry.target
        self._how = tr_content(entry.description)
        if prize:
            self.hint = tr("It unlocks the skin {skin}.", skin=prize)
        elif len(self._how) > _SURE_TO_FIT:
            self.hint = self._how

    def draw(self, paint: Painter, area: Area) -> None:
        entry, own = self.entry, rgb(self.entry.color)
        color = own if self.won else mix(paint.dim, own, 0.15)
        if self.won:
            paint.box(area, own, 0.45, radius=9, outline=1, fill=0.25)
        icon, name, how, progress = area.trim(left=10, right=16).row(32, 188, REST, _BAR, gap=8)
        paint.icon(icon, icon_of(entry), 24, color)
        ink = mix(own, paint.ink, 0.5) if self.won else paint.soft(0.7)
        after = paint.text(name.trim(right=18), self.label, 16, ink, bold=True, gap=14)
        if self._prize:
            paint.icon(after.place(0, x=START), "shirt", 15, color)
        paint.text(how, self._how, 14, paint.soft(0.4))
        if self.won:
            paint.icon(progress.place(18, x=END), "check", 22, own)
        elif entry.target > 1:
            count, bar = progress.column(16, 12)
            figures = f"{numeral(self.done)} / {numeral(entry.target)}"
            paint.text(count, figures, 13, paint.dim, align=RIGHT)
            draw_bar(paint, bar, self.done / entry.target, own)


class WonRow(Row):
    focusable = False
    grounded = True
    MOST = 3

    def __init__(self, entries: Sequence[Any], *, calm: bool) -> None:
        super().__init__(tr("Achievements"))
        self.entries = entries
        self._rest = _FIRST + _BETWEEN * len(entries) + 1
        self._age = self._rest if calm else 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds
        self.settled = self._age >= self._rest

    def draw(self, paint: Painter, area: Area) -> None:
        cells = area.row(*[REST] * len(self.entries), gap=6)
        for number, (entry, cell) in enumerate(zip(self.entries, cells, strict=True)):
            age = max(self._age - _FIRST - number * _BETWEEN, 0)
            lit = clamp(age * 5)
            color = mix(paint.dim, rgb(entry.color), lit)
            paint.box(cell, color, 0.3 + 0.7 * lit, radius=9, outline=1, fill=0.2 * lit)
            icon, words = cell.trim(right=4).row(42, REST)
            paint.icon(icon, icon_of(entry), 22 + 14 * lit * (1 - spring(age)), color)
            kind, name = words.column(12, 18)
            paint.text(kind, tr("Achievement").upper(), 10, color, bold=True)
            paint.text(name, tr_content(entry.name), 14, mix(color, paint.ink, 0.5), bold=True)


def won_rows(entries: Sequence[Any], *, calm: bool) -> list[Row]:
    starts = range(0, len(entries), WonRow.MOST)
    return [WonRow(entries[start : start + WonRow.MOST], calm=calm) for start in starts]
