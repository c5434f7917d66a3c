"""The result screen's side panel: the last seconds in slow motion, over a chart of the scores."""

from itertools import pairwise

from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.layer import RIGHT
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.history import History
from glowsnake_frontend.screens.verdict import standings
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.text.wording import minutes
from glowsnake_frontend.widgets.miniature import Miniature
from glowsnake_frontend.widgets.plates import draw_ground

_PACE = 0.7
_HOLD_S = 1.2
_SHOWINGS = 2
_CHART = 128


class LookBack:
    def __init__(self, history: History, best: int) -> None:
        self._history, self._best = history, best
        self._miniature = Miniature()
        self._showing_s = (history.last[-1].now_ms - history.last[0].now_ms) / 1000 / _PACE
        self.seconds = (self._showing_s + _HOLD_S) * _SHOWINGS
        """How long it moves for."""

    def draw(self, frame: Frame, area: Box, age: float) -> None:
        (left, top, width, height), unit = area, frame.layout.unit
        shown = ease_out(age * 3 - 0.3)
        age = self.seconds if frame.stage.comfort.reduced_motion else age
        upper = height - (_CHART + 8) * unit
        self._draw_end(frame, (left, top, width, upper), age, shown)
        self._draw_chart(frame, (left, top + upper + 8 * unit, width, _CHART * unit), age, shown)

    def _draw_end(self, frame: Frame, area: Box, age: float, shown: float) -> None:
        (left, top, width, height), unit, stage = area, frame.layout.unit, frame.stage
        draw_ground(frame, area, shown)
        taken = _label(frame, tr("The last seconds"), area, shown)
        at = self._showing_s if age >= self.seconds else age % (self._showing_s + _HOLD_S)
        last = self._history.last
        # In the very last scene the dead have left the board, so it rests on the one before.
        ms = min(at * 1000 * _PACE, last[max(len(last) - 2, 0)].now_ms - last[0].now_ms)
        picture = (left + 14 * unit, top + 34 * unit, width - 28 * unit, height - 46 * unit)
        self._miniature.draw(frame, self._history.at(ms), picture, stage.frame_color, shown)
        ink, x, y = rgb(stage.scene.theme.text), left + width - 14 * unit, top + 17 * unit
        room = width - taken - 38 * unit
        frame.front.text(stage.epitaph, x, y, 14 * unit, ink, shown, align=RIGHT, room=room)

    def _draw_chart(self, frame: Frame, area: Box, age: float, shown: float) -> None:
        unit, scene, samples = frame.layout.unit, frame.stage.scene, self._history.samples
        draw_ground(frame, area, shown)
        _label(frame, tr("Scores"), area, shown)
        left, top = area[0] + 16 * unit, area[1] + 38 * unit
        width, height = area[2] - 32 * unit, area[3] - 52 * unit
        start, end, dim = samples[0][0], samples[-1][0], rgb(scene.theme.dim_text)
        scores = [score for _, each in samples for score in each]
        low, high = min(*scores, 0), max(*scores, 1)
        high = max(high, self._best) if self._best < high * 2 else high

        def point(ms: int, score: int) -> tuple[float, float]:
            along, up = (ms - start) / max(end - start, 1), (score - low) / (high - low)
            return left + width * along, top + height * (1 - up)

        note = tr("best {score}", score=self._best) + "  ·  " if self._best else ""
        y, words = area[1] + 17 * unit, note + minutes(end / 1000)
        frame.front.text(words, left + width, y, 13 * unit, dim, shown, align=RIGHT)
        for level in (0, self._best) if 0 < self._best <= high else (0,):
            frame.signs.box(*point(start, level), width, unit, dim, shown * 0.5)
        drawn = samples[: round(len(samples) * clamp(age * 1.2 - 0.4))] if shown > 0.9 else []
        for snake in [side.first for side in reversed(standings(scene))]:
            line = [point(ms, each[snake.seat]) for ms, each in drawn if snake.seat < len(each)]
            for one, other in pairwise(line):
                frame.signs.line(one, other, (2.5 if snake.human else 1.5) * unit, rgb(snake.color))


def _label(frame: Frame, text: str, area: Box, shown: float) -> float:
    unit, color = frame.layout.unit, rgb(frame.stage.scene.theme.accent)
    x, y = area[0] + 14 * unit, area[1] + 17 * unit
    return frame.front.text(
        text.upper(),
        x,
        y,
        12 * unit,
        color,
        shown,
        bold=True,
        spacing=1.5 * unit,
        room=area[2] * 0.45,
    )
