"""A line of a ranking: its place, a name, and a score that counts up along a bar."""

from collections.abc import Callable

from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import numeral
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_PODIUM = ((1.0, 0.8, 0.25), (0.8, 0.86, 0.96), (0.93, 0.56, 0.33))
_COUNTING_S = 0.9


def podium_color(place: int) -> Color | None:
    return _PODIUM[place - 1] if place <= len(_PODIUM) else None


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

    def draw(self, paint: Painter, area: Area) -> None:
        color, counted = self.color or paint.accent, ease_out(self._age / _COUNTING_S)
        paint.box(area.place(area.width * counted * self._share, x=START), color, 0.16, radius=9)
        paint.box(area, color, 0.4, radius=9, outline=1, fill=0)
        score = numeral(round(self.score * counted))
        wide = clamp(paint.measure(score, 22, bold=True), 90, area.width / 2)
        place, words, figure = area.trim(right=16).row(56, REST, wide)
        if self.icon:
            paint.icon(place, self.icon, 22, color)
        else:
            paint.text(place, str(self.place), 16, color, align=MIDDLE, bold=True)
        paint.text(figure, score, 22, color, align=RIGHT, bold=True)
        words = words.trim(right=16)
        if self.watch:
            words, button = words.row(REST, 16, gap=14)
            paint.icon(button, "circle-play", 18, color if self.focused else paint.dim)
        name, note = words.row(REST, min(paint.measure(self.note, 14), area.width / 3), gap=16)
        paint.text(note, self.note, 14, paint.dim, align=RIGHT)
        paint.text(name, self.label, 16, bold=True)
