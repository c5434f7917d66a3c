"""Moves a frame's board to where a menu wants it: behind everything, or in a small picture."""

import math
from dataclasses import replace

from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame

_CAPTION = 140
_MOST_ZOOM = 2.2


def fill_window(frame: Frame) -> None:
    """Enlarge the board until its edge, which would cut through headings, is out of sight."""
    (width, height), (columns, rows) = frame.layout.size, frame.stage.scene.size
    beyond = 24 * frame.layout.unit
    cell = math.ceil(max((width + beyond) / columns, (height + beyond) / rows))
    if cell <= frame.layout.cell * _MOST_ZOOM:
        across, down = cell * columns, cell * rows
        board = ((width - across) // 2, (height - down) // 2, across, down)
        frame.layout = replace(frame.layout, cell=cell, board=board)


def hide_board(frame: Frame) -> None:
    """Move the board out of the window. Even faded out, it would show in the glow of a menu."""
    frame.layout = replace(frame.layout, cell=1, board=(-1000, -1000, *frame.stage.scene.size))


def draw_preview(frame: Frame, area: Box, name: str, description: str) -> None:
    (left, top, width, height), scene, unit = area, frame.stage.scene, frame.layout.unit
    columns, rows = scene.size
    cell = max(min(width / columns, (height - _CAPTION * unit) / rows), 0.01)
    across, down = cell * columns, cell * rows
    board = (round(left + (width - across) / 2), round(top + 2 * unit), across, down)
    frame.layout = replace(frame.layout, cell=cell, board=board)

    x, y, ink = left + width / 2, top + down + 38 * unit, rgb(scene.theme.text)
    color = frame.stage.frame_color
    frame.front.text(
        name.upper(), x, y, 22 * unit, color, align=MIDDLE, bold=True, spacing=2 * unit, room=width
    )
    for number, line in enumerate(frame.front.wrap(description, 16 * unit, width, most=4)):
        frame.front.text(line, x, y + (30 + number * 21) * unit, 16 * unit, ink, 0.8, align=MIDDLE)
