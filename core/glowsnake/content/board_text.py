"""Boards drawn as text, for levels and scenarios."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from glowsnake import limits
from glowsnake.content.table import RowError
from glowsnake.grid import Cell, Direction
from glowsnake.problems import quoted

EMPTY = "."
HEADS = tuple("ABCDEFGH")
ARROWS = {"^": Direction.UP, "<": Direction.LEFT, "v": Direction.DOWN, ">": Direction.RIGHT}
RESERVED = (EMPTY, *HEADS, *ARROWS)
_FILE_NAME = re.compile(r".*\w\.(?i:png|jpe?g|gif|bmp|svg|txt|csv|json|toml|tmx|xsb|sok|map|lvl)")
_Rows = list[list[str]]


class Body(NamedTuple):
    """A snake as it is drawn."""

    cells: list[Cell]
    """Head first."""
    ways: str
    """For each cell, the letter of the direction in which it was entered."""


@dataclass(frozen=True)
class BoardText:
    """Rows of glyphs, one for each cell."""

    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def read(cls, text: str) -> "BoardText":
        """Spaces between the cells are optional, or they are floor. Indentation does not count."""
        side, lines = limits.BOARD_SIDE, _lines_of(text)
        rows = [
            [glyph for glyph in characters(line) if not glyph.isspace()] for line in lines if line
        ]
        if _spaces_are_floor(lines, rows):
            rows = [[glyph.strip() or EMPTY for glyph in characters(line)] for line in lines]
            width = max(map(len, rows))
            rows = [row + [EMPTY] * (width - len(row)) for row in rows]
        [(width, _)] = Counter(map(len, rows)).most_common(1)  # so that the odd row is blamed
        if max(width, len(rows)) > limits.BOARD_SIDE:
            raise ValueError(f"the board is over the limit of {side}×{side}.")
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                words = f"row {number} has {len(row)} cells, where others have {width}."
                raise RowError(words, number - 1)
        return cls(tuple(map(tuple, rows)))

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


def characters(text: str) -> list[str]:
    """As a reader counts them: an emoji of several parts, or a letter with its accent, is one."""
    if text.isascii():
        return list(text)
    import regex  # slow to import

    return regex.findall(r"\X", text)


def _lines_of(text: str) -> list[str]:
    """From the first row to the last, less their indentation and the spaces at their ends."""
    lines = "\n".join(re.sub(r"[^\S\t ]", " ", line.rstrip()) for line in text.splitlines())
    if not (lines := textwrap.dedent(lines).strip("\n")):
        raise ValueError("the board is empty. Draw it with a . for each empty cell.")
    if len(lines) < 300 and _FILE_NAME.fullmatch(lines):
        raise ValueError(
            f"board takes rows of text, not a file name such as {quoted(lines)}. "
            "Draw the board here between triple quotes, with a . for each empty cell."
        )
    return lines.split("\n")


def _spaces_are_floor(lines: list[str], unspaced: _Rows) -> bool:
    """Whether the spaces are empty cells, as in Sokoban. Raises if they may or may not be."""
    words = [line.split() for line in lines if line]
    text = "\n".join(line.strip() for line in lines)
    one_space_a_cell = "  " not in text and list(map(len, words)) == list(map(len, unspaced))
    if " " not in text or "\t" in text or one_space_a_cell:
        return False
    spaced = [characters(line) for line in lines if line]
    gaps = {tuple(x for x, glyph in enumerate(row) if glyph == " ") for row in spaced}
    has_dots, fits_with_spaces = EMPTY in text, _is_rectangle(spaced)
    if _is_rectangle(unspaced):
        spaces_line_cells_up = len(gaps) == 1 or not fits_with_spaces
        if spaces_line_cells_up and (has_dots or len(spaced) == 1 or not text.isascii()):
            return False
        is_unclear = spaces_line_cells_up or has_dots
    elif has_dots and not fits_with_spaces:
        return False  # a row has a cell too many or too few
    else:
        is_unclear = False
    if is_unclear or all(glyph == " " for row in spaced for glyph in row[1::2]):
        raise ValueError(
            "this can be read two ways: its spaces may be empty cells, or may only part the cells. "
            "Write a . for each empty cell, with one space between cells or none."
        )
    return True


def _is_rectangle(rows: _Rows) -> bool:
    return len(set(map(len, rows))) == 1
