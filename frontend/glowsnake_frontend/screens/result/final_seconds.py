"""The result screen's side panel: the last seconds in slow motion, over a chart of the scores."""

from itertools import pairwise

from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Point
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.screens.history import History
from glowsnake_frontend.screens.result.standings import standings
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.text.wording import minutes
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.miniature import Miniature

_PACE = 0.7
_HOLD_S = 1.2
_SHOWINGS = 2
_CHART = 128


class FinalSeconds:
    def __init__(self, history: History, best: int) -> None:
        self._history, self._best = history, best
        self._miniature = Miniature()
        self._showing_s = (history.last[-1].now_ms - history.last[0].now_ms) / 1000 / _PACE
        self.seconds = (self._showing_s + _HOLD_S) * _SHOWINGS
        """How long the slow motion lasts."""

    def draw(self, frame: Frame, area: Area, age: float) -> None:
        paint = Painter(frame, ease_out(age * 3 - 0.3))
        age = self.seconds if frame.animation.accessibility.reduced_motion else age
        end, chart = area.column(REST, _CHART, gap=8)
        self._draw_end(paint, end, age)
        self._draw_chart(paint, chart, age)

    def caption(self, animation: Animation) -> str:
        """What killed a player, unless they have played on for longer than is shown."""
        last = self._history.last
        lives_on = any(snake.human and snake.body for snake in last[-1].snakes)
        is_long_past = lives_on and animation.died_at_ms < last[0].now_ms
        return "" if is_long_past else animation.death_message

    def _draw_end(self, paint: Painter, area: Area, age: float) -> None:
        frame, last = paint.frame, self._history.last
        note, picture = _draw_panel(paint, area, tr("The last seconds"))
        paint.text(note, self.caption(frame.animation), 14, align=RIGHT)
        at = self._showing_s if age >= self.seconds else age % (self._showing_s + _HOLD_S)
        # In the very last scene the dead have left the board, so it rests on the one before.
        ms = min(at * 1000 * _PACE, last[max(len(last) - 2, 0)].now_ms - last[0].now_ms)
        scene = self._history.at(ms)
        self._miniature.draw(frame, scene, picture.box, frame.animation.frame_color, paint.shown)

    def _draw_chart(self, paint: Painter, area: Area, age: float) -> None:
        note, body = _draw_panel(paint, area, tr("Scores"))
        plot, samples = body.inset(2, 3), self._history.samples
        start, end = samples[0][0], samples[-1][0]
        scores = [score for _, each in samples for score in each]
        low, high = min(*scores, 0), max(*scores, 1)
        high = max(high, self._best) if self._best < high * 2 else high

        def down(score: int) -> float:
            return (high - score) / (high - low)

        def point(ms: int, score: int) -> Point:
            return plot.place(0, 0, x=(ms - start) / max(end - start, 1), y=down(score)).middle

        best = tr("best {score}", score=self._best) + "  ·  " if self._best else ""
        paint.text(note, best + minutes(end / 1000), 13, paint.dim, align=RIGHT)
        glowing = paint.glowing
        for level in (0, self._best) if 0 < self._best <= high else (0,):
            glowing.box(plot.place(height=1, y=down(level)), paint.dim, 0.5)
        count = round(len(samples) * clamp(age * 1.2 - 0.4)) if paint.shown > 0.9 else 0
        for snake in [side.first for side in reversed(standings(paint.frame.animation.scene))]:
            seat = snake.seat
            line = [point(ms, each[seat]) for ms, each in samples[:count] if seat < len(each)]
            for one, other in pairwise(line):
                glowing.line(one, other, 2.5 if snake.human else 1.5, rgb(snake.color))


def _draw_panel(paint: Painter, area: Area, title: str) -> tuple[Area, Area]:
    """Returns the room beside its title, and the room below."""
    paint.ground(area)
    top, body = area.trim(left=14, right=14, bottom=12).column(34, REST)
    label = top.place(top.width * 0.48, x=START)
    spare = paint.text(label, title.upper(), 12, paint.accent, bold=True, spacing=1.5)
    return top.trim(left=label.width - spare.width + 10), body
