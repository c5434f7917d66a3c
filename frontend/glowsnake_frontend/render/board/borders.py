"""The lines round the board and round each view of it, as sprites."""

import math

from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.gl.sprites import Kind, sprite
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.render.view import Box, View


def borders_of(animation: Animation, layout: Layout, view: View) -> list[tuple[Box, bytes]]:
    """Solid where the edge stops a snake. Dashed where it lets one through, and round a view."""
    is_open = animation.scene.open_edges
    if not layout.views:
        return [(view.box, _border(animation, layout, view.box, dashed=is_open))]
    borders = [(view.box, _border(animation, layout, view.box, dashed=True, opacity=0.45))]
    if not is_open and view.floor != view.box:
        borders.append((view.board, _border(animation, layout, view.board, dashed=False)))
    return borders


def _border(
    animation: Animation, layout: Layout, place: Box, *, dashed: bool, opacity: float = 1
) -> bytes:
    scene, unit = animation.scene, layout.unit
    left, top, width, height = place
    dash = layout.cell * math.ceil(14 * unit / layout.cell) if dashed else 0
    form = (11 * unit * scene.theme.roundness, max(round(3 * unit), 2), round(unit), dash)
    # Four strips, because shading the whole board for a line around it is slow in software.
    strip = 2 * math.ceil(12 * unit)
    x, y = left + width / 2, top + height / 2
    strips = (
        (x, top, width + strip, strip),
        (x, top + height, width + strip, strip),
        (left, y, strip, max(height - strip, 0)),
        (left + width, y, strip, max(height - strip, 0)),
    )
    return b"".join(
        sprite(Kind.FRAME, x, y, across, down, animation.frame_color, opacity, form)
        for x, y, across, down in strips
    )
