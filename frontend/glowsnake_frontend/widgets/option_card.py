"""One option of a choice, as a card: its icon in a ring, its name and what it does."""

from glowsnake import SceneOption
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import tr_content

TALL, SHORT = 300, 216
"""A card's height in units, in one row and in two."""


def draw_card(
    frame: Frame, option: SceneOption, key: str, box: Box, shown: float, focus: float
) -> None:
    """`focus` goes from 0 to 1 as the card gains it. `key` picks the card, if there is one."""
    theme, unit, (left, top, width, height) = frame.stage.scene.theme, frame.layout.unit, box
    ink, dim, color = rgb(theme.text), rgb(theme.dim_text), rgb(option.color)
    x, radius, room = left + width / 2, 18 * unit * theme.roundness, width - 28 * unit
    frame.signs.box(*box, rgb(theme.background), shown * 0.94, radius=radius)
    edge, outline = shown * (0.4 + 0.6 * focus), (1.5 + 1.5 * focus) * unit
    frame.signs.box(*box, color, edge, radius=radius, outline=outline, fill=0.03 + 0.02 * focus)

    tall = height > (TALL + SHORT) / 2 * unit
    ring = (52 if tall else 32) * unit
    y = top + ring + (34 if tall else 16) * unit
    tint = mix(mix(dim, color, 0.75), color, focus)
    around = (x - ring, y - ring, 2 * ring, 2 * ring)
    corner = ring * theme.roundness
    frame.signs.box(*around, tint, edge * 0.6, radius=corner, outline=1.5 * unit, fill=0.08)
    frame.signs.icon(option.icon or "circle-dot", x, y, ring * (1.05 + 0.15 * focus), tint, shown)
    if key:
        at = (left + 18 * unit, top + 20 * unit)
        frame.front.text(key, *at, 13 * unit, mix(dim, ink, focus), shown, align=MIDDLE, bold=True)

    name = tr_content(option.name).upper()
    sizes = (22 * unit, 17 * unit, 14 * unit)
    size = next((s for s in sizes if frame.front.measure(name, s, bold=True) <= room), sizes[-1])
    y += ring + (36 if tall else 22) * unit
    title = mix(color, ink, 0.2 + 0.3 * focus)
    frame.front.text(name, x, y, size, title, shown, align=MIDDLE, bold=True, room=room)

    size, pitch = (16 * unit, 22 * unit) if tall else (14 * unit, 18 * unit)
    y += (34 if tall else 26) * unit
    most, words = (
        int((top + height - 14 * unit - y) / pitch) + 1,
        mix(dim, ink, 0.55 + 0.45 * focus),
    )
    for line in frame.front.wrap(tr_content(option.description), size, room, most=most):
        frame.front.text(line, x, y, size, words, shown, align=MIDDLE)
        y += pitch
