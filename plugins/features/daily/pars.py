"""What a mix of twists is worth, so that its medals are as hard as any other day's.

The figures are from `scripts/fit_daily_pars.py`. Changing them changes past days' medals.
"""

import math
from collections.abc import Iterable

_SHARES = (0.15, 0.4, 0.75)
"""Of the par, for bronze, silver and gold, as in the other modes."""
_BASE = 790
_FACTORS = {
    "armor": 0.98,
    "arrows": 0.96,
    "borderless": 1.16,
    "cheese": 1.08,
    "delivery": 0.49,
    "dimension": 1.0,
    "fog": 0.99,
    "gates": 1.34,
    "lockbox": 0.47,
    "magnet": 1.3,
    "masonry": 1.06,
    "mines": 1.17,
    "mirror": 0.81,
    "spikes": 1.01,
    "statue": 1.07,
    "toadstool": 1.03,
    "twin": 0.97,
    "winged": 0.97,
    "wormhole": 1.81,
}


def par(twists: Iterable[str]) -> float:
    """About what the default AI scores."""
    return _BASE * math.prod(_FACTORS[twist] for twist in twists)


def medal_scores(twists: Iterable[str]) -> list[int]:
    score = par(twists)
    return [round(score * share / 10) * 10 for share in _SHARES]
