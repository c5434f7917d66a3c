"""Fades out the previous menu over the next screen."""

from array import array

from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.gl.sprites import COLUMNS

_OPACITY = 7  # the index of the opacity among a sprite's floats


def add_faded(frame: Frame, ghost: Frame, opacity: float) -> None:
    """Add what was drawn into `ghost` to `frame`, at this opacity."""
    for layer, source in (frame.signs, ghost.signs), (frame.front, ghost.front):
        layer.shapes.append(_faded(source.shapes, opacity))
        for texture, glyphs in source.glyphs.items():
            layer.glyphs[texture].append(_faded(glyphs, opacity))


def _faded(sprites: list[bytes], opacity: float) -> bytes:
    numbers = array("f", b"".join(sprites))
    for place in range(_OPACITY, len(numbers), COLUMNS * 4):
        numbers[place] *= opacity
    return numbers.tobytes()
