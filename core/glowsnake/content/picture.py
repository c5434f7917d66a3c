"""Boards drawn as text, for levels and scenarios."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from glowsnake import limits
from glowsnake.content.table import RowError
from glowsnake.grid import Cell, Direction

EMPTY = "."
HEADS = tuple("ABCDEFGH")
ARROWS = {"^": Direction.UP, "<": Direction.LEFT, "v": Direction.DOWN, ">": Direction.RIGHT}
RESERVED = (EMPTY, *HEADS, *ARROWS)


class Body(NamedTuple):
    """A snake as it is drawn."""

    cells: list[Cell]
    """Head first."""
    ways: str
    """For each cell, the letter of the direction in which it was entered."""


@dataclass(frozen=True)
class Picture:
    """Rows of glyphs, one for each cell."""

    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def read(cls, text: str) -> "Picture":
        """Spaces between the cells are optional. Blank lines and indentation do not count."""
        side = limits.BOARD_SIDE
        lines = [line.split() for line in islice(filter(str.strip, text.splitlines()), side + 1)]
        if not lines:
            raise ValueError("the board is empty. Draw it with a . for each empty cell.")
        rows = tuple(tuple(line) for line in lines)
        if any(glyph.isascii() and len(glyph) > 1 for glyph in set().union(*rows)):
            rows = tuple(tuple("".join(line)) for line in lines)
        [(width, _)] = Counter(map(len, rows)).most_common(1)  # so that the odd row is blamed
        if max(width, len(rows)) > limits.BOARD_SIDE:
            raise ValueError(f"the board is over the limit of {side}×{side}.")
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                words = f"row {number} has {len(row)} cells, where others have {width}."
                raise RowError(words, number - 1)
        return cls(rows)

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def glyphs(self) -> Iterator[tuple[Cell, str]]:
        """All but the empty cells, in reading order."""
        for y, row in enumerate(self.rows):
            yield from [((x, y), glyph) for x, glyph in enumerate(row) if glyph != EMPTY]

    def bodies(self, twins: Mapping[Cell, Cell]) -> tuple[dict[int, Body], dict[Cell, str]]:
        """Each seat's letter with the arrows that lead to it; and what is wrong with other arrows.

        An arrow may point across an edge, or into a linked tile: `twins` has their cells.
        """
        behind: dict[Cell, tuple[Cell, Direction]] = {}
        heads, strays = {}, {}
        for cell, glyph in self.glyphs():
            if glyph in HEADS:
                heads[HEADS.index(glyph)] = cell
            elif glyph in ARROWS:
                ahead = self._ahead(cell, ARROWS[glyph], twins)
                if behind.setdefault(ahead, (cell, ARROWS[glyph]))[0] != cell:
                    strays[cell] = "points at the same cell as another"
        bodies = {}
        for seat, head in heads.items():
            cells, ways = [head], []
            while cells[-1] in behind:
                cell, direction = behind.pop(cells[-1])
                cells.append(cell)
                ways.append(direction.letter)
            bodies[seat] = Body(cells, "".join(ways + (ways[-1:] or [Direction.RIGHT.letter])))
        return bodies, strays | {cell: "does not lead to a head" for cell, _ in behind.values()}

    def _ahead(self, cell: Cell, direction: Direction, twins: Mapping[Cell, Cell]) -> Cell:
        width, height = self.size
        for _ in range(len(twins) + 1):
            x, y = direction.beyond(cell)
            cell = (x % width, y % height)
            if cell not in twins:
                break
            cell = twins[cell]
        return cell

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in self.rows)
