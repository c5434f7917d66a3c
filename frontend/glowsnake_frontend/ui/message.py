"""A message in a box, drawn on top of everything."""

from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_SIZE, _PITCH = 14, 19


def _lines(paint: Painter, text: str, width: float, most: int) -> tuple[str, ...]:
    return paint.wrap(text, _SIZE, min(width - 80, 900), most=most)


def message_height(paint: Painter, text: str, width: float, *, most: int) -> float:
    return len(_lines(paint, text, width, most)) * _PITCH + 11


def draw_message(
    frame: Frame,
    text: str,
    area: Area,
    color: Color,
    shown: float = 1,
    *,
    most: int,
    icon: str | None = None,
) -> None:
    """Draw up to `most` lines at the top of an area."""
    paint = Painter(frame, shown, frame.top)
    lines = _lines(paint, text, area.width, most)
    mark, width = 28 if icon else 0, max(paint.measure(line, _SIZE) for line in lines)
    box = area.place(width + mark + 30, len(lines) * _PITCH + 11, y=START)
    paint.box(box, paint.background, 0.92, radius=8)
    paint.box(box, color, radius=8, outline=1, fill=0.08)
    picture, words = box.inset(10, 0).row(mark, REST)
    if icon:
        paint.icon(picture, icon, 20, color)
    for line, part in zip(lines, words.column(*[_PITCH] * len(lines)), strict=True):
        paint.text(part, line, _SIZE, align=MIDDLE)
