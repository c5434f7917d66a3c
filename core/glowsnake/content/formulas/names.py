"""The names that a formula may use. `engine/rules/effects/formulas.py` gives them their values."""

import math
from collections.abc import Callable

SNAKE = (
    *("score", "length", "lives", "meals", "moves", "x", "y", "seat", "team", "alive", "human"),
    *("dx", "dy", "turned"),
)
GAME = ("seconds", "moves", "round", "width", "height", "top_score", "snakes", "foods", "pace")
ITEM = ("id", "x", "y", "part")

EVENT_ARGUMENTS: dict[str, tuple[str, tuple[str, ...]]] = {
    "killer": ("", SNAKE),
    "victim": ("", SNAKE),
    "food": ("food", ITEM),
    "tile": ("tile", ITEM),
    "item": ("item", ITEM),
    "status": ("status", ("id",)),
    "cell": ("", ("x", "y")),
}
"""For an event's argument of this name: the kind of content that its `id` names, and its parts."""

LOOKUPS = {"count": "item", "has": "status"}
"""Functions that take the name of some content, and the kind of that content."""


def round_half_up(number: float) -> int:
    return math.floor(number + 0.5)


FUNCTIONS: dict[str, Callable[..., float]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "round": round_half_up,
}
