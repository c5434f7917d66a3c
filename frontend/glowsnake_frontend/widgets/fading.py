"""Lets a menu that has been left fade away over what follows it."""

from array import array

from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.render.sprites import COLUMNS

_OPACITY = 7  # its place in a sprite


def add_faded(frame: Frame, ghost: Frame, opacity: float) -> None:
    """Add to a frame what was drawn into another."""
    for layer, source in (frame.signs, ghost.signs), (frame.front, ghost.front):
        layer.shapes.append(_faded(source.shapes, opacity))
        for texture, glyphs in source.glyphs.items():
            layer.glyphs[texture].append(_faded(glyphs, opacity))


def _faded(sprites: list[bytes], opacity: float) -> bytes:
    numbers = array("f", b"".join(sprites))
    for place in range(_OPACITY, len(numbers), COLUMNS * 4):
        numbers[place] *= opacity
    return numbers.tobytes()
