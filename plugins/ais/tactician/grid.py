"""A set of cells as the bits of one number, so that a whole front advances in a few shifts."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from glowsnake import Cell


class Grid:
    """Each row has a spare bit at its end, which keeps a shift from reaching the next row."""

    def __init__(self, size: tuple[int, int], wraps: bool) -> None:
        width, height = size
        self._stride = width + 1
        cells = [(x, y) for y in range(height) for x in range(width)]
        self.whole = self.bits(cells)
        self.spread = self._spreader(width, height, wraps)
        """The neighbours of some cells. It may add bits that are off the board."""
        self._beside: dict[int, tuple[int, ...]] = {}

    def bit(self, cell: Cell) -> int:
        return 1 << cell[1] * self._stride + cell[0]

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.bit, set(cells)))

    def beside(self, bit: int) -> tuple[int, ...]:
        if bit not in self._beside:
            left, found = self.spread(bit) & self.whole, []
            while left:
                lowest = left & -left
                found.append(lowest)
                left ^= lowest
            self._beside[bit] = tuple(found)
        return self._beside[bit]

    def _spreader(self, width: int, height: int, wraps: bool) -> Callable[[int], int]:
        row, across, down = self._stride, width - 1, self._stride * (height - 1)
        if not wraps:
            return lambda at: at << 1 | at >> 1 | at << row | at >> row
        left, top = self.bits((0, y) for y in range(height)), (1 << width) - 1
        return lambda at: (
            (at << 1 | at >> 1 | at << row | at >> row)
            | ((at & left) << across | at >> across & left | (at & top) << down | at >> down)
        )


@lru_cache(maxsize=4)
def grid_of(size: tuple[int, int], wraps: bool) -> Grid:
    return Grid(size, wraps)
