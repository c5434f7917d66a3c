"""Colours as the shaders take them."""

from functools import lru_cache

Color = tuple[float, float, float]

BLACK: Color = (0.0, 0.0, 0.0)
WHITE: Color = (1.0, 1.0, 1.0)
AMBER: Color = (1.0, 0.69, 0.18)
"""The colour of warnings, in every theme."""


@lru_cache(maxsize=4096)
def rgb(code: str) -> Color:
    """The colour that `#rrggbb` stands for."""
    red, green, blue = bytes.fromhex(code[1:7])
    return (red / 255, green / 255, blue / 255)


def mix(start: Color, end: Color, share: float) -> Color:
    return (
        start[0] + (end[0] - start[0]) * share,
        start[1] + (end[1] - start[1]) * share,
        start[2] + (end[2] - start[2]) * share,
    )
