"""The trail block: stops along a winding path, on which a snake has come so far."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from glowsnake.blocks import Action, Block, Stop, Stretch, Trail
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.colors import WHITE, Color, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.blocks.stars import GOLD, draw_star
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, START, Area, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.scroll import Scroll

_COLUMNS = 6
_BAND, _GAP = 138, 8
FULL_HEIGHT = length_of(4, _BAND, _GAP)
"""That of a trail which has a page to itself."""
ARROW = 16
"""The room above and below, for the arrows that say that there is more."""
_BANDS_AMONG_OTHER_BLOCKS = 2
_RADIUS, _MARGIN, _WAVE = 23, 66, 8
_BEADS, _BEADS_IN_A_BEND = 9, 18


@dataclass(frozen=True, slots=True)
class _Place:
    stop: Stop
    stretch: Stretch
    row: int
    column: int

    def color(self, paint: Painter) -> Color:
        return rgb(self.stretch.color) if self.stretch.color else paint.accent


def _laid_out(block: Trail) -> list[_Place]:
    """Each stretch begins a row, and every other row runs from right to left."""
    places: list[_Place] = []
    row = -1
    for stretch in block.stretches:
        for number, stop in enumerate(stretch.stops):
            along = number % _COLUMNS
            row += not along
            places.append(_Place(stop, stretch, row, _COLUMNS - 1 - along if row % 2 else along))
    return places


class TrailRow(Row):
    """One tall row, which scrolls by itself. The block must have a stop."""

    bare = True

    def __init__(
        self, block: Trail, press: Callable[[Action | None], object], *, calm: bool
    ) -> None:
        super().__init__("")
        self._places, self._press, self._calm = _laid_out(block), press, calm
        self.stops = [place.stop for place in self._places]
        self.boxes: dict[int, Box] = {}
        """Where each stop that is in sight was last drawn, by index."""
        self._count = self._places[-1].row + 1
        bands = min(self._count, _BANDS_AMONG_OTHER_BLOCKS)
        self.height = length_of(bands, _BAND, _GAP) + 2 * ARROW
        self.scroll = Scroll(gap=_GAP)
        self._end = max((n for n, stop in enumerate(self.stops) if stop.enabled), default=0)
        self._grown = float(min(block.grown_from, self._end))
        self._age = self._seconds = self._moved_at = 0.0
        self._lit = [0.0] * len(self.stops)
        self._bands: dict[int, Area] = {}
        """Where each row that is in sight is being drawn."""
        self.focus = 0
        self.move_focus(block.focus)

    @property
    def stop(self) -> Stop:
        return self.stops[self.focus]

    @property
    def details(self) -> Sequence[Block | str]:
        return self.stop.details

    @property
    def focus_box(self) -> Box:
        """None, since the stop in focus has a ring."""
        return (0, 0, 0, 0)

    def color_in_focus(self, paint: Painter) -> Color:
        return self._places[self.focus].color(paint) if self.stop.enabled else paint.dim

    def move_focus(self, index: int) -> bool:
        """Returns whether it has moved."""
        before = self.focus
        self.focus = int(clamp(index, 0, len(self.stops) - 1))
        self.hint = tr_content(self.stop.name)
        self._moved_at = self._age
        return self.focus != before

    def take_over(self, other: Row) -> None:
        if isinstance(other, TrailRow):
            self.move_focus(other.focus)
            self._grown = min(other._grown, self._end)

    def on_key(self, key: str) -> bool:
        """A locked stop sends the focus to the end of the path."""
        if key in ("enter", "space"):
            if not self.stop.enabled:
                return self.move_focus(self._end)
            self._press(self.stop.action)
            return True
        direction = direction_of(key)
        return bool(direction and self.move_focus(self._beside(direction.dx, direction.dy)))

    def on_point(self, x: float, y: float) -> bool:
        under = [index for index, box in self.boxes.items() if inside(box, x, y)]
        if under:
            self.move_focus(under[0])
        return bool(under)

    def _beside(self, dx: int, dy: int) -> int:
        """Where an arrow key leads. Past the end of a row, it follows the trail round the bend."""
        here, places = self._places[self.focus], self._places
        if dx:
            return self.focus + (-dx if here.row % 2 else dx)
        others = [n for n, place in enumerate(places) if place.row == here.row + dy]
        return min(others, key=lambda n: abs(places[n].column - here.column), default=self.focus)

    def update(self, seconds: float) -> None:
        self._age, self._seconds = self._age + seconds, self._seconds + seconds
        growing = approach(self._grown, self._end + 0.5, 4, seconds)
        self._grown = self._end if self._calm else min(growing, self._end)
        lit = self.focus if self.focused else None
        self._lit = [approach(each, n == lit, 18, seconds) for n, each in enumerate(self._lit)]
        self.settled = self._calm and self._age > self._moved_at + 1

    def draw(self, paint: Painter, area: Area) -> None:
        scroll, area = self.scroll, area.inset(0, ARROW)
        scroll.fit([_BAND] * self._count, area.height)
        scroll.reveal(self._places[self.focus].row)
        scroll.update(self._seconds, calm=self._calm or not self._bands)
        self._seconds = 0.0
        lines = list(scroll.lines(area.place(height=length_of(self._count, _BAND, _GAP))))
        self._bands, self.boxes = {row: band for row, band, _ in lines}, {}
        opacities = {row: opacity for row, _, opacity in lines}
        for row, places in groupby(self._places, key=lambda place: place.row):
            if row in opacities:
                self._draw_band(paint.faded(opacities[row]), self._bands[row], next(places))
        for index, (start, end) in enumerate(pairwise(self._places)):
            if opacity := min(opacities.get(start.row, 0), opacities.get(end.row, 0)):
                self._draw_path(paint.glowing.faded(opacity), index, start, end)
        for index, place in enumerate(self._places):
            if place.row in opacities:
                self._draw_stop(paint.faded(opacities[place.row]), index, place)
        if scroll.first:
            paint.icon(area.above(ARROW), "chevron-up", 18, paint.dim)
        if scroll.end < scroll.count:
            paint.icon(area.below(ARROW), "chevron-down", 18, paint.dim)

    def _point(self, row: int, column: float) -> Area:
        """A point of the trail, as an area with no size."""
        point = self._bands[row].inset(_MARGIN, 0).place(0, 0, x=column / (_COLUMNS - 1))
        return point.moved(down=4 + math.cos(column * math.pi) * _WAVE)

    def _draw_band(self, paint: Painter, area: Area, first: _Place) -> None:
        paint, color = paint.faded(1 if first.stop.enabled else 0.55), first.color(paint)
        paint.glowing.box(area, color, 0.2, radius=14, outline=1, fill=0.2)
        name = tr_content(first.stretch.name).upper()
        title = area.place(area.width / 2, 32, y=START)
        paint.text(title, name, 13, color, align=MIDDLE, bold=True, spacing=3)

    def _along(self, start: _Place, end: _Place, share: float) -> Area:
        column = start.column + (end.column - start.column) * share
        if start.row == end.row:
            return self._point(start.row, column)
        above, below = self._point(start.row, column), self._point(end.row, column)
        swing = (-1 if start.row % 2 else 1) * math.sin(share * math.pi) * 54
        return above.toward(below, (1 - math.cos(share * math.pi)) / 2).moved(swing)

    def _draw_path(self, paint: Painter, index: int, start: _Place, end: _Place) -> None:
        colors = [each.color(paint) for each in (start, end)]
        ends = [self._point(each.row, each.column).middle for each in (start, end)]
        skipped = abs(start.column - end.column) * _BEADS
        count = _BEADS if start.row == end.row else _BEADS_IN_A_BEND + skipped
        age = 0 if self._calm else self._age
        for bead in range(1, count):
            share = bead / count
            point = self._along(start, end, share)
            if min(math.dist(point.middle, each) for each in ends) < _RADIUS + 2:
                continue
            grown = clamp((self._grown - index - share) * count + 1)
            pulse = max(math.sin((index + share) * 1.5 - age * 2.5), 0) ** 6
            color = mix(paint.dim, mix(mix(colors[0], colors[1], share), WHITE, pulse * 0.4), grown)
            radius = 2 + (5 + 1.5 * pulse) * grown
            paint.pill(point.inset(-radius), color, 0.45 + 0.55 * grown, outline=1.6, fill=0.3)

    def _draw_stop(self, paint: Painter, index: int, place: _Place) -> None:
        stop, lit, glowing = place.stop, self._lit[index], paint.glowing
        point = self._point(place.row, place.column)
        self.boxes[index] = point.around(76, 82).moved(down=7).box
        arrived = ease_out((self._grown - index) * 4 + 1.2) if stop.enabled else 0
        color = mix(paint.dim, place.color(paint), arrived)
        disc, strength = point.inset(-_RADIUS - 3 * lit), 0.55 + 0.45 * arrived
        glowing.pill(disc, paint.background)
        # The stop that is still to be done is the snake's head, and so is solid.
        undone = not any(stop.marks) if stop.marks else index == self._end
        head = arrived if undone else 0
        glowing.pill(disc, color, strength, outline=2, fill=0.14 + 0.86 * head)
        glowing.ring(disc.inset(-6), 2, paint.ink, lit)
        icon = stop.icon or "flag"
        ink = paint.background if head > 0.5 else color
        paint.faded(strength).icon(disc, icon if stop.enabled else "lock", 23, ink)
        number = disc.above(2).moved(-disc.width - 1)
        paint.text(number, str(index + 1), 12, paint.dim, align=RIGHT, bold=True)
        marks = stop.marks if stop.enabled else ()
        spots = point.around(16 * len(marks), 16).moved(down=41).row(*[REST] * len(marks))
        for won, spot in zip(marks, spots, strict=True):
            draw_star(glowing, spot, 15, GOLD if won else paint.dim, won=won)
