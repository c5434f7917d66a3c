"""One option of a choice, as a card: its icon in a ring, its name and what it does."""

from glowsnake import SceneOption
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

TALL, SHORT = 300, 216
"""A card's height in units, in one row and in two."""


def draw_card(paint: Painter, area: Area, option: SceneOption, key: str, focus: float) -> None:
    """`focus` goes from 0 to 1 as the card gains it. `key` picks the card, if there is one."""
    glowing, color, edge = paint.glowing, rgb(option.color), 0.4 + 0.6 * focus
    if option.locked:
        color, edge, focus = mix(paint.dim, paint.background, 0.2), 0.25 + 0.5 * focus, 0
    glowing.box(area, paint.background, 0.94, radius=18)
    glowing.box(area, color, edge, radius=18, outline=1.5 + 1.5 * focus, fill=0.03 + 0.02 * focus)
    corner = area.place(36, 40, x=START, y=START)
    if option.locked:
        paint.icon(corner, "lock", 16, paint.dim)
    elif key:
        paint.text(corner, key, 13, paint.soft(focus), align=MIDDLE, bold=True)

    tall = area.height > (TALL + SHORT) / 2
    margin, across, gap, size, pitch = (34, 104, 13, 16, 22) if tall else (16, 64, 6, 14, 18)
    inner = area.trim(left=14, top=margin, right=14, bottom=4)
    picture, _, title, words = inner.column(across, gap, 46 if tall else 33, REST)
    ring, tint = picture.place(across), mix(mix(paint.dim, color, 0.75), color, focus)
    glowing.box(ring, tint, edge * 0.6, radius=across / 2, outline=1.5, fill=0.08)
    glowing.icon(ring, option.icon or "circle-dot", across / 2 * (1.05 + 0.15 * focus), tint)

    name, ink = tr_content(option.name).upper(), mix(color, paint.ink, 0.2 + 0.3 * focus)
    large = next((s for s in (22, 17) if paint.measure(name, s, bold=True) <= title.width), 14)
    paint.text(title, name, large, ink, align=MIDDLE, bold=True)
    description, ink = tr_content(option.description), paint.soft(0.55 + 0.45 * focus)
    paint.paragraph(words, description, size, ink, pitch=pitch, align=MIDDLE, y=START)
