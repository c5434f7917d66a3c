"""A message in a box, drawn on top of everything."""

from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.renderer import Frame

_SIZE, _PITCH = 14, 19


def draw_message(
    frame: Frame,
    text: str,
    y: float,
    color: Color,
    shown: float = 1,
    *,
    most: int,
    icon: str | None = None,
) -> float:
    """Draw up to `most` lines below `y`. Returns the box's height."""
    layer, theme, unit = frame.top, frame.stage.scene.theme, frame.layout.unit
    x, size = frame.layout.size[0] / 2, _SIZE * unit
    lines = layer.wrap(text, size, min(frame.layout.size[0] - 80 * unit, 900 * unit), most=most)
    indent = 28 * unit if icon else 0
    width = max(layer.measure(line, size) for line in lines) + 30 * unit + indent
    height = (len(lines) * _PITCH + 11) * unit
    box = (x - width / 2, y, width, height)
    layer.box(*box, rgb(theme.background), shown * 0.92, radius=8 * unit)
    layer.box(*box, color, shown, radius=8 * unit, outline=unit, fill=0.08)
    if icon:
        layer.icon(icon, box[0] + 24 * unit, box[1] + height / 2, 20 * unit, color, shown)
    for number, line in enumerate(lines):
        middle = box[1] + (15 + number * _PITCH) * unit
        layer.text(line, x + indent / 2, middle, size, rgb(theme.text), shown, align=MIDDLE)
    return height
