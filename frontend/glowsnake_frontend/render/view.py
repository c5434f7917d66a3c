"""A part of the window through which the board is seen."""

import math
from dataclasses import dataclass, replace

from glowsnake import Cell

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def inside(box: Box, x: float, y: float) -> bool:
    return box[0] <= x < box[0] + box[2] and box[1] <= y < box[1] + box[3]


def short_way(offset: float, lap: int) -> float:
    """An offset along an axis that repeats after `lap` cells. With 0 it does not repeat."""
    return (offset + lap / 2) % lap - lap / 2 if lap else offset


@dataclass(frozen=True, slots=True)
class View:
    """Boxes are in pixels from the top left of the window, and points are in cells."""

    box: Box
    board: Box
    """Where the whole board lies. Under a camera, most of it is outside `box`."""
    cell: float
    laps: tuple[int, int] = (0, 0)
    """The board's width and height in cells, for each axis along which it is drawn repeating."""
    seat: int | None = None
    """Whose head the camera follows."""

    @property
    def middle(self) -> Point:
        return self.point(self.box[0] + self.box[2] / 2, self.box[1] + self.box[3] / 2)

    def pixel(self, x: float, y: float) -> Point:
        """Where a point is drawn. Of a board that repeats, it is on the nearest copy."""
        if any(self.laps):
            across, down = self.middle
            x = across + short_way(x - across, self.laps[0])
            y = down + short_way(y - down, self.laps[1])
        return (self.board[0] + (x + 0.5) * self.cell, self.board[1] + (y + 0.5) * self.cell)

    def point(self, x: float, y: float) -> Point:
        """The point at a pixel. It may be off the board."""
        return ((x - self.board[0]) / self.cell - 0.5, (y - self.board[1]) / self.cell - 0.5)

    def nearest_cell(self, x: float, y: float) -> Cell:
        """The cell at a pixel, or the nearest one that is both in view and on the board."""
        left, top, width, height = self.floor
        x, y = min(max(x, left + 1), left + width - 1), min(max(y, top + 1), top + height - 1)
        column, row = (math.floor(each + 0.5) for each in self.point(x, y))
        across, down = self.laps
        return (column % across if across else column, row % down if down else row)

    def shows(self, x: float, y: float, margin: float = 0) -> bool:
        """Whether a point is in view, or within so many cells of it."""
        (left, top, width, height), more = self.box, margin * self.cell
        wider = (left - more, top - more, width + 2 * more, height + 2 * more)
        return inside(wider, *self.pixel(x, y))

    @property
    def floor(self) -> Box:
        """The part of `box` that has board in it."""
        (left, width), (top, height) = self._covered(0), self._covered(1)
        return (left, top, width, height)

    def _covered(self, axis: int) -> tuple[float, float]:
        start, length = self.box[axis], self.box[axis + 2]
        if self.laps[axis]:
            return start, length
        first = max(start, self.board[axis])
        return first, min(start + length, self.board[axis] + self.board[axis + 2]) - first

    def copies(self) -> list[Box]:
        """Each place where the board must be drawn to fill the view."""
        size = self.board[2:]
        return [(left, top, *size) for left in self._starts(0) for top in self._starts(1)]

    def _starts(self, axis: int) -> list[float]:
        start, length = self.board[axis], self.board[axis + 2]
        if not self.laps[axis]:
            return [start]
        near, far = self.box[axis], self.box[axis] + self.box[axis + 2]
        starts = (start - length, start, start + length)
        return [each for each in starts if each < far and each + length > near]

    def shifted(self, dx: float, dy: float) -> "View":
        def moved(box: Box) -> Box:
            return (box[0] + dx, box[1] + dy, box[2], box[3])

        return replace(self, box=moved(self.box), board=moved(self.board)) if dx or dy else self
