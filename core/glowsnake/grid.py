"""Cells and the four directions between them."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import pairwise

from pydantic_core import CoreSchema, core_schema

Cell = tuple[int, int]
"""`(x, y)`, counted from the top left."""


class Direction(StrEnum):
    """One of the four ways that a snake can head. Each equals its word: `"up"`."""

    __slots__ = ("dx", "dy", "letter", "opposite")  # every move reads them, and this is quickest

    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"

    dx: int
    dy: int
    letter: str
    opposite: "Direction"

    def __init__(self, word: str) -> None:
        self.dx = (word == "right") - (word == "left")
        self.dy = (word == "down") - (word == "up")
        self.letter = word[0].upper()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        """As the type of a key, it takes the word, which strict validation would refuse."""
        return core_schema.enum_schema(cls, list(cls), sub_type="str", strict=False)

    def beyond(self, cell: Cell) -> Cell:
        """The next cell this way, which may be off the board."""
        return (cell[0] + self.dx, cell[1] + self.dy)


DIRECTIONS = tuple(Direction)
BY_LETTER = {direction.letter: direction for direction in DIRECTIONS}

for _index, _direction in enumerate(DIRECTIONS):
    _direction.opposite = DIRECTIONS[_index - 2]


def ways_along(cells: Sequence[Cell], heading: Direction) -> str:
    """The ways of a body whose cells are all next to each other."""
    by_offset = {(each.dx, each.dy): each.letter for each in DIRECTIONS}
    ways = [by_offset[a[0] - b[0], a[1] - b[1]] for a, b in pairwise(cells)]
    return "".join([*ways, ways[-1]]) if ways else heading.letter


def nearest_first(size: tuple[int, int], centre: Cell) -> Iterator[Cell]:
    """The cells of a board, by their distance from one."""
    (width, height), (x, y) = size, centre
    for reach in range(width + height):
        for dx in sorted(range(-reach, reach + 1), key=abs):
            rise = reach - abs(dx)
            for dy in (-rise, rise) if rise else (0,):
                if 0 <= x + dx < width and 0 <= y + dy < height:
                    yield x + dx, y + dy
