"""Boards drawn as text, for levels and scenarios."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from glowsnake import limits
from glowsnake.content.table import RowError
from glowsnake.grid import Cell, Direction
from glowsnake.problems import quoted

EMPTY = "."
HEADS = tuple("ABCDEFGH")
ARROWS = {"^": Direction.UP, "<": Direction.LEFT, "v": Direction.DOWN, ">": Direction.RIGHT}
RESERVED = (EMPTY, *HEADS, *ARROWS)
_FILE_NAME = re.compile(r"(?!.*\.\.[^/\\])[^#*<>^]*\w\.[^\W\d]\w{1,11}")
_TOO_LARGE = f"the board is over the limit of {limits.BOARD_SIDE}×{limits.BOARD_SIDE}."
_TWO_WAYS = (
    "this can be read two ways: its spaces and blank lines may be empty cells, or may only lay "
    "out the text. Write a . for each empty cell, with one space between cells or none."
)
_LINED_UP_BY_EYE = (
    " Each space is a cell, however wide the other characters look. Write a . for each empty cell."
)
_HARD_TO_SEE = {
    "\t": " It has a tab, which is not a cell. Write a . for each empty cell.",
    "…": " Its … is one character. If it stands for three cells, write three dots.",
}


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
    blank_rows: tuple[int, ...] = field(default=(), compare=False)
    """Those that were typed as a line with no glyph."""

    @classmethod
    def read(cls, text: str) -> "BoardText":
        """Spaces between the cells are optional, or they are floor. Indentation does not count."""
        _refuse_file_name(text.strip())
        lines = _lines_of(text)
        drawn = [line for line in lines if line.glyphs]
        match _meaning_of_blanks(lines):
            case _Blanks.UNCLEAR:
                raise ValueError(_TWO_WAYS)
            case _Blanks.FLOOR:
                blank = tuple(y for y, line in enumerate(lines) if not line.glyphs)
                return cls(_with_floor(lines), blank)
            case _Blanks.LAYOUT:
                _refuse_odd_row(drawn, [len(line.glyphs) for line in drawn])
                return cls(tuple(line.glyphs for line in drawn))

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def typed_row(self, y: int) -> int:
        """A row's place among the lines that have a glyph. A mistake finds its line by that."""
        return y - sum(blank < y for blank in self.blank_rows)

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


class _Line(NamedTuple):
    text: str
    """Less the board's indentation, and less the spaces at its end."""
    glyphs: tuple[str, ...]
    """All but the blanks."""
    spaces_after: int

    @property
    def width(self) -> int:
        """In cells, if spaces are floor."""
        return len(self.glyphs) + self.text.count(" ")

    @property
    def shape(self) -> str:
        """The text with an x for each glyph."""
        return re.sub(r"[^ ]+", lambda word: "x" * len(characters(word[0])), self.text)


class _Blanks(Enum):
    """What a board's spaces and blank lines mean."""

    LAYOUT = auto()
    FLOOR = auto()
    UNCLEAR = auto()


def _refuse_file_name(text: str) -> None:
    """A board of one row, such as `A.oo`, has few different letters, and mostly a head."""
    if len(text) > 300 or "\n" in text or not _FILE_NAME.fullmatch(text):
        return
    letters = {letter for letter in text if letter.isalnum() and letter not in RESERVED}
    if len(letters) >= (5 if HEADS[0] in text else 3):
        raise ValueError(
            f"board takes rows of text, not a file name such as {quoted(text)}. "
            "Draw the board here between triple quotes, with a . for each empty cell."
        )


def _lines_of(text: str) -> list[_Line]:
    """From the first row to the last, with any rows of spaces that were typed around them."""
    typed = text.splitlines()
    if typed and typed[-1].isspace() and not text.endswith("\n"):
        typed.pop()  # the indentation of the closing quotes
    drawn = list(islice(filter(str.strip, typed), limits.BOARD_SIDE + 1))
    if not drawn:
        raise ValueError("the board is empty. Draw it with a . for each empty cell.")
    if len(drawn) > limits.BOARD_SIDE:
        raise ValueError(_TOO_LARGE)
    indent = min(len(line) - len(line.lstrip()) for line in drawn)
    longest = max(len(line.rstrip()) for line in drawn)
    rows = [y for y, line in enumerate(typed) if len(line) >= longest or line.strip()]
    typed = typed[rows[0] : rows[-1] + 1]
    read = {line: _line_of(line[indent:]) for line in dict.fromkeys(typed)}
    return [read[line] for line in typed]


def _line_of(typed: str) -> _Line:
    text = re.sub(r"[^\S\t ]", " ", typed.rstrip())
    words = text.split(maxsplit=limits.BOARD_SIDE)
    glyphs = tuple(islice(_glyphs_in(words), limits.BOARD_SIDE + 1))
    if len(glyphs) > limits.BOARD_SIDE:
        raise ValueError(_TOO_LARGE)
    return _Line(text, glyphs, len(typed) - len(text))


def _glyphs_in(words: list[str]) -> Iterator[str]:
    """One at a time, so that a row past the limit is not read to its end."""
    for word in words:
        if len(word) == 1 or word.isascii():
            yield from word
        else:
            import regex  # slow to import

            yield from (found[0] for found in regex.finditer(r"\X", word))


def _meaning_of_blanks(lines: list[_Line]) -> _Blanks:
    """In the examples below, a / ends a row."""
    drawn = [line for line in lines if line.glyphs]
    if any("\t" in line.text for line in drawn) or _has_one_space_between_cells(drawn):
        return _Blanks.LAYOUT  # "# # #/# A #"
    if any(EMPTY in line.glyphs for line in drawn):
        return _meaning_beside_dots(drawn)
    return _meaning_without_dots(lines, drawn)


def _meaning_beside_dots(drawn: list[_Line]) -> _Blanks:
    """The dots are floor, so spaces are too only if that makes the rows fit better."""
    odd_without_spaces = _odd_rows([len(line.glyphs) for line in drawn])
    odd_with_spaces = _odd_rows([line.width for line in drawn])
    if len(odd_with_spaces) < len(odd_without_spaces):
        # "# . #/#   #", or else "#####/#A. #"
        return _Blanks.UNCLEAR if _fills_only_even_columns(drawn) else _Blanks.FLOOR
    if odd_without_spaces or _spaces_align_cells(drawn):
        return _Blanks.LAYOUT  # "##. .##/.A. ..."
    return _Blanks.UNCLEAR  # "#. A#/# .##"


def _meaning_without_dots(lines: list[_Line], drawn: list[_Line]) -> _Blanks:
    has_spaces = any(" " in line.text for line in drawn)
    fits_without_spaces = not _odd_rows([len(line.glyphs) for line in drawn])
    is_aligned = has_spaces and fits_without_spaces and _spaces_align_cells(drawn)
    if is_aligned and (len(lines) == 1 or _has_wide_glyphs(drawn)):
        return _Blanks.LAYOUT  # "A  *  *", or "🧱 🧱 🧱/🧱 A  🧱"
    if is_aligned:
        return _Blanks.UNCLEAR  # "#  A  #/#  #  #"
    if _has_margin(lines):
        return _Blanks.UNCLEAR  # "     /  A  /  #  ": is the left margin indentation?
    if not has_spaces:
        return _meaning_of_blank_lines([line for line in lines if not line.glyphs])
    if _fills_only_even_columns(drawn):
        return _Blanks.UNCLEAR  # "# # #/#   #/# A #"
    return _Blanks.FLOOR  # "#####/# A #"


def _meaning_of_blank_lines(blank: list[_Line]) -> _Blanks:
    if not blank:
        return _Blanks.LAYOUT  # "###/#A*"
    if all(line.spaces_after for line in blank):
        return _Blanks.FLOOR  # "###/   /#A#"
    return _Blanks.UNCLEAR  # "###//#A#"


def _has_one_space_between_cells(drawn: list[_Line]) -> bool:
    is_spaced = all(line.text.lstrip() == " ".join(line.glyphs) for line in drawn)
    return is_spaced and any(len(line.glyphs) > 1 for line in drawn)


def _spaces_align_cells(drawn: list[_Line]) -> bool:
    """They are in the same columns of each row, or as cells they would not make a rectangle."""
    if _odd_rows([line.width for line in drawn]):
        return True
    return len({line.shape for line in drawn}) == 1


def _fills_only_even_columns(drawn: list[_Line]) -> bool:
    return not any("x" in line.shape[1::2] for line in drawn)


def _has_margin(lines: list[_Line]) -> bool:
    """A row of spaces above or below the glyphs, or a column of spaces after them."""
    if not (lines[0].glyphs and lines[-1].glyphs):
        return True
    drawn = [line for line in lines if line.glyphs]
    return all(line.spaces_after for line in drawn) and _is_typed_in_full(drawn)


def _is_typed_in_full(drawn: list[_Line]) -> bool:
    return len({line.width + line.spaces_after for line in drawn}) == 1


def _has_wide_glyphs(drawn: list[_Line]) -> bool:
    typed = {glyph for line in drawn for glyph in line.glyphs}
    # Only the start of each, since composing a long run of accents is slow.
    glyphs = (unicodedata.normalize("NFC", each[:8]) for each in typed)
    return any(len(each) > 1 or unicodedata.east_asian_width(each) in ("W", "F") for each in glyphs)


def _with_floor(lines: list[_Line]) -> tuple[tuple[str, ...], ...]:
    """Short rows are filled up, since editors trim the spaces at the ends of lines."""
    drawn = [line for line in lines if line.glyphs]
    width = max(line.width for line in drawn)
    if max(width, len(lines)) > limits.BOARD_SIDE:
        raise ValueError(_TOO_LARGE)
    if not _is_typed_in_full(drawn):
        widths = [line.width for line in lines]
        if any(EMPTY in line.glyphs for line in drawn):
            _refuse_odd_row(lines, widths)
        elif _has_wide_glyphs(drawn):
            _refuse_odd_row(lines, widths, _LINED_UP_BY_EYE)
        elif _has_kinked_wall(drawn) or _has_miscounted_end(drawn):
            _refuse_odd_row(lines, widths, " If that is meant, fill up the shorter rows with dots.")
    return tuple(tuple(_cells_of(line, width)) for line in lines)


def _cells_of(line: _Line, width: int) -> Iterator[str]:
    glyphs = iter(line.glyphs)
    return (next(glyphs) if mark == "x" else EMPTY for mark in line.shape.ljust(width))


def _has_kinked_wall(drawn: list[_Line]) -> bool:
    """The right wall is straight, but for inner rows with a space or two too many or too few."""
    top, bottom = drawn[0], drawn[-1]
    odd = [line for line in drawn if line.width != top.width]
    is_straight = bottom.width == top.width and 2 * len(odd) <= len(drawn)
    ends_in_wall = all(line.glyphs[-1] == top.glyphs[-1] for line in drawn)
    return is_straight and ends_in_wall and all(abs(line.width - top.width) <= 2 for line in odd)


def _has_miscounted_end(drawn: list[_Line]) -> bool:
    """The inner rows are of one width, and the top or the bottom wall does not fit them."""
    if len({line.width for line in drawn[1:-1]}) != 1:
        return False
    return _misses(drawn[0], drawn[1]) or _misses(drawn[-1], drawn[-2])


def _misses(wall: _Line, beside: _Line) -> bool:
    is_wall = " " not in wall.text and set(wall.glyphs) == {beside.glyphs[-1]}
    overhangs, leaves_a_gap = wall.width > beside.width, " " in beside.shape[wall.width :]
    return is_wall and (overhangs or leaves_a_gap) and abs(wall.width - beside.width) <= 2


def _odd_rows(widths: list[int]) -> list[int]:
    """Those that differ from the most common width."""
    [(usual, _)] = Counter(widths).most_common(1)
    return [y for y, width in enumerate(widths) if width != usual]


def _refuse_odd_row(lines: list[_Line], widths: list[int], remedy: str = "") -> None:
    rows = [y for y, line in enumerate(lines) if line.glyphs]
    [(usual, _)] = Counter(widths[y] for y in rows).most_common(1)
    usual_rows = [y for y in rows if widths[y] == usual]
    for number, y in enumerate(rows):
        if widths[y] != usual:
            only_here = set(lines[y].text).difference(*(lines[n].text for n in usual_rows))
            remedy = next((why for sign, why in _HARD_TO_SEE.items() if sign in only_here), remedy)
            words = f"row {y + 1} has {widths[y]} cells, where others have {usual}.{remedy}"
            raise RowError(words, number)  # its line is found by counting those with glyphs
