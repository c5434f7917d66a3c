"""Which part of the board the editor shows, and how large."""

import math
from dataclasses import replace

from glowsnake import Cell
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layout import Box, Layout, Point, inside
from glowsnake_frontend.render.view import View

_LARGEST_CELL = 56  # in units
_SMALLEST_AT_FIRST = 9
_BEYOND = 0.5  # cells of room past the board's edge
_MARGIN = 2  # cells that stay in view round the cursor


class Viewport:
    def __init__(self) -> None:
        self.view = View((0, 0, 1, 1), (0, 0, 1, 1), 1)
        """That of the last frame."""
        self._size = (0, 0)
        self._zoom = self._most_zoom = 1.0
        self._middle: Point = (0, 0)

    @property
    def zoomed(self) -> bool:
        return self._zoom > 1

    def place(self, layout: Layout, box: Box, size: tuple[int, int], cursor: Cell) -> Layout:
        """The layout with the board in a box. A board of a new size is shown whole if it can be."""
        fitting = max(min(box[2] / size[0], box[3] / size[1], _LARGEST_CELL * layout.unit), 0.01)
        self._most_zoom = _LARGEST_CELL * layout.unit / fitting
        if size != self._size:
            self._size, self._middle = size, cursor
            is_tiny = fitting < _SMALLEST_AT_FIRST * layout.unit
            self._zoom = 2 * _SMALLEST_AT_FIRST * layout.unit / fitting if is_tiny else 1
        cell = fitting * self._zoom
        cell = math.floor(cell) if cell >= 8 else cell
        x, y = (_kept_in(self._middle[n], box[n + 2] / cell, size[n]) for n in (0, 1))
        self._middle = (x, y)
        left, top = (
            round(box[n] + box[n + 2] / 2 - (self._middle[n] + 0.5) * cell) for n in (0, 1)
        )
        board = (left, top, size[0] * cell, size[1] * cell)
        if not self.zoomed:
            self.view = View(board, board, cell)
            return layout.showing_all(cell, board)
        self.view = View(box, board, cell)
        return replace(layout, cell=cell, board=box, zoomed=True, views=(self.view,))

    def cell_at(self, x: float, y: float) -> Cell | None:
        return self.view.nearest_cell(x, y) if inside(self.view.floor, x, y) else None

    def zoom(self, factor: float, at: Point) -> None:
        """The point `at` stays where it is in the window."""
        before, self._zoom = self._zoom, clamp(self._zoom * factor, 1, self._most_zoom)
        self._zoom = 1 if self._zoom < 1.001 else self._zoom
        x, y = (at[n] + (self._middle[n] - at[n]) * before / self._zoom for n in (0, 1))
        self._middle = (x, y)

    def scroll(self, across: float, down: float) -> None:
        """By so many pixels."""
        cell = self.view.cell
        self._middle = (self._middle[0] + across / cell, self._middle[1] + down / cell)

    def scroll_toward(self, x: float, y: float, seconds: float) -> None:
        """The further a pixel lies outside the view, the faster."""
        left, top, width, height = self.view.box
        across, down = x - clamp(x, left, left + width), y - clamp(y, top, top + height)
        self.scroll(across * 10 * seconds, down * 10 * seconds)

    def show(self, cell: Cell) -> None:
        reach = [max(self.view.box[n + 2] / self.view.cell / 2 - _MARGIN, 0) for n in (0, 1)]
        x, y = (clamp(self._middle[n], cell[n] - reach[n], cell[n] + reach[n]) for n in (0, 1))
        self._middle = (x, y)


def _kept_in(middle: float, seen: float, cells: int) -> float:
    nearest = min(seen / 2 - _BEYOND, cells / 2)
    return clamp(middle + 0.5, nearest, cells - nearest) - 0.5 if seen < cells else cells / 2 - 0.5
