"""Turns what a wheel or a touchpad sends into whole steps."""

import math

_MOST_AT_ONCE = 20


class Wheel:
    """A notch of a wheel is 1. A touchpad on Windows or macOS sends many small fractions."""

    def __init__(self) -> None:
        self._turned = 0.0

    def steps(self, amount: float) -> list[int]:
        """A 1 for each step up that this completes, and a -1 for each one down."""
        if amount * self._turned < 0:
            self._turned = 0
        self._turned += amount
        whole = math.trunc(round(self._turned, 6))  # ten tenths must make one
        self._turned -= whole
        return [1 if whole > 0 else -1] * min(abs(whole), _MOST_AT_ONCE)
