"""One twist in the panel: its icon and name, lit while it is in the mix."""

from glowsnake_frontend.player.twists import Twist
from glowsnake_frontend.render.colors import AMBER, Color, mix
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import now, tr_content
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.painter import Painter


def icon_of(twist: Twist) -> str:
    return twist.mod.icon or twist.mod.content_icon or "tornado"


def _badge(twist: Twist) -> str | None:
    if twist.fixed:
        return "pin"
    if twist.needing_consent:
        return "lock"
    return "check" if twist.on else None


def draw_tile(
    paint: Painter, area: Area, twist: Twist, color: Color, lit: float, *, focused: bool
) -> None:
    """`lit` goes from 0 to 1, and a little past it, as the twist is switched on."""
    on = min(lit, 1)
    paint.box(area, paint.dim, 0.3 * (1 - on), radius=12, outline=1, fill=0.14)
    if on > 0.01:
        paint.glowing.box(area, color, on, radius=12, outline=2, fill=0.12)
    if focused:
        paint.box(area.inset(-4), paint.ink, radius=15, outline=2, fill=0)
    icon, label = area.trim(left=2, top=14, right=2).column(REST, 34)
    tint = mix(mix(paint.dim, color, 0.45), color, on)
    (paint.glowing if twist.on else paint).icon(icon, icon_of(twist), 32 + 8 * lit, tint)
    name, ink = tr_content(twist.name).upper(), paint.soft(1 if twist.on or focused else 0.5)
    size = 13 if paint.measure(name, 13, bold=True) <= label.width else 11
    lines = paint.wrap(name, size, label.width * 0.92, most=2) if " " in now(name) else (name,)
    for line, part in zip(lines, label.column(*[12] * len(lines)), strict=True):
        paint.text(part, line, size, ink, align=MIDDLE, bold=True)
    if badge := _badge(twist):
        corner = area.place(26, 26, x=END, y=START)
        paint.icon(corner, badge, 14, AMBER if twist.needing_consent else color)
