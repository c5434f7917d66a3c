"""The table block, which becomes a row for each of its own."""

from collections.abc import Sequence
from itertools import zip_longest

from glowsnake.blocks import Table
from glowsnake_frontend.render.overlay.layer import LEFT, RIGHT
from glowsnake_frontend.text.language import numeral, tr_content
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import Area, Share
from glowsnake_frontend.ui.painter import Painter

_SIZE, _GAP = 15, 18
_MEASURED = 3  # the longest texts of a column; measuring every cell would be slow

_Column = tuple[Share, float]
"""Its width, and how its texts are aligned."""


class TableRow(Row):
    """Stands for the whole table until the form knows its width."""

    focusable = False

    def __init__(self, block: Table) -> None:
        super().__init__("")
        self._headings = [tr_content(each).upper() for each in block.headings]
        self._rows = [[_in_words(cell) for cell in row] for row in block.rows]
        self._aligns = [
            RIGHT if any(not isinstance(cell, str) for cell in column) else LEFT
            for column in zip_longest(block.headings, *block.rows, fillvalue="")
        ]

    def lines(self, paint: Painter, width: float) -> Sequence[Row]:
        texts = zip_longest(self._headings, *self._rows, fillvalue="")
        needs = [_widest(paint, column) for column in texts]
        room = max(width - 2 * PAD - _GAP * (len(needs) - 1), 1)
        # Where room is short, narrow columns stay whole and the wide ones share the rest.
        short = sum(needs) > room
        shares = [Share(most=need) if short else Share(need) for need in needs]
        columns = list(zip(shares, self._aligns, strict=True))
        head = [_Line(self._headings, columns, heading=True)] if self._headings else []
        return [*head, *(_Line(row, columns, heading=False) for row in self._rows)]


class _Line(Row):
    focusable = False
    height = 30

    def __init__(self, cells: Sequence[str], columns: Sequence[_Column], *, heading: bool) -> None:
        super().__init__(cells[0] if cells else "")
        self.cells, self._columns, self.grounded = cells, columns, not heading

    def draw(self, paint: Painter, area: Area) -> None:
        parts = area.inset(PAD, 0).row(*(share for share, _ in self._columns), gap=_GAP)
        for words, part, (_, align) in zip(self.cells, parts, self._columns, strict=False):
            if self.grounded:
                paint.text(part, words, _SIZE, paint.soft(0.85), align=align)
            else:
                paint.text(part, words, 13, paint.accent, align=align, bold=True)


def _in_words(cell: str | float) -> str:
    return tr_content(cell) if isinstance(cell, str) else numeral(cell)


def _widest(paint: Painter, texts: Sequence[str]) -> float:
    longest = sorted(texts, key=len)[-_MEASURED:]
    return max(paint.measure(each, _SIZE, bold=True) for each in longest) + 4
