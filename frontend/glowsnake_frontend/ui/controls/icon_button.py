"""A small button for the mouse, with an icon and perhaps a label: Back, for one."""

from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

HEIGHT = 34
_ICON, _END = 38, 16


def width_of(paint: Painter, label: str) -> float:
    return _ICON + (paint.measure(label, 14, bold=True, spacing=1) + _END if label else 0)


def draw_icon_button(
    paint: Painter,
    room: Area,
    icon: str,
    label: str,
    *,
    x: float = START,
    color: Color | None = None,
) -> Area:
    """Draw a button as wide as its label, placed in `room` by `x`. Returns its area."""
    area, ink = room.place(width_of(paint, label), HEIGHT, x=x), color or paint.soft(0.6)
    paint.box(area, color or paint.dim, 0.5, radius=9, outline=1, fill=0.12)
    picture, words = area.row(_ICON, REST)
    paint.icon(picture, icon, 18, ink)
    paint.text(words, label, 14, ink, bold=True, spacing=1)
    return area
