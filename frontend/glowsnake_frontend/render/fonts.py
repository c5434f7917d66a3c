"""Turns plain text into glyphs. Nothing in a text is ever read as markup."""

from dataclasses import dataclass
from functools import cache, lru_cache

import fontpkg_chakra_petch
import pyglet.font
from pyglet.font.base import Font

from glowsnake_frontend.render.sprites import Form

_CAP_HEIGHT = 0.7
_LONGEST = 300  # more characters than any window has room for


@dataclass(frozen=True, slots=True)
class Line:
    """Glyphs from the left end of a line, and from half the height of its capitals."""

    width: float
    glyphs: tuple[tuple[int, float, float, float, float, Form], ...]
    """Texture, middle, size and place in the texture."""


@cache
def _install() -> None:
    for style in "Regular", "Bold":
        pyglet.font.add_file(str(fontpkg_chakra_petch.ROOT / "files" / f"ChakraPetch-{style}.ttf"))


class Fonts:
    """The game's typeface, at any size in pixels."""

    def __init__(self) -> None:
        _install()
        self._fonts: dict[tuple[int, bool], Font] = {}
        self.line = lru_cache(maxsize=1024)(self._line)
        self.wrap = lru_cache(maxsize=64)(self._wrap)

    def trim(self) -> None:
        """Between frames, drop the sizes that pile up while the window is being resized."""
        if len(self._fonts) > 24:
            self._fonts.clear()
            self.line.cache_clear()

    def _wrap(self, text: str, size: int, room: int, most: int) -> tuple[str, ...]:
        lines: list[str] = []
        while len(lines) < most:
            if self._line(text, size, False, 0, None).width <= room and len(text) <= _LONGEST:
                return (*lines, text)
            fits = max(len(self._line(text, size, False, 0, room).glyphs) - 1, 1)
            end = space if (space := text.rfind(" ", 0, fits + 1)) > 0 else fits
            lines.append(text[:end])
            text = text[end:].lstrip()
        return (*lines[:-1], lines[-1] + "…")

    def _line(self, text: str, size: int, bold: bool, spacing: int, room: int | None) -> Line:
        """The text on one line, cut short with an ellipsis if it is wider than `room`."""
        if (size, bold) not in self._fonts:
            self._fonts[size, bold] = pyglet.font.load(
                fontpkg_chakra_petch.FAMILY, size, weight="bold" if bold else "normal", dpi=72
            )
        font = self._fonts[size, bold]
        text = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST])
        glyphs = list(font.get_glyphs(text)[0]) if text else []
        width = sum(glyph.advance + spacing for glyph in glyphs) - spacing
        if room is not None and width > room:
            dots = font.get_glyphs("…")[0][0]
            width += dots.advance + spacing
            while glyphs and width > room:
                width -= glyphs.pop().advance + spacing
            glyphs = [*glyphs, dots] if glyphs else []

        placed = []
        pen, baseline = 0, round(size * _CAP_HEIGHT / 2)
        for glyph in glyphs:
            left, bottom, right, top = glyph.vertices
            corners = glyph.tex_coords
            form = (corners[9], corners[10], corners[3], corners[4])
            middle = (pen + (left + right) / 2, baseline - (bottom + top) / 2)
            placed.append((glyph.id, *middle, right - left, top - bottom, form))
            pen += glyph.advance + spacing
        return Line(max(pen - spacing, 0), tuple(placed))
