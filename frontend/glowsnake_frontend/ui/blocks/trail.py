"""A campaign's map: its missions along a winding trail, on which a snake has come so far."""

import math
from dataclasses import dataclass
from itertools import groupby, pairwise

from glowsnake_frontend.player.campaigns import Mission, Progress
from glowsnake_frontend.render.colors import WHITE, Color, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.blocks.stars import GOLD, draw_star
from glowsnake_frontend.ui.layouts import REST, START, Area, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.scroll import Scroll

COLUMNS, ROWS = 6, 4
_BAND, _GAP = 138, 8
HEIGHT = length_of(ROWS, _BAND, _GAP)
_RADIUS, _MARGIN, _WAVE = 23, 66, 8
_BEADS, _BEADS_IN_A_BEND = 9, 18


@dataclass(frozen=True, slots=True)
class Stop:
    mission: Mission
    row: int
    column: int


class Trail:
    def __init__(self, progress: Progress, grown_from: int) -> None:
        """The snake glides on from the mission at the index `grown_from`."""
        self.progress = progress
        self.stops: list[Stop] = []
        row = 0
        for _, missions in groupby(progress.missions, key=lambda each: each.chapter):
            for place, mission in enumerate(missions):
                row += bool(self.stops) and not place % COLUMNS
                column = COLUMNS - 1 - place % COLUMNS if row % 2 else place % COLUMNS
                self.stops.append(Stop(mission, row, column))
        self.boxes: dict[int, Box] = {}
        """Where each mission that is in sight was last drawn, by index."""
        self.scroll = Scroll(gap=_GAP)
        self.scroll.fit([_BAND] * (row + 1), HEIGHT)
        self._end = max(n for n, each in enumerate(progress.missions) if each.open)
        self._grown = float(min(grown_from, self._end))
        self._begun, self._age = False, 0.0
        self._lit = [0.0] * len(self.stops)
        self._bands: dict[int, Area] = {}
        """Where each row that is in sight is being drawn."""

    def color_of(self, mission: Mission, frame: Frame) -> Color:
        chapter = self.progress.campaign.chapters[mission.chapter]
        return rgb(chapter.color or frame.animation.scene.theme.accent)

    def beside(self, index: int, dx: int, dy: int) -> int:
        """Where an arrow key leads. Past the end of a row, it follows the trail round the bend."""
        here = self.stops[index]
        if dx:
            step = -dx if here.row % 2 else dx
            return int(clamp(index + step, 0, len(self.stops) - 1))
        others = [n for n, stop in enumerate(self.stops) if stop.row == here.row + dy]
        return min(others, key=lambda n: abs(self.stops[n].column - here.column), default=index)

    def update(self, seconds: float, focus: int, *, calm: bool) -> None:
        self.scroll.reveal(self.stops[focus].row)
        self.scroll.update(seconds, calm=calm or not self._begun)
        self._begun = True
        self._grown = (
            self._end
            if calm
            else min(approach(self._grown, self._end + 0.5, 4, seconds), self._end)
        )
        self._lit = [approach(lit, n == focus, 18, seconds) for n, lit in enumerate(self._lit)]
        self._age = 0 if calm else self._age + seconds

    def draw(self, paint: Painter, area: Area) -> None:
        lines = list(
            self.scroll.lines(area.place(height=length_of(self.scroll.count, _BAND, _GAP)))
        )
        self._bands, self.boxes = {row: band for row, band, _ in lines}, {}
        opacities = {row: opacity for row, _, opacity in lines}
        for row, stops in groupby(self.stops, key=lambda stop: stop.row):
            if row in opacities:
                self._draw_band(paint.faded(opacities[row]), self._bands[row], next(stops).mission)
        for index, (start, end) in enumerate(pairwise(self.stops)):
            if opacity := min(opacities.get(start.row, 0), opacities.get(end.row, 0)):
                self._draw_stretch(paint.glowing.faded(opacity), index, start, end)
        for index, stop in enumerate(self.stops):
            if stop.row in opacities:
                self._draw_stop(paint.faded(opacities[stop.row]), index, stop)

    def _place(self, row: int, column: float) -> Area:
        """A point of the trail, as an area with no size."""
        point = self._bands[row].inset(_MARGIN, 0).place(0, 0, x=column / (COLUMNS - 1))
        return point.moved(down=4 + math.cos(column * math.pi) * _WAVE)

    def _draw_band(self, paint: Painter, area: Area, mission: Mission) -> None:
        paint, color = paint.faded(1 if mission.open else 0.55), self.color_of(mission, paint.frame)
        paint.glowing.box(area, color, 0.2, radius=14, outline=1, fill=0.2)
        name = tr_content(self.progress.campaign.chapters[mission.chapter].name).upper()
        title = area.place(area.width / 2, 32, y=START)
        paint.text(title, name, 13, color, align=MIDDLE, bold=True, spacing=3)

    def _along(self, start: Stop, end: Stop, share: float) -> Area:
        column = start.column + (end.column - start.column) * share
        if start.row == end.row:
            return self._place(start.row, column)
        above, below = self._place(start.row, column), self._place(end.row, column)
        swing = (-1 if start.row % 2 else 1) * math.sin(share * math.pi) * 54
        return above.toward(below, (1 - math.cos(share * math.pi)) / 2).moved(swing)

    def _draw_stretch(self, paint: Painter, index: int, start: Stop, end: Stop) -> None:
        colors = [self.color_of(each.mission, paint.frame) for each in (start, end)]
        ends = [self._place(each.row, each.column).middle for each in (start, end)]
        skipped = abs(start.column - end.column) * _BEADS
        count = _BEADS if start.row == end.row else _BEADS_IN_A_BEND + skipped
        for bead in range(1, count):
            share = bead / count
            point = self._along(start, end, share)
            if min(math.dist(point.middle, each) for each in ends) < _RADIUS + 2:
                continue
            grown = clamp((self._grown - index - share) * count + 1)
            pulse = max(math.sin((index + share) * 1.5 - self._age * 2.5), 0) ** 6
            color = mix(paint.dim, mix(mix(colors[0], colors[1], share), WHITE, pulse * 0.4), grown)
            radius = 2 + (5 + 1.5 * pulse) * grown
            paint.pill(point.inset(-radius), color, 0.45 + 0.55 * grown, outline=1.6, fill=0.3)

    def _draw_stop(self, paint: Painter, index: int, stop: Stop) -> None:
        mission, lit, glowing = stop.mission, self._lit[index], paint.glowing
        point = self._place(stop.row, stop.column)
        self.boxes[index] = point.around(76, 82).moved(down=7).box
        arrived = ease_out((self._grown - index) * 4 + 1.2) if mission.open else 0
        color = mix(paint.dim, self.color_of(mission, paint.frame), arrived)
        disc, strength = point.inset(-_RADIUS - 3 * lit), 0.55 + 0.45 * arrived
        glowing.pill(disc, paint.background)
        # The mission to play next is the snake's head, and so is solid.
        head = arrived if not mission.stars else 0
        glowing.pill(disc, color, strength, outline=2, fill=0.14 + 0.86 * head)
        glowing.ring(disc.inset(-6), 2, paint.ink, lit)
        icon = (mission.goal and mission.goal.icon) or "flag"
        ink = paint.background if head > 0.5 else color
        paint.faded(strength).icon(disc, icon if mission.open else "lock", 23, ink)
        number = disc.above(2).moved(-disc.width - 1)
        paint.text(number, str(mission.number), 12, paint.dim, align=RIGHT, bold=True)
        count = mission.star_count if mission.open else 0
        for star, spot in enumerate(
            point.around(16 * count, 16).moved(down=41).row(*[REST] * count)
        ):
            won = star in mission.stars
            draw_star(glowing, spot, 15, GOLD if won else paint.dim, won=won)
