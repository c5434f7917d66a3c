"""Moves a frame's board to where a menu wants it: behind everything, or in a small picture."""

import math

from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.ui.layouts import START, Area
from glowsnake_frontend.ui.painter import Painter

_CAPTION = 140
_MOST_ZOOM = 2.2


def fill_window(frame: Frame) -> None:
    """Enlarge the board until its edge, which would cut through headings, is out of sight."""
    (width, height), (columns, rows) = frame.layout.size, frame.animation.scene.size
    beyond = 24 * frame.layout.unit
    cell = math.ceil(max((width + beyond) / columns, (height + beyond) / rows))
    if cell <= frame.layout.cell * _MOST_ZOOM:
        across, down = cell * columns, cell * rows
        board = ((width - across) // 2, (height - down) // 2, across, down)
        frame.layout = frame.layout.showing_all(cell, board)


def hide_board(frame: Frame) -> None:
    """Move the board out of the window. Even faded out, it would show in the glow of a menu."""
    frame.layout = frame.layout.showing_all(1, (-1000, -1000, *frame.animation.scene.size))


def put_board(frame: Frame, area: Area, caption: float, *, whole_cells: bool = False) -> Area:
    """Fit the board into the top of an area. Returns the rest, at least `caption` high."""
    (left, top, width, height), (columns, rows) = (
        area.trim(bottom=caption).box,
        frame.animation.scene.size,
    )
    cell = max(min(width / columns, height / rows), 0.01)
    cell = max(int(cell), 1) if whole_cells else cell
    across, down = cell * columns, cell * rows
    board = (round(left + (width - across) / 2), round(top), across, down)
    frame.layout = frame.layout.showing_all(cell, board)
    return area.trim(top=down / area.unit)


def draw_preview(frame: Frame, area: Area, name: str, description: str) -> None:
    below = put_board(frame, area.trim(top=2), _CAPTION).trim(top=16)
    paint, (title, words) = Painter(frame), below.column(40, 84, align=START)
    paint.text(
        title, name.upper(), 22, frame.animation.frame_color, align=MIDDLE, bold=True, spacing=2
    )
    paint.faded(0.8).paragraph(words, description, 16, pitch=21, align=MIDDLE, y=START)
