"""Easing curves for animation."""

import math


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    if value < low:
        return low
    return high if value > high else value


def ease_out(share: float) -> float:
    """A curve from 0 to 1 that is fast at first."""
    return 1 - (1 - clamp(share)) ** 3


def spring(age: float) -> float:
    """A curve from 0 past 1 and back, settled within a second. `common.glsl` has the same curve."""
    if age > 1:
        return 1.0
    age = max(age, 0.0)
    return 1 - math.exp(-7 * age) * math.cos(13 * age)


def approach(value: float, goal: float, rate: float, seconds: float) -> float:
    """Close in on a goal, at the same pace whatever the frame rate."""
    return goal + (value - goal) * math.exp(-rate * seconds)
