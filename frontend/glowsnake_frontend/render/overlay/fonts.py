"""Turns plain text into glyphs. Nothing in a text is ever read as markup."""

import copy
import math
import re
import sys
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import fontpkg_chakra_petch
import pyglet.font
from pyglet.font.base import Font, Glyph

from glowsnake_frontend.platform.pyglet_patches import font_name, make_room_for_glyphs
from glowsnake_frontend.render.gl.sprites import Kind, Vec4
from glowsnake_frontend.text.scripts import can_break, can_part, joins, needs_shaping

if TYPE_CHECKING:
    from glowsnake_frontend.render.overlay.shaped_text import ShapedText
    from glowsnake_frontend.render.overlay.theme_font import ThemeFont
    from glowsnake_frontend.render.overlay.typesetter import Run

_CAP_HEIGHT = 0.7
_SMALL = 10  # in pixels; up to this size, a font's own space does not part words clearly
_LONGEST = 300  # more characters than any window has room for
# Tried in order for a symbol that the game's font lacks. Windows and macOS find one themselves.
_FALLBACKS = (
    *("DejaVu Sans", "Noto Sans", "Noto Sans CJK SC", "Droid Sans Fallback", "WenQuanYi Zen Hei"),
    *("Noto Emoji", "Symbola", "Noto Color Emoji"),
)
_OWN_LETTERS = re.compile("[ -~\xa0-\xff…“”„‘’‚–—Œœ]*")
_BLANK = ("Cc", "Cf", "Cs", "Zl", "Zp", "Zs")
# Emoji are drawn one by one, with no style and no skin tone.
_EMOJI_STYLES = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
_UNSEEN = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069]")
"""Joiners and marks of direction. They steer shaping, and take no room."""


@dataclass(frozen=True, slots=True)
class Line:
    """A line's glyphs, placed relative to its left end and the middle of its capitals."""

    width: float
    glyphs: tuple[tuple[int, float, float, float, float, Vec4, Kind], ...]
    """Texture, middle, size, place in the texture, and whether it is ink or a colour emoji."""
    cut: bool
    """Whether an ellipsis stands for its end."""


@cache
def _install() -> None:
    for style in "Regular", "Bold":
        pyglet.font.add_file(str(fontpkg_chakra_petch.ROOT / "files" / f"ChakraPetch-{style}.ttf"))


@cache
def _system_families() -> tuple[str, ...]:
    return tuple(filter(pyglet.font.have_font, _FALLBACKS)) if sys.platform == "linux" else ()


def _load(name: str, size: int, weight: str) -> Font:
    font = pyglet.font.load(name, size, weight=weight, dpi=72)
    make_room_for_glyphs(font, size)
    return font


def _cleaned(text: str) -> tuple[str, bool]:
    """The text as it is to be drawn, and whether it needs shaping."""
    if not text.isascii():
        text = _EMOJI_STYLES.sub("", unicodedata.normalize("NFC", text))
        if any(map(needs_shaping, text)):
            return "".join(c if _UNSEEN.match(c) else _visible(c) for c in text), True
        text = _UNSEEN.sub("", text)
    return (text if text.isascii() and text.isprintable() else "".join(map(_visible, text))), False


def _visible(character: str) -> str:
    # Not `isprintable`, which rejects characters newer than Python's tables, such as new emoji.
    return " " if unicodedata.category(character) in _BLANK else character


def _shrink(glyph: Glyph, size: int) -> float:
    """The scale for a glyph. A colour emoji comes in one size, whatever size is asked for."""
    return size / glyph.height if glyph.height > size * 1.8 else 1


def _with_wider_spaces(glyphs: list[Glyph], space: Glyph, size: int) -> list[Glyph]:
    """Small letters are snapped to whole pixels, which leaves gaps of up to two inside a word.

    A space of a quarter of the size is then no wider, so it gets a third.
    """
    wide = copy.copy(space)
    wide.advance = max(space.advance, math.ceil(size / 3))
    return [wide if glyph is space else glyph for glyph in glyphs]


def _advance(glyph: Glyph, size: int) -> int:
    return round(glyph.advance * _shrink(glyph, size))


class Fonts:
    """The game's typeface or a theme's, at any size in pixels."""

    def __init__(self, themed: "ThemeFont | None" = None) -> None:
        _install()
        self._themed = themed
        self.generation = 0
        """Goes up whenever the glyphs that `line` has placed become invalid."""
        self._fonts: dict[tuple[int, bool], Font] = {}
        self._shaped: ShapedText | None = None
        self.line = lru_cache(maxsize=1024)(self._line)
        self.wrap = lru_cache(maxsize=256)(self._wrap)

    def trim(self) -> None:
        """Between frames, drop what has piled up, or was shaped for another language."""
        if len(self._fonts) > 64 or (self._shaped and self._shaped.is_stale):
            self.generation += 1
            self._fonts.clear()
            self._shaped = None
            self.line.cache_clear()
            self.wrap.cache_clear()
            if self._themed:
                self._themed.forget()

    def _wrap(
        self, text: str, size: int, room: int, most: int, tight: bool = False
    ) -> tuple[tuple[str, ...], bool]:
        """The lines, and whether they hold all of the text, with no word broken."""
        unbroken = True
        lines: list[str] = []
        while len(lines) < most:
            fits = self._fitting(text[:_LONGEST], size, room, tight)
            if fits == len(text):
                return (*lines, text), unbroken
            space = next((at for at in range(fits, 0, -1) if can_break(text, at)), 0)
            end = space or next((at for at in range(fits, 0, -1) if can_part(text, at)), 1)
            unbroken &= space > 0 or not _OWN_LETTERS.fullmatch(text)  # Thai has no spaces
            lines.append(text[:end])
            text = text[end:].lstrip()
        return (*lines[:-1], lines[-1] + "…"), False

    def _fitting(self, text: str, size: int, room: int, tight: bool) -> int:
        """How many characters go on one line of a paragraph."""

        def width(end: int) -> int:
            return self._width(_cleaned(text[:end])[0], size, False, 0)

        if _cleaned(text)[1]:
            fits_whole = width(len(text)) <= room
            return len(text) if fits_whole else bisect_right(range(1, len(text)), room, key=width)
        line = self._line(text, size, False, 0, room, tight)
        return max(len(line.glyphs) - 1, 0) if line.cut else len(text)

    def _font(self, size: int, bold: bool, text: str) -> Font:
        """System fonts are opened only once a text may need them."""
        weight = "bold" if bold else "normal"
        if (size, bold) not in self._fonts:
            self._fonts[size, bold] = _load(
                font_name(fontpkg_chakra_petch.FAMILY, bold=bold), size, weight
            )
        font = self._fonts[size, bold]
        if not font.fallbacks and not _OWN_LETTERS.fullmatch(text):
            for family in _system_families():
                font.add_fallback(_load(family, size, weight))
        return font

    def _letters(self, text: str, size: int, bold: bool, tight: bool = False) -> list[Glyph]:
        """One glyph for each character, as Latin letters and symbols are drawn."""
        font = self._font(size, bold, text)
        glyphs = self._glyphs(text, font, size, bold)
        if size > _SMALL or tight:
            return glyphs
        return _with_wider_spaces(glyphs, self._glyphs(" ", font, size, bold)[0], size)

    def _glyphs(self, text: str, font: Font, size: int, bold: bool) -> list[Glyph]:
        if self._themed:
            return self._themed.glyphs(text, font, size * _CAP_HEIGHT, bold)
        return list(font.get_glyphs(text)[0]) if text else []

    def _shaping(self) -> "ShapedText":
        if self._shaped is None:
            # It loads HarfBuzz, which English never waits for.
            from glowsnake_frontend.render.overlay.shaped_text import ShapedText

            self._shaped = ShapedText()
        return self._shaped

    def _runs(self, text: str, bold: bool) -> "list[Run]":
        themed = self._themed.has if self._themed else lambda _: False
        return self._shaping().typesetter.runs(text, bold, themed)

    def _width(self, text: str, size: int, bold: bool, spacing: int) -> int:
        """Of a shaped text, with none of its words drawn."""
        width = 0
        for run in self._runs(text, bold):
            if run.face:
                width += round(run.width * size) + spacing
            else:
                letters = self._letters(run.word.text, size, bold)
                width += sum(_advance(glyph, size) + spacing for glyph in letters)
        return width - spacing

    def _shaped_line(
        self, text: str, size: int, bold: bool, spacing: int, room: int | None
    ) -> Line:
        spacing = 0 if any(map(joins, text)) else spacing
        cut = room is not None and self._width(text, size, bold, spacing) > room
        if cut and room is not None:
            ends = [0, *(at for at in range(1, len(text)) if can_part(text, at))]
            fitting = bisect_right(
                ends, room, key=lambda end: self._width(f"{text[:end]}…", size, bold, spacing)
            )
            text = f"{text[: ends[fitting - 1]]}…" if fitting > 1 else ""
        runs, holder, glyphs = self._runs(text, bold), self._font(size, bold, ""), list[Glyph]()
        for run in runs:
            if run.face:
                glyphs += self._shaping().glyphs(run, size, holder)
            else:
                glyphs += self._letters(run.word.text, size, bold)
        return _placed(glyphs, size, spacing, cut)

    def _line(
        self, text: str, size: int, bold: bool, spacing: int, room: int | None, tight: bool = False
    ) -> Line:
        """The text on one line, cut short with an ellipsis if it is wider than `room`.

        With `tight`, small Latin text keeps the font's own narrow spaces.
        """
        text, is_shaped = _cleaned(text[:_LONGEST])
        if is_shaped:
            return self._shaped_line(text, size, bold, spacing, room)
        glyphs = self._letters(text, size, bold, tight)
        width = sum(_advance(glyph, size) + spacing for glyph in glyphs) - spacing
        cut = room is not None and width > room
        if cut and room is not None:
            dots = self._font(size, bold, "").get_glyphs("…")[0][0]
            width += dots.advance + spacing
            while glyphs and width > room:
                width -= _advance(glyphs.pop(), size) + spacing
            glyphs = [*glyphs, dots] if glyphs else []
        return _placed(glyphs, size, spacing, cut)


def _placed(glyphs: list[Glyph], size: int, spacing: int, cut: bool) -> Line:
    placed = []
    pen, baseline = 0, round(size * _CAP_HEIGHT / 2)
    for glyph in glyphs:
        left, bottom, right, top = (each * _shrink(glyph, size) for each in glyph.vertices)
        corners = glyph.tex_coords
        form = (corners[9], corners[10], corners[3], corners[4])
        middle = (pen + (left + right) / 2, baseline - (bottom + top) / 2)
        kind = Kind.GLYPH if _shrink(glyph, size) == 1 else Kind.EMOJI
        placed.append((glyph.id, *middle, right - left, top - bottom, form, kind))
        pen += _advance(glyph, size) + spacing
    return Line(max(pen - spacing, 0), tuple(placed), cut)
