"""Turns plain text into glyphs. Nothing in a text is ever read as markup."""

import re
import sys
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import fontpkg_chakra_petch
import pyglet.font
from pyglet.font.base import Font, Glyph

from glowsnake_frontend.platform.pyglet_patches import font_name, make_room_for_glyphs
from glowsnake_frontend.render.gl.sprites import Kind, Vec4

if TYPE_CHECKING:
    from glowsnake_frontend.render.overlay.theme_font import ThemeFont

_CAP_HEIGHT = 0.7
_LONGEST = 300  # more characters than any window has room for
# Tried in order for a character that the game's font lacks. Windows and macOS find one themselves.
_FALLBACKS = (
    *("DejaVu Sans", "Noto Sans", "Noto Sans CJK SC", "Droid Sans Fallback", "WenQuanYi Zen Hei"),
    *("Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Devanagari", "Noto Emoji", "Symbola"),
    "Noto Color Emoji",
)
_OWN_LETTERS = re.compile("[ -~\xa0-\xff…“”„‘’‚–—Œœ]*")
_BLANK = ("Cc", "Cf", "Cs", "Zl", "Zp", "Zs")
# Joiners, emoji styles and skin tones are dropped: they need a text shaper, and there is none.
_UNSEEN = re.compile("[\u200b-\u200f\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]+(?: +[\u0590-\u08ff]+)*")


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


def _in_drawing_order(text: str) -> str:
    if not text.isascii():
        text = _UNSEEN.sub("", unicodedata.normalize("NFC", text))
        text = _RIGHT_TO_LEFT.sub(lambda run: run[0][::-1], text)
    # Not `isprintable`, which rejects characters newer than Python's tables, such as new emoji.
    return "".join(" " if unicodedata.category(c) in _BLANK else c for c in text)


def _shrink(glyph: Glyph, size: int) -> float:
    """The scale for a glyph. A colour emoji comes in one size, whatever size is asked for."""
    return size / glyph.height if glyph.height > size * 1.8 else 1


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
        self.line = lru_cache(maxsize=1024)(self._line)
        self.wrap = lru_cache(maxsize=256)(self._wrap)

    def trim(self) -> None:
        """Between frames, drop the sizes that pile up while the window is being resized."""
        if len(self._fonts) > 64:
            self.generation += 1
            self._fonts.clear()
            self.line.cache_clear()
            if self._themed:
                self._themed.forget()

    def _wrap(self, text: str, size: int, room: int, most: int) -> tuple[tuple[str, ...], bool]:
        """The lines, and whether they hold all of the text, with no word broken."""
        unbroken = True
        lines: list[str] = []
        while len(lines) < most:
            if self._line(text, size, False, 0, None).width <= room and len(text) <= _LONGEST:
                return (*lines, text), unbroken
            fits = max(len(self._line(text, size, False, 0, room).glyphs) - 1, 1)
            space = text.rfind(" ", 0, fits + 1)
            end = space if space > 0 else fits
            unbroken &= space > 0 or not _OWN_LETTERS.fullmatch(text)  # Chinese has no spaces
            lines.append(text[:end])
            text = text[end:].lstrip()
        return (*lines[:-1], lines[-1] + "…"), False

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

    def _line(self, text: str, size: int, bold: bool, spacing: int, room: int | None) -> Line:
        """The text on one line, cut short with an ellipsis if it is wider than `room`."""
        text = _in_drawing_order(text[:_LONGEST])
        font = self._font(size, bold, text)
        if self._themed:
            glyphs = self._themed.glyphs(text, font, size * _CAP_HEIGHT, bold)
        else:
            glyphs = list(font.get_glyphs(text)[0]) if text else []
        width = sum(_advance(glyph, size) + spacing for glyph in glyphs) - spacing
        cut = room is not None and width > room
        if cut and room is not None:
            dots = font.get_glyphs("…")[0][0]
            width += dots.advance + spacing
            while glyphs and width > room:
                width -= _advance(glyphs.pop(), size) + spacing
            glyphs = [*glyphs, dots] if glyphs else []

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
