"""The seats' colours when players have chosen their own."""

import math
from functools import lru_cache

from glowsnake.content.fields import given_color

_ALIKE = 90  # the distance in RGB below which two snakes could be mistaken


def _apart(color: str, taken: dict[int, str]) -> bool:
    parts = bytes.fromhex(color[1:])
    return all(math.dist(parts, bytes.fromhex(other[1:])) >= _ALIKE for other in taken.values())


@lru_cache(maxsize=32)
def with_chosen(
    usual: tuple[str, ...], chosen: tuple[tuple[int, str], ...], seats: int
) -> tuple[str, ...]:
    """Of two like choices the earlier seat's holds. A seat that loses a colour gets a free one."""
    taken: dict[int, str] = {}
    wishes = [(seat, given_color(color)) for seat, color in sorted(chosen) if 0 <= seat < seats]
    wishes += [(seat, usual[seat % len(usual)]) for seat in range(seats)]
    wishes += [(seat, color) for seat in range(seats) for color in usual]
    for seat, color in wishes:
        if seat not in taken and _apart(color, taken):
            taken[seat] = color
    return tuple(taken.get(seat, usual[seat % len(usual)]) for seat in range(seats))
