"""A line of a form with a ruleset's medals, lit as far as a score has reached."""

from glowsnake_frontend.player.records.medals import Medal
from glowsnake_frontend.render.colors import BLACK, mix, rgb
from glowsnake_frontend.render.easing import clamp, spring
from glowsnake_frontend.text.language import numeral, tr, tr_content
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

_FIRST, _BETWEEN = 0.5, 0.25


class MedalRow(Row):
    focusable = False
    grounded = True

    def __init__(self, medals: list[Medal], score: int, *, calm: bool) -> None:
        super().__init__(tr("Medals"))
        self.medals = medals
        self.score = score
        self._rest = _FIRST + _BETWEEN * len(medals) + 1
        self._age = self._rest if calm else 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds
        self.settled = self._age >= self._rest

    def draw(self, paint: Painter, area: Area) -> None:
        cells = area.row(*[REST] * len(self.medals), gap=6)
        for number, (medal, cell) in enumerate(zip(self.medals, cells, strict=True)):
            age = self._age - _FIRST - number * _BETWEEN if self.score >= medal.score else 0
            lit = clamp(age * 5)
            color = mix(mix(paint.dim, BLACK, 0.2), rgb(medal.color), lit)
            paint.box(cell, color, 0.3 + 0.7 * lit, radius=9, outline=1, fill=0.2 * lit)
            icon, words = cell.trim(right=6).row(46, REST)
            paint.icon(icon, "medal", 22 + 14 * lit * (1 - spring(age)), color)
            name, score = words.column(14, 16)
            paint.text(name, tr_content(medal.name).upper(), 12, color, bold=True)
            paint.text(score, numeral(medal.score), 16, color, bold=True)
