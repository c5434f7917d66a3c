"""Glyphs for a line in any script, from the pictures of its words that HarfBuzz draws."""

from PIL import Image
from pyglet.font.base import Font, Glyph
from pyglet.image import ImageData

from glowsnake_frontend.render.overlay.typesetter import Run, typesetter_for
from glowsnake_frontend.text.language import current_translation
from glowsnake_frontend.text.typeface import Ink

_MOST = 4000  # pictures of words, in all sizes


class ShapedText:
    """Keeps the pictures in the textures of the game's font."""

    def __init__(self) -> None:
        self._translation = current_translation()
        self.typesetter = typesetter_for(self._translation)
        self._failures = self.typesetter.failures
        self._glyphs: dict[tuple[Font, Run], list[Glyph]] = {}

    @property
    def is_stale(self) -> bool:
        """Whether the language or its fonts have changed, or too many words have piled up."""
        is_same = self._translation is current_translation()
        return (
            not is_same or self._failures != self.typesetter.failures or len(self._glyphs) > _MOST
        )

    def glyphs(self, run: Run, size: int, holder: Font) -> list[Glyph]:
        """The last of them moves the pen past the run."""
        assert run.face
        if (key := (holder, run)) not in self._glyphs:
            glyphs = self._glyphs[key] = _sliced(run.face.draw(run.word, size), holder)
            glyphs[-1].advance = round(run.width * size)
        return self._glyphs[key]


def _sliced(ink: Ink, holder: Font) -> list[Glyph]:
    """A long word is wider than a texture, and so takes several glyphs."""
    picture = Image.frombytes("L", (ink.width, ink.height), ink.coverage)
    left, bottom, right, top = picture.getbbox() or (0, 0, 1, 1)
    side, glyphs = holder.texture_width - 4, []
    for start in range(left, right, side):
        part = picture.crop((start, bottom, min(start + side, right), top))
        glyph = holder.create_glyph(
            ImageData(*part.size, "RGBA", Image.merge("RGBA", [part] * 4).tobytes())
        )
        glyph.set_bearings(-(ink.bottom + bottom), ink.left + start, 0)
        glyphs.append(glyph)
    return glyphs
