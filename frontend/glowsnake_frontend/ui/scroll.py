"""A column that may be longer than its room. It scrolls by whole lines, of any heights."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.ui.layouts import Area

_SLACK = 0.5  # in units, so that a line which just fits is not lost to rounding
_SHORTEST_THUMB = 20


class Scroll:
    """Call `fit` when the lines or the room may have changed, and `update` in each frame."""

    def __init__(self, *, gap: float = 0, speed: float = 14) -> None:
        self.first = 0
        """The line that is at the top, or on its way there."""
        self._gap, self._speed = gap, speed
        self._heights: Sequence[float] = ()
        self._tops = [0.0]
        """The top of each line, followed by the bottom of the last."""
        self._room = self._offset = 0.0

    def fit(self, heights: Sequence[float], room: float) -> None:
        """Set the lines and the room. A line higher than the room gets the room's height."""
        if (heights, room) != (self._heights, self._room):
            self._heights, self._room = heights, room
            self._tops = [0.0, *accumulate(min(height, room) + self._gap for height in heights)]
            self.go_to(self.first)

    @property
    def count(self) -> int:
        return len(self._heights)

    @property
    def end(self) -> int:
        """The first line that is out of sight below, or else `count`."""
        return bisect_right(self._tops, self._tops[self.first] + self._reach) - 1

    @property
    def needed(self) -> bool:
        return self.first > 0 or self.end < self.count

    @property
    def settled(self) -> bool:
        return abs(self._offset - self._tops[self.first]) < 10

    @property
    def in_sight(self) -> range:
        """The lines of which any part is in the room just now."""
        first = bisect_right(self._tops, self._offset + self._gap + _SLACK) - 1
        end = bisect_left(self._tops, self._offset + self._room - _SLACK)
        return range(first, min(end, self.count))

    @property
    def _reach(self) -> float:
        return self._room + self._gap + _SLACK

    def _first_to_show(self, line: int) -> int:
        """The earliest line that can be at the top while this one is whole."""
        return bisect_left(self._tops, self._tops[line + 1] - self._reach)

    def go_to(self, first: int) -> None:
        self.first = int(clamp(first, 0, self._first_to_show(self.count - 1)))

    def step(self, lines: int) -> None:
        """Scroll by so many lines, or by fewer if one would pass without being seen."""
        earliest = self._first_to_show(self.first - 1) if self.first else 0
        self.go_to(int(clamp(self.first + lines, earliest, self.end)))

    def reveal(self, line: int) -> None:
        """Scroll no further than it takes to show a line."""
        if 0 <= line < self.count:
            self.go_to(int(clamp(self.first, self._first_to_show(line), line)))

    def drag(self, share: float) -> None:
        """Scroll so that the middle of the thumb is at this share of its track."""
        self.go_to(bisect_left(self._tops, share * self._tops[-1] - self._room / 2))

    def update(self, seconds: float, *, calm: bool) -> None:
        goal = self._tops[self.first]
        self._offset = goal if calm else approach(self._offset, goal, self._speed, seconds)

    def lines(self, area: Area) -> Iterator[tuple[int, Area, float]]:
        """Each line to draw, with its area and its opacity. It fades as it leaves the room."""
        for number in self.in_sight:
            top, height = self._tops[number] - self._offset, min(self._heights[number], self._room)
            outside = max(-top, top + height - self._room, 0)
            if opacity := clamp(1 - 4 * outside / max(height, 1)):
                yield number, area._replace(top=area.top + top, height=height), opacity

    def thumb(self, track: Area) -> Area:
        """The part of a scroll bar that stands for what is in sight."""
        furthest = self._tops[self._first_to_show(self.count - 1)]
        length = max(track.height * self._room / max(self._tops[-1], 1), _SHORTEST_THUMB)
        return track.place(height=length, y=clamp(self._offset / max(furthest, 1)))
