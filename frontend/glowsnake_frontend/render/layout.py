"""Where the board and the HUD go, for any window and any board."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from glowsnake import Cell, Scene
from glowsnake_frontend.render.view import Box as Box
from glowsnake_frontend.render.view import Point as Point
from glowsnake_frontend.render.view import View
from glowsnake_frontend.render.view import inside as inside

CARD_HEIGHT = 54
_NARROWEST_CARD = 148
_WIDEST_CARD = 320
_MARGIN = 16
_SLOT_GAP = 12
VIEW_GAP = 14
BEYOND_EDGE = 1
"""In cells: how far a camera looks past an edge that stops a snake, so that its frame shows."""
_SMALLEST_CELL = 10
_CAMERA_CELL = 22


class SlotRoom(NamedTuple):
    """The pixels that mods' panels need."""

    card: float = 0
    """How much taller each card is."""
    top: float = 0
    bottom: float = 0
    left: float = 0
    right: float = 0
    """The widths of the two sides."""
    side: float = 0
    """The height of the taller one."""


_NO_SLOTS = SlotRoom()


@dataclass(frozen=True, slots=True)
class Layout:
    """The places of the board and the HUD, in pixels from the top left of the window."""

    size: tuple[int, int]
    unit: float
    """The scale: how many pixels here stand for one pixel of a 1280×720 window."""
    cell: float
    board: Box
    """Under a camera, the box that holds the views."""
    hud: bool
    hud_left: float
    hud_width: float
    cards: tuple[tuple[float, float, float], ...]
    """Left, top and width for each snake that is ranked."""
    foot: float
    """In units: room below the HUD's last line that a screen has asked for."""
    card_height: float
    """With the gap under it."""
    slots: dict[str, Box]
    """The slots in use, other than the cards."""
    zoomed: bool = False
    """Whether the board is larger than its box, and so needs a camera."""
    views: tuple[View, ...] = ()
    """The camera's, one for each player. Empty while the whole board is shown."""

    @property
    def whole(self) -> View:
        return View(self.board, self.board, self.cell)

    def showing_all(self, cell: float, board: Box) -> "Layout":
        """With the whole board in this box, and no camera."""
        return replace(self, cell=cell, board=board, zoomed=False, views=())

    def through(self, view: View) -> "Layout":
        """With only one of its views."""
        return replace(self, board=view.box, views=(view,)) if self.views else self

    def view_of(self, seat: int) -> View:
        views = self.views or (self.whole,)
        return next((view for view in views if view.seat == seat), views[0])

    def view_at(self, x: float, y: float) -> View | None:
        """The view that shows a cell at this pixel."""
        return next((v for v in self.views or (self.whole,) if inside(v.floor, x, y)), None)

    def cell_at(self, x: float, y: float) -> Cell | None:
        view = self.view_at(x, y)
        return view.nearest_cell(x, y) if view else None

    def shows(self, x: float, y: float, margin: float = 0) -> bool:
        """False if a camera has a point more than so many cells out of view."""
        return not self.views or any(view.shows(x, y, margin) for view in self.views)

    @property
    def middle(self) -> Point:
        return (self.board[0] + self.board[2] / 2, self.board[1] + self.board[3] / 2)

    @property
    def footer(self) -> float:
        """The y of the HUD's last line. It ignores the board, so that buttons stay in place."""
        return self.size[1] - (18 + self.foot) * self.unit

    def pixel(self, x: float, y: float) -> Point:
        """The pixel at which a point of the board is drawn."""
        if self.views:
            return next((v for v in self.views if v.shows(x, y)), self.views[0]).pixel(x, y)
        return (self.board[0] + (x + 0.5) * self.cell, self.board[1] + (y + 0.5) * self.cell)

    def point(self, x: float, y: float) -> Point:
        """The point of the board that lies at a pixel."""
        if self.views:
            return (self.view_at(x, y) or self.views[0]).point(x, y)
        return ((x - self.board[0]) / self.cell - 0.5, (y - self.board[1]) / self.cell - 0.5)


def unit_of(size: tuple[int, int]) -> float:
    return max(min(size[0] / 960, size[1] / 720), 0.4)


def card_rows(scene: Scene, size: tuple[int, int]) -> tuple[int, float]:
    """How many rows the snakes' cards take, and the least width of a card, whatever the board."""
    rows, across = _rows_and_columns(sum(snake.ranked for snake in scene.snakes), size)
    return rows, _hud_and_card_widths(across, 0, size)[1]


def _room(size: tuple[int, int]) -> float:
    return max(size[0] - 2 * _MARGIN * unit_of(size), 1)


def _rows_and_columns(seats: int, size: tuple[int, int]) -> tuple[int, int]:
    rows = math.ceil(seats / max(_room(size) // (_NARROWEST_CARD * unit_of(size)), 1))
    return rows, math.ceil(seats / rows) if rows else 1


def _hud_and_card_widths(across: int, least: float, size: tuple[int, int]) -> tuple[float, float]:
    unit = unit_of(size)
    hud_width = min(_room(size), max(least, across * 220 * unit, 720 * unit))
    return hud_width, min((hud_width - (across - 1) * 8 * unit) / across, _WIDEST_CARD * unit)


def free_height(scene: Scene, size: tuple[int, int], foot: float, slots: SlotRoom) -> float:
    """The height that is left for the board, and for the slots at its sides."""
    above, below = _above_and_below(scene, size, foot, slots)
    return max(size[1] - above - below, 1)


def _above_and_below(
    scene: Scene, size: tuple[int, int], foot: float, slots: SlotRoom
) -> tuple[float, float]:
    unit, rows = unit_of(size), card_rows(scene, size)[0]
    over, under = (each and each + _SLOT_GAP * unit for each in (slots.top, slots.bottom))
    return rows * (CARD_HEIGHT * unit + slots.card) + 22 * unit + over, (38 + foot) * unit + under


def lay_out(
    scene: Scene,
    size: tuple[int, int],
    *,
    hud: bool = True,
    foot: float = 0,
    slots: SlotRoom = _NO_SLOTS,
    views: int = 0,
) -> Layout:
    """From the top: the cards, the top slot, the board between the side slots, the bottom slot.

    `views` is how many a camera would have. With 0, the whole board is shown however large it is.
    """
    (width, height), unit, room = size, unit_of(size), _room(size)
    margin = _MARGIN * unit
    seats = sum(snake.ranked for snake in scene.snakes) if hud else 0
    rows, across = _rows_and_columns(seats, size)
    card_height = CARD_HEIGHT * unit + slots.card
    over, before, after = (
        each and each + _SLOT_GAP * unit for each in (slots.top, slots.left, slots.right)
    )
    above, below = _above_and_below(scene, size, foot, slots) if hud else (margin, margin)
    free = max(height - above - below, 1)

    space = (max(room - before - after, 1), free)
    cell = _even(min(space[0] / scene.size[0], space[1] / scene.size[1]))
    board_width, board_height = cell * scene.size[0], cell * scene.size[1]
    if zoom := views and _zoom(scene, space, cell, unit, views):
        cell, board_width, board_height = zoom
    left, top = (width - board_width) // 2, round(above + (free - board_height) / 2)
    if before or after:  # the board leaves the middle only if a side needs the room
        left = round(min(max(left, margin + before), width - margin - after - board_width))
    middle_height = max(board_height, min(slots.side, free))
    middle_top = round(above + (free - middle_height) / 2)

    span = 2 * max(width / 2 - left + before, left + board_width + after - width / 2)
    hud_width, card = _hud_and_card_widths(across, span if before or after else board_width, size)
    hud_left = (width - hud_width) // 2
    # A few cards spread out, so that the last one ends where the board does.
    pitch = (hud_width - card) / (across - 1) if across > 1 else 0
    first = middle_top - over - rows * card_height - 13 * unit
    cards = tuple(
        (hud_left + seat % across * pitch, first + seat // across * card_height, card)
        for seat in range(seats)
    )
    side = min(slots.side, free)
    boxes = {
        "top": (margin, middle_top - over - 2 * unit, room, slots.top),
        "bottom": (margin, middle_top + middle_height + _SLOT_GAP * unit, room, slots.bottom),
        "left": (left - before, middle_top, slots.left, side),
        "right": (left + board_width + _SLOT_GAP * unit, middle_top, slots.right, side),
    }
    board = (left, top, board_width, board_height)
    used = {slot: box for slot, box in boxes.items() if box[2] and box[3]}
    return Layout(
        size,
        unit,
        cell,
        board,
        hud,
        hud_left,
        hud_width,
        cards,
        foot,
        card_height,
        used,
        bool(zoom),
    )


def _even(cell: float) -> float:
    """Whole pixels, so that the lines of the grid are evenly spaced."""
    return math.floor(cell) if cell >= 8 else cell


def _zoom(
    scene: Scene, space: Point, fitting: float, unit: float, views: int
) -> tuple[float, int, int] | None:
    """The cell, and the size of the box for all views. None if the whole board does as well."""
    gaps = round(VIEW_GAP * unit) * (views - 1)
    if scene.zoom:
        cell = _even(min((space[0] - gaps) / views / scene.zoom[0], space[1] / scene.zoom[1]))
    elif fitting < _SMALLEST_CELL * unit:
        cell = _even(_CAMERA_CELL * unit)
    else:
        return None
    if cell <= fitting:
        return None
    across, down = (cell * (side + (not scene.open_edges) * 2 * BEYOND_EDGE) for side in scene.size)
    return cell, math.ceil(min(across * views + gaps, space[0])), math.ceil(min(down, space[1]))
