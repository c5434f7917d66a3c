"""A body as the table that `snake.vert` reads."""

import struct
from array import array
from functools import lru_cache
from itertools import chain

from glowsnake import SceneSnake
from glowsnake_frontend.render.icons.atlas import Icons

_ROW = struct.Struct("4x3sx2H3sB")
"""A cell: x and y; the filling and the letter from `ways`; the icon's corner; rim and opacity."""
_OF_A_SKIN = 0x8000  # added to the left of an icon that turns with the body


@lru_cache(maxsize=1024)
def _row(filling: str, rim: str, opacity: float = 1, icon: tuple[float, ...] = (0, 0)) -> bytes:
    inside, outside = bytes.fromhex(filling[1:7]), bytes.fromhex(rim[1:7])
    return _ROW.pack(inside, int(icon[0]), int(icon[1]), outside, round(opacity * 255))


def _picture(icons: Icons, key: str | None) -> tuple[float, ...]:
    return (icons.form(key)[0] + _OF_A_SKIN, icons.form(key)[1]) if key else (0, 0)


def path_of(snake: SceneSnake, icons: Icons, *, alone: bool, skins: bool) -> bytes:
    """A snake's rows for the shader.

    Among rivals the rim keeps the snake's colour, so that a tint cannot disguise it.
    """
    if not snake.body:
        return b""
    cells = (*snake.body, snake.vacated or snake.body[-1])
    count, own = len(cells), snake.color
    skin = snake.skin if skins else None
    pictures = (skin.head_picture, skin.body_picture) if skin else (None, None)
    head, body = (_picture(icons, key) for key in pictures)
    rows, colors = [_row(own, own, 1, body)] * count, [own] * count
    for start, stop, color in snake.tints:
        if (span := min(stop, count) - start) > 0:
            rows[start:stop] = [_row(color, color if alone else own, 1, body)] * span
            colors[start:stop] = [color] * span
    rows[0] = _row(colors[0], colors[0] if alone else own, 1, head)
    for segment in snake.segments:
        if segment.index < count - 1:
            color = segment.color or colors[segment.index]
            skin_icon = body if segment.index else head
            icon = icons.form(segment.icon) if segment.icon else skin_icon
            rows[segment.index] = _row(color, color if alone else own, segment.opacity, icon)
    path = bytearray(b"".join(rows))
    # A list converts in half the time of an iterator.
    places = array("h", list(chain.from_iterable(cells))).tobytes()
    memoryview(path).cast("I")[::4] = memoryview(places).cast("I")
    path[7 :: _ROW.size] = (snake.ways + snake.ways[-1]).encode()
    return bytes(path)
