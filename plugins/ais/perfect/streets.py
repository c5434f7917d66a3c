"""The board as one-way streets, on which it is easy to tell whether a snake is safe.

The board is cut into 2×2 blocks, 3 cells across at the end of an odd side, and traffic circles
each block the same way. A cell lies between two hubs: the middle of its block, and the junction
where that block meets its neighbours. The whole rim counts as one junction.

Between two blocks, two lanes run side by side and form a gate. Either both keep to their blocks,
and so pass from one junction to the next, or both cross over, which joins the blocks' circles
into one. So each move through a gate links two hubs: two blocks, or two junctions. While the links
that a body makes hold no loop, the other gates can be set so that the blocks form one tree. Its
outline is a tour of every cell that takes in the body, and a snake on a tour cannot be shut in.

A board with two odd sides has no tour. There the last cell has a twin, diagonally next to it,
which shares its number: a tour takes in one or the other.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from glowsnake import Cell, Direction


class Lane(NamedTuple):
    """A move from one cell to the next. Cells and hubs are numbers, from one series."""

    cell: int
    """The cell that it leads to."""
    with_traffic: bool
    gate: tuple[int, int, int] | None = None
    """The hub it leaves, the hub it reaches, and the cell where the gate's other lane starts."""


class Streets:
    """The streets of one board. It depends only on its arguments, and never changes."""

    def __init__(self, width: int, height: int, clockwise: bool) -> None:
        self.size, self.clockwise = (width, height), clockwise
        self.twin = (width - 2, height - 2) if width % 2 and height % 2 else None
        self.cells = [(x, y) for y in range(height) for x in range(width) if (x, y) != self.twin]
        self.numbers = numbers = {cell: number for number, cell in enumerate(self.cells)}
        hubs: dict[object, int] = {}

        def hub(name: object) -> int:
            return hubs.setdefault(name, len(self.cells) + len(hubs))

        self.blocks = [hub(("block", self._block(cell))) for cell in self.cells]
        self.junctions = [hub(("junction", self._junction(cell))) for cell in self.cells]
        self.count = len(self.cells) + len(hubs)
        """The number of cells and hubs together."""
        self.lanes = [self._lanes(cell) for cell in self.cells]
        """The lanes out of each cell, including those against the traffic."""
        self.entries: list[list[tuple[int, Lane]]] = [[] for _ in self.cells]
        """The lanes into each cell, each with the cell that it comes from."""
        for start, lanes in enumerate(self.lanes):
            for lane in lanes:
                self.entries[lane.cell].append((start, lane))
        self.exits = [[lane for lane in lanes if lane.with_traffic] for lanes in self.lanes]
        self.neighbours = [[lane.cell for lane in lanes] for lanes in self.lanes]
        if self.twin:
            numbers[self.twin] = len(self.cells) - 1

    def tour(self, body: list[int], goal: int) -> list[int]:
        """The way to a cell along a tour that takes in a body, given tail first, with no loop."""
        onward: dict[int, int] = {}
        joined = {block: block for block in self.blocks}

        def tree(block: int) -> int:
            while joined[block] != block:
                joined[block] = joined[joined[block]]
                block = joined[block]
            return block

        def take(start: int, lane: Lane) -> None:
            onward[start] = lane.cell
            if lane.gate:
                left, reached, other = lane.gate
                onward[other] = next(
                    back.cell for back in self.exits[other] if back.gate == (reached, left, start)
                )
                joined[tree(self.blocks[start])] = tree(self.blocks[lane.cell])

        for start, end in pairwise(body):
            take(start, next(lane for lane in self.exits[start] if lane.cell == end))
        for start, exits in enumerate(self.exits):
            if start not in onward:
                circling, crossing = exits[0], exits[-1]
                apart = tree(self.blocks[start]) != tree(self.blocks[crossing.cell])
                take(start, crossing if apart else circling)
        route = [onward[body[-1]]]
        while route[-1] != goal:
            route.append(onward[route[-1]])
        return route

    def _block(self, cell: Cell) -> Cell:
        """The top left cell of a cell's block."""
        (x, y), (width, height) = cell, self.size
        return 2 * min(x // 2, width // 2 - 1), 2 * min(y // 2, height // 2 - 1)

    def _junction(self, cell: Cell) -> Cell | None:
        (x, y), (width, height) = cell, self.size
        on_rim = x in (0, width - 1) or y in (0, height - 1)
        return None if on_rim else ((x + 1) // 2, (y + 1) // 2)

    def _circling(self, cell: Cell) -> tuple[Direction, Direction]:
        """The way round a cell's block, and the way out of the side that this runs along."""
        up, left, down, right = Direction
        sides = [(right, up), (down, right), (left, down), (up, left)]
        if not self.clockwise:
            sides = [(way.opposite, out) for way, out in sides]

        def is_inside(near: Cell) -> bool:
            on_board = near in self.numbers or near == self.twin
            return on_board and self._block(near) == self._block(cell)

        return next(
            (way, out)
            for way, out in sides
            if is_inside(way.beyond(cell)) and not is_inside(out.beyond(cell))
        )

    def _lanes(self, cell: Cell) -> list[Lane]:
        """A cell's lanes: round the block, across to the next one, then against the traffic."""
        numbers = self.numbers
        way, out = self._circling(cell)
        start, ahead = numbers[cell], numbers[way.beyond(cell)]
        lanes = [Lane(ahead, True)]
        if (across := numbers.get(out.beyond(cell))) is not None:
            other = numbers[way.beyond(out.beyond(cell))]
            lanes = [
                Lane(ahead, True, (self.junctions[start], self.junctions[ahead], other)),
                Lane(across, True, (self.blocks[start], self.blocks[across], other)),
            ]
        nears = (numbers.get(side.beyond(cell)) for side in Direction)
        return lanes + [Lane(near, False) for near in nears if near not in (None, ahead, across)]


@lru_cache(maxsize=4)
def streets_of(size: tuple[int, int], clockwise: bool) -> Streets:
    return Streets(*size, clockwise)
