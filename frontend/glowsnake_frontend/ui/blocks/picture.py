"""The picture block."""

from glowsnake.blocks import Picture
from glowsnake_frontend.render.colors import WHITE, rgb
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

_MARGIN, _CAPTION = 8, 24
_LARGEST_ICON = 96  # a larger one would be blurred


class PictureRow(Row):
    focusable = False

    def __init__(self, block: Picture) -> None:
        super().__init__(tr_content(block.caption))
        self._block, self._caption = block, _CAPTION if block.caption else 0
        self.height = block.height + self._caption + 2 * _MARGIN

    def draw(self, paint: Painter, area: Area) -> None:
        block, (picture, caption) = self._block, area.inset(_MARGIN).column(REST, self._caption)
        is_a_file = ":" in block.picture  # it has colours of its own
        color = rgb(block.color) if block.color else WHITE if is_a_file else paint.accent
        size = min(picture.width, picture.height, block.height)
        if block.height > _LARGEST_ICON and not block.color and is_a_file:
            paint.picture(picture, block.picture)
        else:
            (paint if is_a_file else paint.glowing).icon(picture, block.picture, size, color)
        paint.text(caption, self.label, 14, paint.soft(0.4), align=MIDDLE)
