"""A theme's font at any size, from the pictures of its letters that the worker has drawn."""

import math

import msgpack
from PIL import Image
from pyglet.font.base import Font, Glyph
from pyglet.image import ImageData

from glowsnake_frontend.render.icons.letters import CAP_HEIGHT, Letter


class ThemeFont:
    def __init__(self, packed: bytes) -> None:
        self._weights: list[dict[str, Letter]] = msgpack.unpackb(packed)
        self._glyphs: dict[tuple[Font, bool, str], Glyph] = {}

    def forget(self) -> None:
        self._glyphs.clear()

    def has(self, character: str) -> bool:
        return character in self._weights[0]

    def glyphs(self, text: str, usual: Font, cap_height: float, bold: bool) -> list[Glyph]:
        """`usual` is the game's font at this size. It lends its texture, and any missing letter."""
        return [self._glyph(each, usual, cap_height, bold) for each in text]

    def _glyph(self, character: str, usual: Font, cap_height: float, bold: bool) -> Glyph:
        if not (letter := self._weights[bold].get(character)):
            return usual.get_glyphs(character)[0][0]
        if (key := (usual, bold, character)) not in self._glyphs:
            self._glyphs[key] = _scaled(letter, max(round(cap_height), 1) / CAP_HEIGHT, usual)
        return self._glyphs[key]


def _scaled(letter: Letter, scale: float, holder: Font) -> Glyph:
    """The pen and the baseline stay on whole pixels, which keeps small text crisp."""
    advance, left, top, width, height, coverage = letter
    x0, y0 = math.floor(left * scale), math.floor(top * scale)
    x1, y1 = math.ceil((left + width) * scale), math.ceil((top + height) * scale)
    margin = math.ceil(1 / scale) + 1
    padded = Image.new("L", (width + 2 * margin, height + 2 * margin))
    padded.paste(Image.frombytes("L", (width, height), coverage), (margin, margin))
    dx, dy = margin - left, margin - top
    box = (x0 / scale + dx, y0 / scale + dy, x1 / scale + dx, y1 / scale + dy)
    # A letter may be four times as large as a capital, and must still fit the holder's texture.
    side = min(holder.texture_width, holder.texture_height) - 4
    size = (min(x1 - x0, side), min(y1 - y0, side))
    ink = padded.resize(size, Image.Resampling.HAMMING, box)
    upward = Image.merge("RGBA", [ink.transpose(Image.Transpose.FLIP_TOP_BOTTOM)] * 4)
    glyph = holder.create_glyph(ImageData(*size, "RGBA", upward.tobytes()))
    glyph.set_bearings(y1, x0, round(advance * scale))
    return glyph
