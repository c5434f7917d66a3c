"""The text block, which becomes a row for each of its lines."""

import re
from collections.abc import Sequence

from glowsnake.blocks import Text
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.overlay.layer import LEFT, MIDDLE, RIGHT
from glowsnake_frontend.text.language import now, tr_content
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_SIZES = {"small": 13, "usual": 16, "large": 24}
_ICON, _GAP, _AFTER = 22, 10, 6
_BLANK_LINES = re.compile(r"\n\s*\n")
_BOLD = 0.92  # lines are measured in the regular weight, which is narrower


class TextRow(Row):
    """Stands for the whole text until the form knows its width."""

    focusable = False

    def __init__(self, block: Text) -> None:
        super().__init__(tr_content(block.text), value=tr_content(block.aside))
        self.block, self.size, self.large = block, _SIZES[block.size], block.size == "large"

    def lines(self, paint: Painter, width: float) -> Sequence[Row]:
        room = width - 2 * PAD - (_ICON + _GAP if self.block.icon else 0)
        if self.note:
            room -= min(paint.measure(self.note, self.size, bold=True) + _GAP, room / 2)
        room *= _BOLD if self.large else 1
        growth = 1 if self.large else paint.frame.animation.accessibility.text_size
        lines = [
            _Line(self, words, self.size * growth + 3)
            for paragraph in _BLANK_LINES.sub("\n\n", now(self.label).strip()).split("\n")
            for words in paint.wrap(paragraph, self.size, room, most=len(paragraph) + 1)
        ]
        lines[0].note, lines[0].icon = self.note, self.block.icon
        lines[-1].height += _AFTER
        return lines


class _Line(Row):
    focusable = False

    def __init__(self, text: TextRow, words: str, height: float) -> None:
        super().__init__(words)
        self._text = text
        self.height = self._own_height = height + 1

    def draw(self, paint: Painter, area: Area) -> None:
        text, block = self._text, self._text.block
        area = area.inset(PAD, 0).place(height=self._own_height, y=START).moved(down=2)
        color = rgb(block.color) if block.color else paint.soft(0.4 if text.size < 16 else 0.9)
        if self.note:
            aside = area.trim(left=area.width / 2)
            spare = paint.text(aside, self.note, text.size, color, align=RIGHT, bold=True)
            area = area.trim(right=aside.width - spare.width)
        if block.icon:
            if block.centered and self.icon:
                words = paint.measure(self.label, text.size, bold=text.large)
                area = area.place(_ICON + _GAP + words + 1)
            icon, area = area.row(_ICON, REST, gap=_GAP)
            if self.icon:
                tint = color if block.color else paint.accent
                paint.glowing.icon(icon, self.icon, min(text.size + 4, 24), tint)
        align = MIDDLE if block.centered else LEFT
        paint.text(area, self.label, text.size, color, align=align, bold=text.large)
