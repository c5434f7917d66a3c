"""What each tool makes of a stroke, which the mouse or a key begins, moves and ends."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from glowsnake import Cell
from glowsnake_frontend.editor.edits import is_linked, stands
from glowsnake_frontend.editor.levels import shapes
from glowsnake_frontend.editor.levels.drawing import Drawing, Figure, History, body_of
from glowsnake_frontend.editor.levels.shapes import Region
from glowsnake_frontend.editor.levels.things import Token

_FLIPPED_WAYS = (str.maketrans("LR", "RL"), str.maketrans("UD", "DU"))
MIRRORS = ((False, False), (True, False), (False, True), (True, True))


class Tool(Enum):
    DRAW = auto()
    ERASE = auto()
    LINE = auto()
    BOX = auto()
    FILL = auto()
    SELECT = auto()
    SNAKE = auto()
    SCROLL = auto()


PAINTING = (Tool.DRAW, Tool.LINE, Tool.BOX, Tool.FILL)
AT_ONCE = (Tool.DRAW, Tool.ERASE, Tool.FILL, Tool.SCROLL)
"""With a key, these need no second press."""


@dataclass(slots=True)
class _Stroke:
    cells: list[Cell]
    ways: list[str] = field(default_factory=list)
    """A snake's steps from each cell to the next."""
    lifted: Region | None = None
    """The selection that it carries."""
    copies: bool = False


class Tools:
    def __init__(self, drawing: Drawing) -> None:
        self.history = History(drawing)
        self.tool = Tool.DRAW
        self.brush: Any = None
        """A food, a tile or a `Token`."""
        self.seat = 0
        self.mirror = MIRRORS[0]
        self.selection: Region | None = None
        self.shown = drawing
        """The drawing as it will be if the stroke ends here."""
        self._stroke: _Stroke | None = None

    @property
    def drawing(self) -> Drawing:
        return self.history.now

    @property
    def busy(self) -> bool:
        return self._stroke is not None

    @property
    def carrying(self) -> bool:
        return bool(self._stroke and self._stroke.lifted)

    def do(self, drawing: Drawing) -> bool:
        """Make a step that can be undone. Returns whether anything has changed."""
        if drawing.size != self.drawing.size:
            self.selection = None
        changed = self.history.do(drawing)
        self._stroke, self.shown = None, self.drawing
        return changed

    def undo(self) -> None:
        self.history.undo()
        self._stroke, self.selection, self.shown = None, None, self.drawing

    def redo(self) -> None:
        self.history.redo()
        self._stroke, self.selection, self.shown = None, None, self.drawing

    def choose(self, tool: Tool) -> None:
        self.cancel()
        self.tool, self.selection = tool, None

    def begin(self, cell: Cell) -> None:
        is_inside = self.selection and self.selection.holds(cell)
        self._stroke = _Stroke([cell], lifted=self.selection if is_inside else None)
        self._show(self._stroke)

    def move(self, cell: Cell) -> None:
        stroke = self._stroke
        if not stroke or cell == stroke.cells[-1] or self.tool is Tool.FILL:
            return
        if self.tool is Tool.SNAKE:
            _crawl(stroke, cell)
        elif self.tool in (Tool.DRAW, Tool.ERASE):
            stroke.cells += shapes.line(stroke.cells[-1], cell)
        else:
            stroke.cells[1:] = [cell]
        self._show(stroke)

    def end(self) -> bool:
        return self.do(self.shown)

    def cancel(self) -> None:
        if self._stroke:
            self.selection = self._stroke.lifted
        self._stroke, self.shown = None, self.drawing

    def images(self, cells: list[Cell]) -> list[Cell]:
        across, down = self.mirror
        return shapes.mirrored(cells, self.drawing.size, across=across, down=down)

    def erase(self, cell: Cell) -> bool:
        return self.do(self.drawing.erased(set(self.images([cell]))))

    def delete_selection(self) -> None:
        self.cancel()
        if region := self.selection:
            self.do(self._rest(region))

    def duplicate_selection(self, cell: Cell) -> None:
        """A copy follows the cursor from this cell, until the stroke ends."""
        self.cancel()
        if self.selection:
            self._stroke = _Stroke([cell], lifted=self.selection, copies=True)

    def flip_selection(self, axis: int) -> None:
        """Axis 0 swaps left and right, and 1 top and bottom."""
        self.cancel()
        if not (region := self.selection):
            return

        def flipped(cell: Cell) -> Cell:
            other = region[axis] + region[axis + 2] - cell[axis]
            return (cell[0], other) if axis else (other, cell[1])

        part = self.drawing.only(region.holds).shifted(flipped, _FLIPPED_WAYS[axis])
        self.do(self._rest(region).under(part))

    def _rest(self, region: Region) -> Drawing:
        """The drawing without a region. A snake that is partly in it stays."""
        inside = self.drawing.only(region.holds).snakes
        staying = {n: body for n, body in self.drawing.snakes.items() if n not in inside}
        return replace(self.drawing.only(lambda cell: not region.holds(cell)), snakes=staying)

    def _show(self, stroke: _Stroke) -> None:
        drawing, first, last = self.drawing, stroke.cells[0], stroke.cells[-1]
        if stroke.lifted:
            self._carry(stroke.lifted, last[0] - first[0], last[1] - first[1], copies=stroke.copies)
        elif self.tool is Tool.SELECT:
            self.selection = Region.between(first, last)
        elif self.tool is Tool.SNAKE:
            body = body_of(stroke.cells[::-1], "".join(reversed(stroke.ways)))
            self.shown = drawing.with_snake(self.seat, body)
        elif self.tool is Tool.ERASE:
            self.shown = drawing.erased(set(self.images(stroke.cells)))
        elif self.tool in PAINTING and self.brush:
            self.shown = self._painted(self.images(self._cells(stroke)))

    def _carry(self, region: Region, across: int, down: int, *, copies: bool) -> None:
        drawing = self.drawing
        self.selection = there = region.moved(across, down, drawing.size)
        dx, dy = there.left - region.left, there.top - region.top
        part = drawing.only(region.holds).shifted(lambda cell: (cell[0] + dx, cell[1] + dy), {})
        if there == region:
            self.shown = drawing
        elif copies:
            self.shown = drawing.under(part.copied(drawing.last_pair + 1))
        else:
            self.shown = self._rest(region).under(part)

    def _cells(self, stroke: _Stroke) -> list[Cell]:
        first, last = stroke.cells[0], stroke.cells[-1]
        if is_linked(self.brush):  # a row of them would be a chain of useless pairs
            return [first, last]
        if self.tool is Tool.LINE:
            return shapes.line(first, last)
        if self.tool is Tool.BOX:
            return Region.between(first, last).outline()
        return shapes.area(self.drawing, first) if self.tool is Tool.FILL else stroke.cells

    def _painted(self, cells: list[Cell]) -> Drawing:
        drawing, brush = self.drawing, self.brush
        if isinstance(brush, Token):
            return drawing.with_figures(cells, Figure(brush.key, brush.id))
        if is_linked(brush):
            return drawing.with_linked(cells, brush.id)
        return drawing.with_pieces(cells, brush.id, solid=stands(brush))


def _crawl(stroke: _Stroke, goal: Cell) -> None:
    """The snake grows toward a cell. Going back over its body shortens it."""
    for way in shapes.steps(stroke.cells[-1], goal):
        cell = way.beyond(stroke.cells[-1])
        if cell in stroke.cells:
            place = stroke.cells.index(cell)
            del stroke.cells[place + 1 :], stroke.ways[place:]
        else:
            stroke.cells.append(cell)
            stroke.ways.append(way.letter)
