"""The cells of lines, boxes and areas."""

from collections.abc import Iterable
from typing import NamedTuple

from glowsnake import Cell, Direction
from glowsnake_frontend.editor.levels.drawing import Drawing


class Region(NamedTuple):
    """A rectangle of cells, with both corners inside."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Region":
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return cls(left, top, right, bottom)

    def holds(self, cell: Cell) -> bool:
        return self.left <= cell[0] <= self.right and self.top <= cell[1] <= self.bottom

    def moved(self, across: int, down: int, size: tuple[int, int]) -> "Region":
        """It stops at the edge of the board, so that nothing falls off."""
        across = min(max(across, -self.left), size[0] - 1 - self.right)
        down = min(max(down, -self.top), size[1] - 1 - self.bottom)
        return Region(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def outline(self) -> list[Cell]:
        rows = [(x, y) for x in range(self.left, self.right + 1) for y in (self.top, self.bottom)]
        sides = [(x, y) for y in range(self.top, self.bottom + 1) for x in (self.left, self.right)]
        return [*rows, *sides]


def line(start: Cell, end: Cell) -> list[Cell]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = max(abs(dx), abs(dy))
    shares = (step / steps for step in range(1, steps + 1))
    return [start, *((start[0] + round(dx * s), start[1] + round(dy * s)) for s in shares)]


def steps(start: Cell, end: Cell) -> Iterable[Direction]:
    """A way from one cell to another that a snake can take."""
    while start != end:
        dx, dy = end[0] - start[0], end[1] - start[1]
        way = max(Direction, key=lambda way: way.dx * dx + way.dy * dy)
        start = way.beyond(start)
        yield way


def area(drawing: Drawing, start: Cell) -> list[Cell]:
    """The cells that join this one side by side, and have the same food or tile, or none."""
    wanted, cells, seen = drawing.at(start), [start], {start}
    for x, y in cells:
        for near in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            if near not in seen and drawing.holds(near) and drawing.at(near) == wanted:
                seen.add(near)
                cells.append(near)
    return cells


def mirrored(
    cells: Iterable[Cell], size: tuple[int, int], *, across: bool, down: bool
) -> list[Cell]:
    """Each cell, followed by its mirror images."""
    return list(
        dict.fromkeys(
            (column, row)
            for x, y in cells
            for row in (y, size[1] - 1 - y)[: 1 + down]
            for column in (x, size[0] - 1 - x)[: 1 + across]
        )
    )
