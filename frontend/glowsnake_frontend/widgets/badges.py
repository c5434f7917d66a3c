"""Achievements as lines of a form: one with its progress, or several that a game has won."""

from collections.abc import Sequence
from typing import Any

from glowsnake_frontend.player.achievements import icon_of
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp, spring
from glowsnake_frontend.render.layer import RIGHT
from glowsnake_frontend.text.language import numeral, tr, tr_content
from glowsnake_frontend.widgets.rows import Pen, Row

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

    def draw(self, pen: Pen) -> None:
        entry, unit, layer, own = self.entry, pen.unit, pen.layer, rgb(self.entry.color)
        color = own if self.won else mix(pen.dim, own, 0.15)
        if self.won:
            layer.box(*pen.box, own, pen.shown * 0.45, radius=9 * unit, outline=unit, fill=0.25)
        pen.icon(icon_of(entry), pen.left + 10 * unit, color, 24)
        x, start = pen.left + 36 * unit, pen.right - _BAR * unit
        ink = mix(own, pen.ink, 0.5) if self.won else mix(pen.dim, pen.ink, 0.7)
        taken = pen.text(self.label, x, ink, 170 * unit, bold=True)
        if self._prize:
            pen.icon("shirt", x + taken + 14 * unit, color, 15)
        x += 196 * unit
        pen.text(self._how, x, mix(pen.dim, pen.ink, 0.4), start - x - 8 * unit, size=14)
        if self.won:
            pen.icon("check", pen.right - 9 * unit, own, 22)
        elif entry.target > 1:
            figures, width = f"{numeral(self.done)} / {numeral(entry.target)}", _BAR * unit
            pen.text(figures, pen.right, pen.dim, width, align=RIGHT, size=13, drop=-6)
            for share, tint, strength in (1, pen.dim, 0.3), (self.done / entry.target, own, 1):
                bar = (start, pen.y + 6 * unit, width * share, 4 * unit)
                layer.box(*bar, tint, pen.shown * strength * bool(share), radius=2 * unit)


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

    def draw(self, pen: Pen) -> None:
        (left, top, width, height), unit = pen.box, pen.unit
        pitch = (width + 6 * unit) / len(self.entries)
        for number, entry in enumerate(self.entries):
            age, x = max(self._age - _FIRST - number * _BETWEEN, 0), left + number * pitch
            lit, box = clamp(age * 5), (x, top, pitch - 6 * unit, height)
            color, opacity = mix(pen.dim, rgb(entry.color), lit), pen.shown * (0.3 + 0.7 * lit)
            pen.layer.box(*box, color, opacity, radius=9 * unit, outline=unit, fill=0.2 * lit)
            pen.icon(icon_of(entry), x + 22 * unit, color, 22 + 14 * lit * (1 - spring(age)))
            x, room = x + 42 * unit, pitch - 52 * unit
            pen.text(tr("Achievement").upper(), x, color, room, size=10, drop=-9, bold=True)
            name = tr_content(entry.name)
            pen.text(name, x, mix(color, pen.ink, 0.5), room, size=14, drop=6, bold=True)


def won_rows(entries: Sequence[Any], *, calm: bool) -> list[Row]:
    starts = range(0, len(entries), WonRow.MOST)
    return [WonRow(entries[start : start + WonRow.MOST], calm=calm) for start in starts]
