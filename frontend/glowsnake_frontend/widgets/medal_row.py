"""A line of a form with a ruleset's medals, lit as far as a score has reached."""

from glowsnake_frontend.player.medals import Medal
from glowsnake_frontend.render.colors import BLACK, mix, rgb
from glowsnake_frontend.render.easing import clamp, spring
from glowsnake_frontend.text.language import numeral, tr, tr_content
from glowsnake_frontend.widgets.rows import Pen, Row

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

    def draw(self, pen: Pen) -> None:
        (left, top, width, height), unit = pen.box, pen.unit
        pitch = (width + 6 * unit) / len(self.medals)
        for number, medal in enumerate(self.medals):
            age = self._age - _FIRST - number * _BETWEEN if self.score >= medal.score else 0
            lit, x = clamp(age * 5), left + number * pitch
            color = mix(mix(pen.dim, BLACK, 0.2), rgb(medal.color), lit)
            box, opacity = (x, top, pitch - 6 * unit, height), pen.shown * (0.3 + 0.7 * lit)
            pen.layer.box(*box, color, opacity, radius=9 * unit, outline=unit, fill=0.2 * lit)
            pen.icon("medal", x + 24 * unit, color, 22 + 14 * lit * (1 - spring(age)))
            x, room = x + 46 * unit, pitch - 58 * unit
            pen.text(tr_content(medal.name).upper(), x, color, room, size=12, drop=-8, bold=True)
            pen.text(numeral(medal.score), x, color, room, drop=7, bold=True)
