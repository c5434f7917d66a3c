"""What the level editor draws over the board."""

from collections.abc import Sequence
from typing import Any

from glowsnake import Cell
from glowsnake_frontend.editor.levels.tools import PAINTING, Tool, Tools
from glowsnake_frontend.editor.overlay import draw_cursor
from glowsnake_frontend.editor.palette import draw_swatch
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Point
from glowsnake_frontend.render.overlay.layer import MIDDLE


def draw_guides(frame: Frame, tools: Tools, colors: Sequence[str]) -> None:
    """The mirrors, the selection, and the snakes' numbers."""
    layout, theme, drawing = frame.layout, frame.animation.scene.theme, tools.shown
    right, bottom = drawing.size[0] - 0.5, drawing.size[1] - 0.5
    x, y = (right - 0.5) / 2, (bottom - 0.5) / 2
    if tools.mirror[0] and layout.shows(x, layout.view_of(0).middle[1]):
        _outline(frame, (x, -0.5), (x, bottom), rgb(theme.accent), 0)
    if tools.mirror[1] and layout.shows(layout.view_of(0).middle[0], y):
        _outline(frame, (-0.5, y), (right, y), rgb(theme.accent), 0)
    if region := tools.selection:
        corners = (region.left - 0.5, region.top - 0.5), (region.right + 0.5, region.bottom + 0.5)
        _outline(frame, *corners, rgb(theme.text), 0.08)
    for seat, body in drawing.snakes.items() if any(drawing.snakes) else ():
        if layout.shows(*body.cells[0]):
            (x, y), size = layout.pixel(*body.cells[0]), 13 * layout.unit
            y -= layout.cell / 2 + size * 0.7
            frame.front.text(str(seat + 1), x, y, size, rgb(colors[seat]), align=MIDDLE, bold=True)


def _outline(frame: Frame, start: Point, end: Point, color: Color, fill: float) -> None:
    """A box between two points of the board, cut to the view."""
    layout, (left, top, width, height) = frame.layout, frame.layout.board
    (x, y), (to_x, to_y) = (
        (clamp(x, left, left + width), clamp(y, top, top + height))
        for x, y in (layout.pixel(*start), layout.pixel(*end))
    )
    line = 1.5 * layout.unit
    box = (x - line / 2, y - line / 2, to_x - x + line, to_y - y + line)
    frame.front.box(*box, color, 0.9, outline=line, fill=fill)


def draw_cursors(frame: Frame, tools: Tools, cursor: Cell | None, brush: Any) -> None:
    """The cursor, and the brush wherever a press would put it."""
    layout = frame.layout
    if not (cursor and layout.shows(*cursor)):
        return
    draw_cursor(frame, cursor, rgb(frame.animation.scene.theme.text))
    if brush and not tools.busy and tools.tool in (*PAINTING, Tool.SNAKE):
        for cell in tools.images([cursor]) if tools.tool in PAINTING else [cursor]:
            if layout.shows(*cell):
                draw_swatch(frame.front, brush, *layout.pixel(*cell), layout.cell * 0.85, 0.5)
