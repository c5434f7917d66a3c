"""A level as the editor holds it. Each change gives a new value, which is all that undo needs."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, permutations, takewhile
from typing import Any, NamedTuple

from glowsnake import Cell
from glowsnake.internal import Body

MOST_FIGURES = 1000


class Piece(NamedTuple):
    """A food or a tile. It may be one that is switched off, or not installed."""

    id: str
    glyph: str = ""
    """What its file has it as, if it comes from one."""
    pair: int = 0
    """Linked tiles with one id and one number are twins. 0 for all else."""


class Figure(NamedTuple):
    """What a mod's brush has drawn."""

    key: str
    id: str


@dataclass(frozen=True, slots=True)
class Drawing:
    size: tuple[int, int]
    name: str = ""
    ground: Mapping[Cell, Piece] = field(default_factory=dict)
    figures: Mapping[Cell, tuple[Figure, ...]] = field(default_factory=dict)
    snakes: Mapping[int, Body] = field(default_factory=dict)
    """By seat. Nothing of `ground` lies under one, since a board has one glyph for a cell."""
    rules: Mapping[str, Any] = field(default_factory=dict)
    """The keys of its ruleset, as in TOML."""

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1]

    @property
    def snake_cells(self) -> set[Cell]:
        return {cell for body in self.snakes.values() for cell in body.cells}

    @property
    def count(self) -> int:
        return len(self.ground) + len(self.figures) + len(self.snakes)

    @property
    def ids(self) -> set[str]:
        figures = (figure for here in self.figures.values() for figure in here)
        return {each.id for each in self.ground.values()} | {each.id for each in figures}

    def pairs(self) -> list[list[Cell]]:
        """The cells of each pair of linked tiles. One that waits for its twin is alone."""
        pairs: dict[tuple[str, int], list[Cell]] = {}
        for cell, piece in self.ground.items():
            if piece.pair:
                pairs.setdefault((piece.id, piece.pair), []).append(cell)
        return list(pairs.values())

    def twins(self) -> dict[Cell, Cell]:
        whole = (cells for cells in self.pairs() if len(cells) == 2)
        return {one: other for cells in whole for one, other in permutations(cells)}

    def with_pieces(self, cells: Iterable[Cell], full_id: str, *, solid: bool) -> "Drawing":
        """Snakes are spared, and a solid tile takes the place of figures."""
        taken, piece = self.snake_cells, Piece(full_id)
        new = {cell: piece for cell in cells if cell not in taken and self.at(cell) != full_id}
        figures = _without(self.figures, new) if solid else self.figures
        return replace(self, ground={**self.ground, **new}, figures=figures)

    def with_linked(self, cells: Iterable[Cell], full_id: str) -> "Drawing":
        """Each becomes the twin of one that waits, or else waits itself."""
        drawing, taken = self, self.snake_cells
        for cell in cells:
            if cell not in taken and drawing.at(cell) != full_id:
                alone = (drawing.ground[each[0]] for each in drawing.pairs() if len(each) == 1)
                piece = next((each for each in alone if each.id == full_id), None)
                piece = piece or Piece(full_id, pair=drawing.last_pair + 1)
                drawing = replace(drawing, ground={**drawing.ground, cell: piece})
        return drawing

    def with_figures(self, cells: Iterable[Cell], figure: Figure) -> "Drawing":
        taken = self.snake_cells
        new = {cell: (figure,) for cell in cells if cell not in taken}
        return replace(self, figures={**self.figures, **new})

    def with_snake(self, seat: int, body: Body) -> "Drawing":
        cleared = self.without(set(body.cells))
        return replace(cleared, snakes={**cleared.snakes, seat: body})

    def with_rules(self, rules: Mapping[str, Any]) -> "Drawing":
        """None takes a key out."""
        merged = {**self.rules, **rules}
        return replace(self, rules={key: each for key, each in merged.items() if each is not None})

    def at(self, cell: Cell) -> str | None:
        piece = self.ground.get(cell)
        return piece.id if piece else None

    @property
    def last_pair(self) -> int:
        return max((piece.pair for piece in self.ground.values()), default=0)

    def without(self, cells: Collection[Cell]) -> "Drawing":
        """A snake loses all from the first of these cells to its tail."""
        snakes = {}
        for seat, body in self.snakes.items():
            if kept := list(takewhile(lambda cell: cell not in cells, body.cells)):
                snakes[seat] = body if kept == body.cells else body_of(kept, body.ways)
        ground, figures = _without(self.ground, cells), _without(self.figures, cells)
        return replace(self, ground=ground, figures=figures, snakes=snakes)

    def erased(self, cells: Collection[Cell]) -> "Drawing":
        """Without the top thing of each cell."""
        bare = self.without({cell for cell in cells if cell not in self.figures})
        return replace(bare, figures=_without(bare.figures, cells))

    def only(self, wanted: Callable[[Cell], bool]) -> "Drawing":
        """With what lies on such cells, and the snakes that lie wholly on them."""
        return replace(
            self,
            ground={cell: each for cell, each in self.ground.items() if wanted(cell)},
            figures={cell: each for cell, each in self.figures.items() if wanted(cell)},
            snakes={n: body for n, body in self.snakes.items() if all(map(wanted, body.cells))},
        )

    def resized(self, size: tuple[int, int]) -> "Drawing":
        if size == self.size:
            return self
        new = replace(self, size=size)
        cells = (*self.ground, *self.figures, *self.snake_cells)
        return new.without({cell for cell in cells if not new.holds(cell)})

    def shifted(self, to: Callable[[Cell], Cell], ways: Mapping[int, int]) -> "Drawing":
        """With each thing on another cell. `ways` translates the letters of the snakes' ways."""
        return replace(
            self,
            ground={to(cell): each for cell, each in self.ground.items()},
            figures={to(cell): each for cell, each in self.figures.items()},
            snakes={
                seat: Body([*map(to, body.cells)], body.ways.translate(ways))
                for seat, body in self.snakes.items()
            },
        )

    def under(self, part: "Drawing") -> "Drawing":
        """With another's things laid over it."""
        bare = self.without({*part.ground, *part.snake_cells})
        return replace(
            bare,
            ground={**bare.ground, **part.ground},
            figures={**bare.figures, **part.figures},
            snakes={**bare.snakes, **part.snakes},
        )

    def copied(self, first_pair: int) -> "Drawing":
        """With no snakes, and with linked tiles that are not twins of the originals."""
        numbers = {cell: n for n, cells in zip(count(first_pair), self.pairs()) for cell in cells}
        ground = {
            cell: Piece(piece.id, pair=numbers[cell]) if piece.pair else piece
            for cell, piece in self.ground.items()
        }
        return replace(self, ground=ground, snakes={})


def body_of(cells: list[Cell], ways: str) -> Body:
    """As a board gives it back: the tail's own way is not written, and a lone head has none."""
    ways = ways[: len(cells) - 1]
    return Body(cells, ways + (ways[-1:] or "R"))


def _without(things: Mapping[Cell, Any], cells: Collection[Cell]) -> dict[Cell, Any]:
    return {cell: each for cell, each in things.items() if cell not in cells}


class History:
    """The drawing, with those before and after it."""

    MOST_THINGS = 2_000_000
    """In all the steps to undo. Past that, the oldest are forgotten."""

    def __init__(self, drawing: Drawing) -> None:
        self.now = drawing
        self.before: list[Drawing] = []
        self.after: list[Drawing] = []

    def do(self, drawing: Drawing) -> bool:
        """Returns whether it differs."""
        if drawing == self.now:
            return False
        self.before.append(self.now)
        self.now, self.after = drawing, []
        held = sum(each.count for each in self.before)
        while held > self.MOST_THINGS:
            held -= self.before.pop(0).count
        return True

    def rename(self, name: str) -> None:
        """In every step, so that undo takes back a stroke, and not the name."""
        self.now = replace(self.now, name=name)
        self.before, self.after = (
            [replace(each, name=name) for each in steps] for steps in (self.before, self.after)
        )

    def undo(self) -> None:
        if self.before:
            self.after.append(self.now)
            self.now = self.before.pop()

    def redo(self) -> None:
        if self.after:
            self.before.append(self.now)
            self.now = self.after.pop()
