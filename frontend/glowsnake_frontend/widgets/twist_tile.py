"""One twist in the panel: its icon and name, lit while it is in the mix."""

from glowsnake_frontend.player.twists import Twist
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import now, tr_content


def icon_of(twist: Twist) -> str:
    return twist.mod.icon or twist.mod.content_icon or "tornado"


def draw_tile(
    frame: Frame, twist: Twist, box: Box, color: Color, shown: float, lit: float, *, focused: bool
) -> None:
    """`lit` goes from 0 to 1, and a little past it, as the twist is switched on."""
    theme, unit, (left, top, width, height) = frame.stage.scene.theme, frame.layout.unit, box
    ink, dim, radius = rgb(theme.text), rgb(theme.dim_text), 12 * unit * theme.roundness
    x, on = left + width / 2, min(lit, 1)
    frame.front.box(*box, dim, shown * 0.3 * (1 - on), radius=radius, outline=unit, fill=0.14)
    if on > 0.01:
        frame.signs.box(*box, color, shown * on, radius=radius, outline=2 * unit, fill=0.12)
    if focused:
        around = (left - 4 * unit, top - 4 * unit, width + 8 * unit, height + 8 * unit)
        frame.front.box(*around, ink, shown, radius=radius + 3 * unit, outline=2 * unit, fill=0)
    layer, tint = frame.signs if twist.on else frame.front, mix(mix(dim, color, 0.45), color, on)
    layer.icon(icon_of(twist), x, top + height * 0.4, (32 + 8 * lit) * unit, tint, shown)
    name, y, room = tr_content(twist.name).upper(), top + height - 17 * unit, width - 4 * unit
    words = mix(dim, ink, 1 if twist.on or focused else 0.5)
    size = (13 if frame.front.measure(name, 13 * unit, bold=True) <= room else 11) * unit
    lines = frame.front.wrap(name, size, room * 0.92, most=2) if " " in now(name) else (name,)
    for number, line in enumerate(lines):
        at = y + (number * 2 + 1 - len(lines)) * 6 * unit
        frame.front.text(line, x, at, size, words, shown, align=MIDDLE, bold=True, room=room)
    if badge := "pin" if twist.fixed else "lock" if twist.strangers else twist.on and "check":
        corner = (left + width - 13 * unit, top + 13 * unit)
        frame.front.icon(badge, *corner, 14 * unit, AMBER if twist.strangers else color, shown)
