"""Records for `sprite.vert`, which draws everything but snakes, particles and the floor."""

import struct
from enum import IntEnum

from glowsnake_frontend.render.colors import Color

Vec4 = tuple[float, float, float, float]

COLUMNS = 4
LONG_AGO = -100.0

pack = struct.Struct("16f").pack


class Kind(IntEnum):
    """`sprite.frag` says how each kind reads a sprite's `form`."""

    ICON = 0
    GLYPH = 1
    SHADE = 2
    BOX = 3
    BLOCK = 4
    FRAME = 5
    HALO = 6
    HAZARD = 7
    FLOOR = 8
    EMOJI = 9


def sprite(
    kind: Kind,
    x: float,
    y: float,
    width: float,
    height: float,
    color: Color,
    opacity: float = 1.0,
    form: Vec4 = (0, 0, 0, 0),
    *,
    angle: float = 0.0,
    spin: float = 0.0,
    born: float = LONG_AGO,
) -> bytes:
    """A sprite with its middle at `x, y`. It fades in from the time `born`."""
    return pack(x, y, width, height, *color, opacity, *form, kind, angle, spin, born)


def kinds_in(records: bytes) -> set[float]:
    return set(memoryview(records).cast("f")[12::16])
