"""One font, shaped and drawn by HarfBuzz. It needs no window, so the worker runs it too."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import uharfbuzz as hb

_WEIGHTS = (400, 700)
_EMBOLDENED = 0.025  # of the em, for a font with no bold of its own
_ABOVE, _BELOW = 1.2, 0.5  # in ems from the baseline; ink beyond is cut off
_WIDEST = 8192


class Word(NamedTuple):
    """Letters that are shaped together, in the order in which they are typed."""

    text: str
    language: str
    bold: bool


class Ink(NamedTuple):
    """A drawn word: its corner, from the pen on the baseline, and its rows from the bottom up."""

    left: int
    bottom: int
    width: int
    height: int
    coverage: bytes


class Typeface:
    def __init__(self, face: Any) -> None:
        self._face = face

    @classmethod
    def of(cls, file: bytes) -> "Typeface":
        typeface = cls(hb.Face(hb.Blob(file)))
        if not (typeface.has_outlines and typeface.letters()):
            raise ValueError("it is damaged or cut short")
        return typeface

    @property
    def has_outlines(self) -> bool:
        return not {"glyf", "CFF ", "CFF2"}.isdisjoint(self._face.table_tags)

    @cached_property
    def family(self) -> str:
        names = hb.OTNameIdPredefined
        own = self._face.get_name(names.TYPOGRAPHIC_FAMILY) or self._face.get_name(
            names.FONT_FAMILY
        )
        return own or ""

    def distance(self, bold: bool) -> float:
        """How far its style is from upright letters of the usual width and the wanted weight."""
        font, tags = self._bold if bold else self._usual, hb.StyleTag
        weight, width = font.get_style_value(tags.WEIGHT), font.get_style_value(tags.WIDTH)
        slanted = font.get_style_value(tags.ITALIC) or font.get_style_value(tags.SLANT_ANGLE)
        return float(abs(weight - _WEIGHTS[bold]) + 20 * abs(width - 100) + 1000 * bool(slanted))

    def letters(self) -> list[int]:
        return list(self._face.unicodes)

    def has(self, text: str) -> bool:
        return all(self._usual.get_nominal_glyph(ord(each)) for each in text)

    def width(self, word: Word) -> float:
        """In ems."""
        advance = sum(place.x_advance for place in self._shaped(word).glyph_positions)
        return float(advance / self._face.upem)

    def draw(self, word: Word, size: int) -> Ink:
        """As one picture, so that no rounding to pixels parts the letters that join."""
        shaped, raster, pen = self._shaped(word), hb.RasterDraw(), 0
        scale, margin = size / self._face.upem, math.ceil(size / 2)
        width = min(max(math.ceil(self.width(word) * size), 0) + 2 * margin, _WIDEST)
        bottom, height = -math.ceil(_BELOW * size), math.ceil((_ABOVE + _BELOW) * size)
        raster.extents = hb.RasterExtents(-margin, bottom, width, height, width)
        for glyph, place in zip(shaped.glyph_infos, shaped.glyph_positions, strict=True):
            x, y = (pen + place.x_offset) * scale, place.y_offset * scale
            raster.transform = (scale, 0, 0, scale, x, y)
            raster.draw_glyph(self._bold if word.bold else self._usual, glyph.codepoint)
            pen += place.x_advance
        return Ink(-margin, bottom, width, height, raster.render().buffer)

    def _shaped(self, word: Word) -> Any:
        buffer = hb.Buffer()
        buffer.add_str(word.text)
        buffer.language = word.language
        buffer.guess_segment_properties()
        hb.shape(self._bold if word.bold else self._usual, buffer)
        return buffer

    @cached_property
    def _usual(self) -> Any:
        return self._font(bold=False)

    @cached_property
    def _bold(self) -> Any:
        font = self._font(bold=True)
        if font.get_style_value(hb.StyleTag.WEIGHT) < 600:
            font.synthetic_bold = (_EMBOLDENED, _EMBOLDENED, True)
        return font

    def _font(self, *, bold: bool) -> Any:
        font = hb.Font(self._face)
        if self._face.has_var_data:
            font.set_variations({"wght": _WEIGHTS[bold]})
        return font
