"""The trail block: stops along a winding path, on which a snake has come so far."""

import math
from collections.abc import Callable, Sequence

from glowsnake.blocks import Action, Block, Stop, Stretch, Trail
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.colors import WHITE, Color, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.blocks.stars import GOLD, draw_star
from glowsnake_frontend.ui.blocks.trail_layout import Band, Place, laid_out
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, START, Area, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.scroll import Scroll

_BAND, _GAP = 138, 8
FULL_HEIGHT = length_of(4, _BAND, _GAP)
"""That of a trail which has a page to itself."""
ARROW = 16
"""The room above and below, for the arrows that say that there is more."""
_BANDS_AMONG_OTHER_BLOCKS = 2
_RADIUS, _MARGIN, _WAVE = 23, 66, 8
_BOSS_RADIUS, _LANE = 32, 112
_BETWEEN_BEADS, _MORE_BEADS_IN_A_BEND = 13, 6


def _color_of(stretch: Stretch, paint: Painter) -> Color:
    return rgb(stretch.color) if stretch.color else paint.accent


def _height_of(band: Band) -> float:
    """Two bands of two lanes fill a page."""
    return _BAND + (band.lanes - 1) * (_BAND + _GAP)


def _radius_of(stop: Stop) -> float:
    return _BOSS_RADIUS if stop.style == "boss" else _RADIUS


class TrailRow(Row):
    """One tall row, which scrolls by itself. The block must have a stop."""

    bare = True

    def __init__(
        self, block: Trail, press: Callable[[Action | None], object], *, calm: bool
    ) -> None:
        super().__init__("")
        self._rows, self._places = laid_out(block)
        self._press, self._calm = press, calm
        self.stops = [place.stop for place in self._places]
        self.boxes: dict[int, Box] = {}
        """Where each stop that is in sight was last drawn, by index."""
        bands = min(sum(each.lanes for each in self._rows), _BANDS_AMONG_OTHER_BLOCKS)
        self.height = length_of(bands, _BAND, _GAP) + 2 * ARROW
        self.scroll = Scroll(gap=_GAP)
        on_the_path = (n for n, s in enumerate(self.stops) if s.enabled and s.style != "extra")
        self._end = max(on_the_path, default=0)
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
        return (
            _color_of(self._places[self.focus].band.stretch, paint)
            if self.stop.enabled
            else paint.dim
        )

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
        row, onward = here.band.row, -dx if here.band.row % 2 else dx

        def gap(place: Place) -> tuple[float, ...]:
            """How far it is the way of the key, and then how far aside."""
            rows = place.band.row - row
            if dx:
                lanes = abs(place.lane - here.lane)
                ahead = (place.step - here.step) * onward if not rows else place.step * onward
                return (rows * onward, ahead + (lanes if not rows else 0) * (ahead > 0), lanes)
            down = math.ceil((place.lane - here.lane) * dy) if not rows else place.lane * dy
            aside = abs(place.across - here.across)
            return (rows * dy, down, aside) if not rows else (rows * dy, aside + down / 2)

        ahead = [n for n, place in enumerate(places) if gap(place)[:2] > (0, 0)]
        return min(ahead, key=lambda n: gap(places[n]), default=self.focus)

    def update(self, seconds: float) -> None:
        self._age, self._seconds = self._age + seconds, self._seconds + seconds
        growing = approach(self._grown, self._end + 0.5, 4, seconds)
        self._grown = self._end if self._calm else min(growing, self._end)
        lit = self.focus if self.focused else None
        self._lit = [approach(each, n == lit, 18, seconds) for n, each in enumerate(self._lit)]
        self.settled = self._calm and self._age > self._moved_at + 1

    def draw(self, paint: Painter, area: Area) -> None:
        scroll, area = self.scroll, area.inset(0, ARROW)
        heights = [_height_of(each) for each in self._rows]
        scroll.fit(heights, area.height)
        scroll.reveal(self._places[self.focus].band.row)
        scroll.update(self._seconds, calm=self._calm or not self._bands)
        self._seconds = 0.0
        lines = list(scroll.lines(area.place(height=sum(heights) + _GAP * (len(heights) - 1))))
        self._bands, self.boxes = {row: band for row, band, _ in lines}, {}
        opacities = {row: opacity for row, _, opacity in lines}
        for row, opacity in opacities.items():
            self._draw_band(paint.faded(opacity), self._rows[row])
        shown = [(n, each) for n, each in enumerate(self._places) if each.band.row in opacities]
        for index, place in shown:
            for start in self._paths_to(place):
                opacity = opacities.get(self._places[start].band.row, 0)
                if opacity := min(opacity, opacities[place.band.row]):
                    self._draw_path(paint.glowing.faded(opacity), start, index)
        for index, place in shown:
            self._draw_stop(paint.faded(opacities[place.band.row]), index, place)
        if scroll.first:
            paint.icon(area.above(ARROW), "chevron-up", 18, paint.dim)
        if scroll.end < scroll.count:
            paint.icon(area.below(ARROW), "chevron-down", 18, paint.dim)

    def _paths_to(self, place: Place) -> list[int]:
        """From the band above only one is drawn, since they share one bend."""
        rows = {each: place.band.row - self._places[each].band.row for each in place.after}
        from_above = [each for each, gap in rows.items() if gap == 1]
        from_above.sort(key=lambda each: not any(self.stops[each].marks))
        return [each for each, gap in rows.items() if not gap] + from_above[:1]

    def _point(self, band: Band, across: float, lane: float) -> Area:
        """A point of the trail, as an area with no size."""
        point = self._bands[band.row].inset(_MARGIN, 0).place(0, 0, x=across)
        wave = math.cos(across * (band.columns - 1) * math.pi) * _WAVE
        return point.moved(down=4 + wave + (lane - (band.lanes - 1) / 2) * _LANE)

    def _draw_band(self, paint: Painter, band: Band) -> None:
        is_open = any(each.stop.enabled for each in self._places if each.band is band)
        paint, color = paint.faded(1 if is_open else 0.55), _color_of(band.stretch, paint)
        area = self._bands[band.row]
        paint.glowing.box(area, color, 0.2, radius=14, outline=1, fill=0.2)
        name = tr_content(band.stretch.name).upper()
        title = area.place(area.width / 2, 32, y=START)
        paint.text(title, name, 13, color, align=MIDDLE, bold=True, spacing=3)

    def _along(self, start: Place, end: Place, share: float) -> Area:
        across = start.across + (end.across - start.across) * share
        eased = (1 - math.cos(share * math.pi)) / 2
        if start.band is end.band:
            return self._point(start.band, across, start.lane + (end.lane - start.lane) * eased)
        above = self._point(start.band, across, start.lane)
        swing = (-1 if start.band.row % 2 else 1) * math.sin(share * math.pi) ** 0.5 * 54
        return above.toward(self._point(end.band, across, end.lane), eased).moved(swing)

    def _draw_path(self, paint: Painter, source: int, index: int) -> None:
        start, end = self._places[source], self._places[index]
        colors = [_color_of(each.band.stretch, paint) for each in (start, end)]
        ends = [self._point(each.band, each.across, each.lane).middle for each in (start, end)]
        count = max(round(math.dist(*ends) / _BETWEEN_BEADS), 2)
        if start.band is not end.band:
            count += _MORE_BEADS_IN_A_BEND
        is_walked = end.stop.enabled and (any(start.stop.marks) or not start.stop.marks)
        age = 0 if self._calm else self._age
        for bead in range(1, count):
            share = bead / count
            point = self._along(start, end, share)
            gaps = zip(ends, (start.stop, end.stop), strict=True)
            if any(math.dist(point.middle, at) < _radius_of(stop) + 2 for at, stop in gaps):
                continue
            grown = clamp((self._grown - index + 1 - share) * count + 1) if is_walked else 0
            pulse = max(math.sin((start.step + share) * 1.5 - age * 2.5), 0) ** 6
            color = mix(paint.dim, mix(mix(colors[0], colors[1], share), WHITE, pulse * 0.4), grown)
            radius = 2 + (4 + 1.5 * pulse) * grown
            paint.pill(point.inset(-radius), color, 0.45 + 0.55 * grown, outline=1.6, fill=0.3)

    def _draw_stop(self, paint: Painter, index: int, place: Place) -> None:
        stop, lit, glowing = place.stop, self._lit[index], paint.glowing
        point, radius = self._point(place.band, place.across, place.lane), _radius_of(stop)
        self.boxes[index] = point.around(76, 82).moved(down=7).box
        reached = min(index, self._end)
        arrived = ease_out((self._grown - reached) * 4 + 1.2) if stop.enabled else 0
        own = GOLD if stop.style == "extra" else _color_of(place.band.stretch, paint)
        color = mix(paint.dim, own, arrived if stop.style == "usual" else max(arrived, 0.6))
        disc, strength = point.inset(-radius - 3 * lit), 0.55 + 0.45 * arrived
        glowing.pill(disc, paint.background)
        # The stop that is still to be done is the snake's head, and so is solid.
        undone = not any(stop.marks) if stop.marks else index == self._end
        head = arrived if undone else 0
        glowing.pill(disc, color, strength, outline=2, fill=0.14 + 0.86 * head)
        glowing.ring(disc.inset(-6), 2, paint.ink, lit)
        if stop.style == "boss":
            glowing.ring(disc.inset(5), 1.5, paint.background if head > 0.5 else color, strength)
        locked = {"usual": "lock", "boss": "skull", "extra": "star"}[stop.style]
        icon = stop.icon or "flag"
        ink = paint.background if head > 0.5 else color
        paint.faded(strength).icon(disc, icon if stop.enabled else locked, radius, ink)
        number, align = disc.above(2).moved(-disc.width - 1), RIGHT
        if place.band.lanes > 1:  # paths between the lanes pass its shoulders
            number, align = disc.above(14).moved(down=-6), MIDDLE
        paint.text(number, str(index + 1), 12, paint.dim, align=align, bold=True)
        marks = stop.marks if stop.enabled else ()
        spots = point.around(16 * len(marks), 16).moved(down=radius + 18).row(*[REST] * len(marks))
        for won, spot in zip(marks, spots, strict=True):
            draw_star(glowing, spot, 15, GOLD if won else paint.dim, won=won)
