"""Cells and the four directions between them."""

from enum import StrEnum

from pydantic_core import CoreSchema, core_schema

Cell = tuple[int, int]
"""`(x, y)`, counted from the top left."""


class Direction(StrEnum):
    """One of the four ways that a snake can head. Each equals its word: `"up"`."""

    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"

    dx: int
    dy: int
    letter: str
    opposite: "Direction"

    def __init__(self, word: str) -> None:
        # Plain attributes, not properties: every move reads them.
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
