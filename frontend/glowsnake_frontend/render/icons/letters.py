"""Turns a font file into pictures of its letters. Only the worker runs this.

A font is a program for the library that draws it, so the window's process never reads a mod's.
"""

import io
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

CAP_HEIGHT = 70
"""In the pictures' pixels. Every font is scaled to it, or below it if its letters are wide."""
_SAMPLE = "The quick brown fox jumps over the lazy dog"
_WIDEST_SAMPLE = 31 * CAP_HEIGHT  # a little more than the game's font, for which screens have room
_LARGEST = 4 * CAP_HEIGHT
_RANGES = ((0x20, 0x7E), (0xA0, 0x17F), (0x384, 0x3CE), (0x400, 0x45F), (0x2010, 0x2026))
_NO_LETTER = "\U0010fffd"
_WEIGHTS = (450, 620)

Letter = tuple[float, int, int, int, int, bytes]
"""Its advance; its left and top, from the pen on the baseline; its width, height and coverage."""


def draw_letters(file: bytes) -> bytes:
    """The letters of the usual and the bold weight, each by character, as MessagePack."""
    import msgpack

    try:
        weights = [_letters(file, bold) for bold in (False, True)]
    except OSError:
        raise ValueError("it is damaged or cut short") from None
    packed: bytes = msgpack.packb(weights)
    return packed


def _letters(file: bytes, bold: bool) -> dict[str, Letter]:
    probe, _ = _opened(file, 100, bold)
    height, width = -probe.getbbox("H", anchor="ls")[1], probe.getlength(_SAMPLE)
    if height < 10 or width <= 0 or _letter(probe, "H", 0) == _letter(probe, _NO_LETTER, 0):
        raise ValueError("it has no Latin letters")
    font, has_weights = _opened(file, 100 * min(CAP_HEIGHT / height, _WIDEST_SAMPLE / width), bold)
    stroke = 2 if bold and not has_weights else 0
    missing = _letter(font, _NO_LETTER, stroke)
    characters = (chr(code) for first, last in _RANGES for code in range(first, last + 1))
    drawn = {each: _letter(font, each, stroke) for each in characters}
    # The game's font stands in for a letter with no ink, so that no font can blank a button.
    return {
        each: letter
        for each, letter in drawn.items()
        if letter and letter != missing and (each == " " or any(letter[-1]))
    }


def _opened(file: bytes, size: float, bold: bool) -> "tuple[FreeTypeFont, bool]":
    """The font, and whether it has a choice of weights."""
    from PIL import ImageFont

    font = ImageFont.FreeTypeFont(io.BytesIO(file), size, layout_engine=ImageFont.Layout.BASIC)
    with suppress(OSError):  # it is not a variable font
        axes = font.get_variation_axes()
        values = [_WEIGHTS[bold] if a["name"] == b"Weight" else a["default"] or 0 for a in axes]
        font.set_variation_by_axes([*values])
        return font, any(axis["name"] == b"Weight" for axis in axes)
    return font, False


def _letter(font: "FreeTypeFont", character: str, stroke: int) -> Letter | None:
    from PIL import Image, ImageDraw

    box = [round(each) for each in font.getbbox(character, anchor="ls", stroke_width=stroke)]
    advance = font.getlength(character) + 2 * stroke
    if max(map(abs, box)) > _LARGEST or not 0 < advance <= _LARGEST:
        return None
    left, top, right, bottom = box
    image = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(image).text((-left, -top), character, 255, font, "ls", stroke_width=stroke)
    return advance, left + stroke, top, *image.size, image.tobytes()
