"""Tells a mouse that crosses things on its way to the right from one that points at them."""

from glowsnake_frontend.render.layout import Point

_RESTING_S = 0.2
_LONGEST_S = 0.8


class Crossing:
    def __init__(self) -> None:
        self.under_way = False
        self._start = self._point = (0.0, 0.0)
        self._for_s = self._resting_s = 0.0

    def follow(self, x: float, y: float, *, matters: bool) -> None:
        """Judged from where the mouse last pointed, so that a shaky hand does not end it."""
        self._point, self._resting_s = (x, y), 0.0
        self.under_way = matters and x - self._start[0] > abs(y - self._start[1]) / 2
        if not self.under_way:
            self.end()

    def update(self, seconds: float) -> Point | None:
        """Where the mouse points after all, if it has just come to rest or is taking too long."""
        if not self.under_way:
            return None
        self._for_s += seconds
        self._resting_s += seconds
        if self._resting_s < _RESTING_S and self._for_s < _LONGEST_S:
            return None
        self.end()
        return self._point

    def end(self) -> None:
        self.under_way, self._start, self._for_s = False, self._point, 0.0
