"""What the HUD and the screens draw with: boxes, icons and text, in pixels from the top left."""

import copy
import math
from collections import defaultdict

from glowsnake_frontend.render.colors import WHITE, Color
from glowsnake_frontend.render.gl.sprites import LONG_AGO, Kind, pack, sprite
from glowsnake_frontend.render.icons.atlas import Icons
from glowsnake_frontend.render.overlay.fonts import Fonts, Line
from glowsnake_frontend.text.language import Phrase, now

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
_LEAST_SHARE, _LEAST_PIXELS = 0.7, 8
_LARGE_ENOUGH = 21  # in units; headings and scores do not grow with the text size


class _Wrapped(str):
    """A line of a paragraph that was set smaller to fit, by this share."""

    share: float


class Layer:
    """One layer of one frame. Within it, text lies over shapes."""

    def __init__(self, icons: Icons, fonts: Fonts, growth: float = 1, unit: float = 1) -> None:
        self._growth, self._large_enough = growth, _LARGE_ENOUGH * unit
        self._icons = icons
        self._fonts = fonts
        self.shapes: list[bytes] = []
        self.glyphs: defaultdict[int, list[bytes]] = defaultdict(list)
        """Glyph sprites, by the texture that holds them."""

    @property
    def fonts(self) -> Fonts:
        return self._fonts

    @property
    def stamp(self) -> object:
        """While this stays equal, sprites from an earlier frame are still good."""
        return (self._fonts, self._fonts.generation, self._icons.generation)

    def blank(self) -> "Layer":
        """An empty layer like this one."""
        layer = copy.copy(self)
        layer.shapes, layer.glyphs = [], defaultdict(list)
        return layer

    def add(self, other: "Layer") -> None:
        self.shapes += other.shapes
        for texture, glyphs in other.glyphs.items():
            self.glyphs[texture] += glyphs

    def box(
        self,
        left: float,
        top: float,
        width: float,
        height: float,
        color: Color,
        opacity: float = 1.0,
        *,
        radius: float = 0.0,
        outline: float = 0.0,
        fill: float = 1.0,
    ) -> None:
        x, y, form = left + width / 2, top + height / 2, (radius, outline, fill, 0)
        self.shapes.append(sprite(Kind.BOX, x, y, width, height, color, opacity, form))

    def ring(
        self, x: float, y: float, radius: float, width: float, color: Color, opacity: float = 1.0
    ) -> None:
        form = (radius, width, 0, 0)
        self.shapes.append(sprite(Kind.BOX, x, y, radius * 2, radius * 2, color, opacity, form))

    def glow(self, x: float, y: float, size: float, color: Color, opacity: float) -> None:
        self.shapes.append(sprite(Kind.HALO, x, y, size, size, color, opacity))

    def disc(self, x: float, y: float, radius: float, color: Color) -> None:
        self.box(x - radius, y - radius, radius * 2, radius * 2, color, radius=radius)

    def line(
        self, start: tuple[float, float], end: tuple[float, float], width: float, color: Color
    ) -> None:
        """A line with round ends."""
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        length, form = math.dist(start, end) + width, (width, 0, 1, 0)
        angle = math.atan2(end[1] - start[1], end[0] - start[0])
        self.shapes.append(sprite(Kind.BOX, x, y, length, width, color, 1, form, angle=angle))

    def icon(
        self,
        key: str | None,
        x: float,
        y: float,
        size: float,
        color: Color,
        opacity: float = 1.0,
        angle: float = 0.0,
    ) -> None:
        form = self._icons.form(key)
        self.shapes.append(sprite(Kind.ICON, x, y, size, size, color, opacity, form, angle=angle))

    def picture(
        self, key: str, left: float, top: float, width: float, height: float, opacity: float
    ) -> None:
        """A large picture in its own colours, fitted into a box. It shows once it is drawn."""
        if texture := self._icons.large.texture(key, wait=self._icons.waits):
            across, down = texture.size
            scale = min(width / across, height / down)
            place = (left + width / 2, top + height / 2, across * scale, down * scale)
            self.glyphs[texture.name].append(
                sprite(Kind.EMOJI, *place, WHITE, opacity, (0, 0, 1, 1))
            )

    def _pixels(self, text: str, size: float) -> int:
        grown = round(max(size, min(size * self._growth, self._large_enough)))
        return max(round(grown * text.share) if isinstance(text, _Wrapped) else grown, 1)

    def _sizes(self, text: str, size: float) -> range:
        """The font sizes to try.

        Enlarged text may shrink to its normal size, and a translation below it.
        """
        full, least = self._pixels(text, size), max(round(size), 1)
        if isinstance(text, Phrase):
            least = max(math.ceil(least * _LEAST_SHARE), _LEAST_PIXELS)
        return range(full, min(least, full) - 1, -1)

    def measure(self, text: str, size: float, *, bold: bool = False, spacing: float = 0) -> float:
        return self._fonts.line(
            now(text), self._pixels(text, size), bold, round(spacing), None
        ).width

    def wrap(self, text: str, size: float, room: float, *, most: int) -> tuple[str, ...]:
        """The text as at most `most` lines that fit `room`, the last one cut short if need be."""
        sizes = self._sizes(text, size)
        for pixels in sizes:
            lines, whole = self._fonts.wrap(now(text), pixels, int(room), most)
            if whole:
                break
        else:  # `text` sets a line with narrow spaces if it needs them
            tight, whole = self._fonts.wrap(now(text), pixels, int(room), most, True)
            lines = tight if whole else lines
        if pixels == sizes[0]:
            return lines
        smaller = tuple(map(_Wrapped, lines))
        for line in smaller:
            line.share = pixels / sizes[0]
        return smaller

    def _fitted(self, text: str, sizes: range, bold: bool, spacing: int, room: int | None) -> Line:
        """A line gives up its spacing, its size and its wider spaces before it loses its end."""
        line = self._fonts.line(now(text), sizes[0], bold, spacing, room)
        if line.cut and (len(sizes) > 1 or isinstance(text, Phrase)):
            spacing = 0
            for pixels in sizes:
                if not (line := self._fonts.line(now(text), pixels, bold, spacing, room)).cut:
                    break
        if not line.cut:
            return line
        tight = self._fonts.line(now(text), sizes[-1], bold, spacing, room, True)
        return line if tight.cut else tight

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: Color,
        opacity: float = 1.0,
        *,
        align: float = LEFT,
        bold: bool = False,
        spacing: float = 0,
        room: float | None = None,
        scale: float = 1.0,
    ) -> float:
        """Write one line with its capitals centred on `y`, and return its width.

        Each `size` is rasterised anew, so animate `scale` and never `size`.
        """
        limit, sizes = None if room is None else int(room), self._sizes(text, size)
        line = self._fitted(text, sizes, bold, round(spacing), limit)
        # Whole pixels keep the glyphs crisp.
        left, y = round(x - line.width * scale * align), round(y)
        for texture, dx, dy, width, height, form, kind in line.glyphs:
            place = (left + dx * scale, y + dy * scale, width * scale, height * scale)
            self.glyphs[texture].append(pack(*place, *color, opacity, *form, kind, 0, 0, LONG_AGO))
        return line.width
