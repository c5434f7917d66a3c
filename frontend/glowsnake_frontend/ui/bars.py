"""Thin bars: progress, a slider's track, and a scroll bar."""

from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.ui.layouts import START, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.scroll import Scroll

_THICK = 4


def draw_bar(paint: Painter, area: Area, share: float, color: Color, *, glow: bool = False) -> None:
    """A bar through the middle of the area, filled from the left."""
    track = area.place(height=_THICK)
    paint.pill(track, paint.dim, 0.3)
    if share > 0:
        (paint.glowing if glow else paint).pill(track.place(track.width * share, x=START), color)


def draw_knob(paint: Painter, area: Area, share: float, size: float) -> None:
    paint.pill(area.place(0, x=share).around(size, size), paint.ink)


def draw_scroll_bar(paint: Painter, beside: Area, scroll: Scroll) -> Area:
    """Draw a scroll bar to the right of an area.

    Returns the box that the mouse can grab, if any.
    """
    if not scroll.needed:
        return beside.place(0, 0)
    track = beside._replace(left=beside.right + 8, width=_THICK)
    paint.pill(track, paint.dim, 0.2)
    paint.pill(scroll.thumb(track), paint.accent, 0.8)
    return track.inset(-7, 0)
