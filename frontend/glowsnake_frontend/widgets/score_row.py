"""A line of a ranking: its place, a name, and a score that counts up along a bar."""

from collections.abc import Callable

from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import numeral
from glowsnake_frontend.widgets.rows import Pen, Row

MEDALS = ((1.0, 0.8, 0.25), (0.8, 0.86, 0.96), (0.93, 0.56, 0.33))
_COUNTING_S = 0.9


def medal(place: int) -> Color | None:
    return MEDALS[place - 1] if place <= len(MEDALS) else None


class ScoreRow(Row):
    grounded = True

    def __init__(self, place: int, name: str, score: int, best: int, *, note: str = "") -> None:
        super().__init__(name, value=note)
        self.place = place
        self.score = score
        self._share = clamp(score / max(best, 1))
        self._age = 0.0
        self.watch: Callable[[], None] | None = None
        """Opens its replay, if it has one."""

    def on_key(self, key: str) -> bool:
        if not (self.watch and key in ("enter", "space")):
            return False
        self.watch()
        return True

    def update(self, seconds: float) -> None:
        self._age += seconds
        self.settled = self._age > _COUNTING_S

    def draw(self, pen: Pen) -> None:
        (left, top, width, height), unit = pen.box, pen.unit
        color, counted = self.color or pen.accent, ease_out(self._age / _COUNTING_S)
        bar = (left, top, width * counted * self._share, height)
        pen.layer.box(*bar, color, pen.shown * 0.16, radius=9 * unit)
        pen.layer.box(*pen.box, color, pen.shown * 0.4, radius=9 * unit, outline=unit, fill=0)
        x = left + 28 * unit
        if self.icon:
            pen.icon(self.icon, x, color, 22)
        else:
            pen.text(str(self.place), x, color, 48 * unit, align=MIDDLE, bold=True)
        score = numeral(round(self.score * counted))
        taken = pen.text(score, pen.right, color, width / 2, align=RIGHT, size=22, bold=True)
        end = pen.right - max(taken, 90 * unit) - 16 * unit
        if self.watch:
            pen.icon("circle-play", end - 8 * unit, color if pen.focused else pen.dim)
            end -= 30 * unit
        end -= pen.text(self.note, end, pen.dim, width / 3, align=RIGHT, size=14) + 16 * unit
        pen.text(self.label, x + 28 * unit, pen.ink, end - x - 28 * unit, bold=True)
