"""The table block, which becomes a row for each of its own."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from glowsnake.blocks import Table
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.overlay.layer import LEFT, RIGHT
from glowsnake_frontend.text.language import numeral, tr_content
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import Area, Share
from glowsnake_frontend.ui.painter import Painter

_SIZE, _PITCH, _MOST_LINES, _GAP = 15, 20, 4, 24
_MEASURED = 3  # the longest texts of a column; measuring every cell would be slow


@dataclass(frozen=True, slots=True)
class _Column:
    width: float
    align: float
    wraps: bool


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
        parts = Area(0, 0, width - 2 * PAD, 0).row(*shares, gap=_GAP)
        columns = [
            _Column(part.width, align, wraps=part.width < need - 1)
            for part, align, need in zip(parts, self._aligns, needs, strict=True)
        ]
        head = [_Headings(self._headings, columns)] if self._headings else []
        return [*head, *(_Line(row, columns, paint) for row in self._rows)]


class _Headings(Row):
    focusable = False
    height = 30

    def __init__(self, cells: Sequence[str], columns: Sequence[_Column]) -> None:
        super().__init__(cells[0] if cells else "")
        self.cells, self._columns = cells, columns

    def _parts(self, area: Area) -> Iterable[tuple[str, Area, _Column]]:
        parts = area.inset(PAD, 0).row(*(each.width for each in self._columns), gap=_GAP)
        return zip(self.cells, parts, self._columns, strict=False)

    def draw(self, paint: Painter, area: Area) -> None:
        for words, part, column in self._parts(area):
            paint.text(part, words, 13, paint.accent, align=column.align, bold=True)


class _Line(_Headings):
    grounded = True

    def __init__(self, cells: Sequence[str], columns: Sequence[_Column], paint: Painter) -> None:
        super().__init__(cells, columns)
        # An estimate, since wrapping every cell of a long table would be slow.
        letter = paint.measure("n", _SIZE)
        needs = [
            len(c) * letter / max(k.width, 1)
            for c, k in zip(cells, columns, strict=False)
            if k.wraps
        ]
        self.height = 10 + _PITCH * int(clamp(math.ceil(max(needs, default=1)), 1, _MOST_LINES))

    def draw(self, paint: Painter, area: Area) -> None:
        for words, part, column in self._parts(area):
            ink = paint.soft(0.85)
            if column.wraps and self.height >= 2 * _PITCH:
                paint.paragraph(part, words, _SIZE, ink, pitch=_PITCH, align=column.align)
            else:
                paint.text(part, words, _SIZE, ink, align=column.align)


def _in_words(cell: str | float) -> str:
    return tr_content(cell) if isinstance(cell, str) else numeral(cell)


def _widest(paint: Painter, texts: Sequence[str]) -> float:
    longest = sorted(texts, key=len)[-_MEASURED:]
    return max(paint.measure(each, _SIZE, bold=True) for each in longest) + 4
