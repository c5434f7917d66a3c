"""Where the board and the HUD go, for any window and any board."""

import math
from dataclasses import dataclass

from glowsnake import Scene

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""

CARD_HEIGHT = 54
_NARROWEST_CARD = 148
_WIDEST_CARD = 320


@dataclass(frozen=True, slots=True)
class Layout:
    """The places of the board and the HUD, in pixels from the top left of the window."""

    size: tuple[int, int]
    unit: float
    """The scale: how many pixels here stand for one pixel of a 1280×720 window."""
    cell: float
    board: Box
    hud: bool
    hud_left: float
    hud_width: float
    cards: tuple[tuple[float, float, float], ...]
    """Left, top and width for each snake that is ranked."""
    foot: float
    """In units: room below the HUD's last line that a screen has asked for."""

    @property
    def middle(self) -> Point:
        return (self.board[0] + self.board[2] / 2, self.board[1] + self.board[3] / 2)

    @property
    def footer(self) -> float:
        """The y of the HUD's last line. It ignores the board, so that buttons stay in place."""
        return self.size[1] - (18 + self.foot) * self.unit

    def pixel(self, x: float, y: float) -> Point:
        """The pixel at which a point of the board is drawn."""
        return (self.board[0] + (x + 0.5) * self.cell, self.board[1] + (y + 0.5) * self.cell)

    def point(self, x: float, y: float) -> Point:
        """The point of the board that lies at a pixel."""
        return ((x - self.board[0]) / self.cell - 0.5, (y - self.board[1]) / self.cell - 0.5)


def lay_out(scene: Scene, size: tuple[int, int], *, hud: bool = True, foot: float = 0) -> Layout:
    width, height = size
    unit = max(min(width / 960, height / 720), 0.4)
    margin = 16 * unit
    room = max(width - 2 * margin, 1)
    seats = sum(snake.ranked for snake in scene.snakes) if hud else 0
    rows = math.ceil(seats / max(room // (_NARROWEST_CARD * unit), 1))
    above = (rows * CARD_HEIGHT + 22) * unit if hud else margin
    below = (38 + foot) * unit if hud else margin
    free = max(height - above - below, 1)

    cell = min(room / scene.size[0], free / scene.size[1])
    if cell >= 8:
        cell = math.floor(cell)  # so that the lines of the grid are evenly spaced
    board_width, board_height = cell * scene.size[0], cell * scene.size[1]
    left, top = (width - board_width) // 2, round(above + (free - board_height) / 2)

    across = math.ceil(seats / rows) if rows else 1
    hud_width = min(room, max(board_width, across * 220 * unit, 720 * unit))
    hud_left = (width - hud_width) // 2
    card = min((hud_width - (across - 1) * 8 * unit) / across, _WIDEST_CARD * unit)
    # A few cards spread out, so that the last one ends where the board does.
    pitch = (hud_width - card) / (across - 1) if across > 1 else 0
    first = top - (rows * CARD_HEIGHT + 13) * unit
    cards = tuple(
        (hud_left + seat % across * pitch, first + seat // across * CARD_HEIGHT * unit, card)
        for seat in range(seats)
    )
    board = (left, top, board_width, board_height)
    return Layout(size, unit, cell, board, hud, hud_left, hud_width, cards, foot)


def inside(box: Box, x: float, y: float) -> bool:
    return box[0] <= x < box[0] + box[2] and box[1] <= y < box[1] + box[3]
