"""The block of icons to choose from, which becomes a row for each line of its grid."""

from collections.abc import Callable, Sequence

from glowsnake.blocks import IconChooser
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

_SIDE, _GAP = 54, 4


class IconRow(Row):
    bare = True
    height = _SIDE

    def __init__(
        self, block: IconChooser, tell: Callable[[int], object], places: range | None = None
    ) -> None:
        """`places` are those of the icons on this line, and may go past the last one."""
        super().__init__("")
        self._block, self._tell = block, tell
        self._places = places or range(len(block.icons))
        self._count = min(len(self._places), len(block.icons) - self._places.start)
        self._cells: Sequence[Area] = ()
        self._choose(0)

    def _choose(self, column: int) -> None:
        self.column = int(clamp(column, 0, self._count - 1))
        self.hint = self._block.icons[self._places[self.column]]

    @property
    def focus_box(self) -> Box:
        return self._cells[self.column].box if self._cells and self.box[2] else self.box

    def lines(self, paint: Painter, width: float) -> Sequence[Row]:
        columns = max(int(width // (_SIDE + _GAP)), 1)
        firsts = range(0, len(self._block.icons), columns)
        return [IconRow(self._block, self._tell, range(n, n + columns)) for n in firsts]

    def come_from(self, other: Row) -> None:
        if isinstance(other, IconRow):
            self._choose(other.column)

    def take_over(self, other: Row) -> None:
        self.come_from(other)

    def on_key(self, key: str) -> bool:
        if key in ("enter", "space"):
            self._tell(self._places[self.column])
        elif key in ("left", "right"):
            self._choose(self.column + (1 if key == "right" else -1))
        return key in ("enter", "space", "left", "right")

    def on_point(self, x: float, y: float) -> bool:
        under = [n for n, cell in enumerate(self._cells) if inside(cell.box, x, y)]
        if under:
            self._choose(under[0])
        return bool(under)

    def draw(self, paint: Painter, area: Area) -> None:
        block = self._block
        color = rgb(block.color) if block.color else paint.accent
        self._cells = area.row(*[REST] * len(self._places), gap=_GAP)[: self._count]
        for place, cell in zip(self._places, self._cells, strict=False):
            paint.ground(cell, radius=9)
            if place == block.value:
                paint.glowing.box(cell, color, radius=9, outline=1.5, fill=0.2)
            paint.icon(cell, block.icons[place], 32, color)
