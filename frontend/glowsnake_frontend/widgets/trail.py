"""A campaign's map: its missions along a winding trail, on which a snake has come so far."""

import math
from dataclasses import dataclass
from itertools import groupby, pairwise

from glowsnake_frontend.player.campaigns import Mission, Progress
from glowsnake_frontend.render.colors import WHITE, Color, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box, Point
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.widgets.stars import GOLD, draw_star

COLUMNS, ROWS = 6, 4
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
        self.first = 0
        """The top row in sight."""
        self._end = max(n for n, each in enumerate(progress.missions) if each.open)
        self._grown = float(min(grown_from, self._end))
        self._scrolled, self._age = -1.0, 0.0
        self._lit = [0.0] * len(self.stops)
        self._area: Box = (0, 0, 0, 0)
        self._unit = 1.0

    @property
    def rows(self) -> int:
        return self.stops[-1].row + 1

    def color_of(self, mission: Mission, frame: Frame) -> Color:
        chapter = self.progress.campaign.chapters[mission.chapter]
        return rgb(chapter.color or frame.stage.scene.theme.accent)

    def beside(self, index: int, dx: int, dy: int) -> int:
        """Where an arrow key leads. Past the end of a row, it follows the trail round the bend."""
        here = self.stops[index]
        if dx:
            step = -dx if here.row % 2 else dx
            return int(clamp(index + step, 0, len(self.stops) - 1))
        others = [n for n, stop in enumerate(self.stops) if stop.row == here.row + dy]
        return min(others, key=lambda n: abs(self.stops[n].column - here.column), default=index)

    def update(self, seconds: float, focus: int, *, calm: bool) -> None:
        row = self.stops[focus].row
        self.first = int(clamp(self.first, row - ROWS + 1, row))
        jumps = calm or self._scrolled < 0
        self._scrolled = self.first if jumps else approach(self._scrolled, self.first, 14, seconds)
        self._grown = (
            self._end
            if calm
            else min(approach(self._grown, self._end + 0.5, 4, seconds), self._end)
        )
        self._lit = [approach(lit, n == focus, 18, seconds) for n, lit in enumerate(self._lit)]
        self._age = 0 if calm else self._age + seconds

    def draw(self, frame: Frame, area: Box, shown: float) -> None:
        self._area, self._unit, self.boxes = area, frame.layout.unit, {}
        for row, stops in groupby(self.stops, key=lambda stop: stop.row):
            if opacity := shown * self._in_sight(row):
                self._draw_band(frame, row, next(stops).mission, opacity)
        for index, (start, end) in enumerate(pairwise(self.stops)):
            if opacity := shown * min(self._in_sight(start.row), self._in_sight(end.row)):
                self._draw_stretch(frame, index, start, end, opacity)
        for index, stop in enumerate(self.stops):
            if opacity := shown * self._in_sight(stop.row):
                self._draw_stop(frame, index, stop, opacity)

    def _in_sight(self, row: int) -> float:
        at = row - self._scrolled
        return clamp(1 + 4 * min(at, ROWS - 1 - at))

    def _top(self, row: int) -> float:
        spare = max(ROWS - self.rows, 0) / 2
        return self._area[1] + (row - self._scrolled + spare) * self._area[3] / ROWS

    def _place(self, row: int, column: float) -> Point:
        (left, _, width, height), unit = self._area, self._unit
        x = left + _MARGIN * unit + column * (width - 2 * _MARGIN * unit) / (COLUMNS - 1)
        wave = math.cos(column * math.pi) * _WAVE * unit
        return x, self._top(row) + height / ROWS * 0.5 + wave

    def _draw_band(self, frame: Frame, row: int, mission: Mission, shown: float) -> None:
        (left, _, width, height), unit = self._area, self._unit
        theme, color, top = frame.stage.scene.theme, self.color_of(mission, frame), self._top(row)
        shown *= 1 if mission.open else 0.55
        box, radius = (left, top, width, height / ROWS - 8 * unit), 14 * unit * theme.roundness
        frame.signs.box(*box, color, shown * 0.2, radius=radius, outline=unit, fill=0.2)
        name = tr_content(self.progress.campaign.chapters[mission.chapter].name).upper()
        look, x = (top + 16 * unit, 13 * unit, color, shown), left + width / 2
        frame.front.text(name, x, *look, align=MIDDLE, bold=True, spacing=3 * unit, room=width / 2)

    def _along(self, start: Stop, end: Stop, share: float) -> Point:
        column = start.column + (end.column - start.column) * share
        if start.row == end.row:
            return self._place(start.row, column)
        (x, above), (_, below) = self._place(start.row, column), self._place(end.row, column)
        swing = (-1 if start.row % 2 else 1) * math.sin(share * math.pi) * 54 * self._unit
        return x + swing, above + (below - above) * (1 - math.cos(share * math.pi)) / 2

    def _draw_stretch(self, frame: Frame, index: int, start: Stop, end: Stop, shown: float) -> None:
        layer, unit, theme = frame.signs, self._unit, frame.stage.scene.theme
        colors = self.color_of(start.mission, frame), self.color_of(end.mission, frame)
        skipped = abs(start.column - end.column) * _BEADS
        count = _BEADS if start.row == end.row else _BEADS_IN_A_BEND + skipped
        for bead in range(1, count):
            share = bead / count
            x, y = self._along(start, end, share)
            ends = (self._place(each.row, each.column) for each in (start, end))
            if min(math.dist((x, y), each) for each in ends) < (_RADIUS + 2) * unit:
                continue
            grown = clamp((self._grown - index - share) * count + 1)
            pulse = max(math.sin((index + share) * 1.5 - self._age * 2.5), 0) ** 6
            color = mix(rgb(theme.dim_text), mix(mix(*colors, share), WHITE, pulse * 0.4), grown)
            radius = (2 + (5 + 1.5 * pulse) * grown) * unit
            box = (x - radius, y - radius, 2 * radius, 2 * radius)
            opacity = shown * (0.45 + 0.55 * grown)
            layer.box(*box, color, opacity, radius=radius, outline=1.6 * unit, fill=0.3)

    def _draw_stop(self, frame: Frame, index: int, stop: Stop, shown: float) -> None:
        layer, unit, theme = frame.signs, self._unit, frame.stage.scene.theme
        mission, lit, dim = stop.mission, self._lit[index], rgb(theme.dim_text)
        x, y = self._place(stop.row, stop.column)
        self.boxes[index] = (x - 38 * unit, y - 34 * unit, 76 * unit, 82 * unit)
        arrived = ease_out((self._grown - index) * 4 + 1.2) if mission.open else 0
        color, radius = mix(dim, self.color_of(mission, frame), arrived), (_RADIUS + 3 * lit) * unit
        box, strength = (x - radius, y - radius, 2 * radius, 2 * radius), 0.55 + 0.45 * arrived
        layer.box(*box, rgb(theme.background), shown, radius=radius)
        # The mission to play next is the snake's head, and so is solid.
        head = arrived if not mission.stars else 0
        fill = 0.14 + 0.86 * head
        layer.box(*box, color, shown * strength, radius=radius, outline=2 * unit, fill=fill)
        layer.ring(x, y, radius + 6 * unit, 2 * unit, rgb(theme.text), shown * lit)
        icon = (mission.goal and mission.goal.icon) or "flag"
        ink = rgb(theme.background) if head > 0.5 else color
        frame.front.icon(icon if mission.open else "lock", x, y, 23 * unit, ink, shown * strength)
        number = (x - radius - 1 * unit, y - radius - 1 * unit, 12 * unit, dim, shown)
        frame.front.text(str(mission.number), *number, align=RIGHT, bold=True)
        for star in range(mission.star_count if mission.open else 0):
            place = (x + (star - (mission.star_count - 1) / 2) * 16 * unit, y + 41 * unit)
            won = star in mission.stars
            draw_star(layer, *place, 15 * unit, GOLD if won else dim, shown, won=won)
