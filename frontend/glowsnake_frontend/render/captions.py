"""What is written over the board: mods' marks, floating scores and messages."""

from glowsnake import SceneMark
from glowsnake_frontend.render.canvas import MIDDLE, Canvas
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out, spring
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.render.stage import Stage


def draw_marks(canvas: Canvas, marks: tuple[SceneMark, ...], layout: Layout) -> None:
    for mark in marks:
        x, y = layout.pixel(*mark.at)
        size, color, opacity = mark.size * layout.cell, rgb(mark.color), clamp(mark.opacity)
        if mark.icon:
            canvas.icon(mark.icon, x, y, size, color, opacity)
        if mark.text:
            # A mod may animate the size, so only a few are rasterised and the rest are scaled.
            wanted = size * 0.8
            raster = next((step for step in (12, 18, 28, 44, 70) if step >= wanted), 110)
            y += size * 0.85 if mark.icon else 0
            scale = wanted / raster
            canvas.text(
                mark.text, x, y, raster, color, opacity, align=MIDDLE, bold=True, scale=scale
            )
        if not mark.icon and not mark.text:
            canvas.box(x - size / 2, y - size / 2, size, size, color, opacity)


def draw_words(canvas: Canvas, stage: Stage, layout: Layout) -> None:
    unit, (left, top, width, height) = layout.unit, layout.board
    ink = rgb(stage.scene.theme.text)
    ground, edge = rgb(stage.scene.theme.background), round(1.6 * unit)
    banners = 0
    for number, words in enumerate(stage.words):
        age = stage.now - words.born
        if age <= 0:
            continue
        share = age / words.seconds
        if words.cell is None:
            x, y, size = left + width / 2, top + height * 0.2 + banners * 48 * unit, 36 * unit
            banners += 1
        else:
            size = 22 * unit
            stacked = sum(earlier.cell == words.cell for earlier in stage.words[:number])
            x, y = layout.pixel(*words.cell)
            rise = layout.cell * 0.6 + (14 + 34 * ease_out(share) + 24 * stacked) * unit
            # Near the top there is no room to rise, so the words sink.
            y += rise if y - layout.cell - 50 * unit < top else -rise
            half = min(canvas.measure(words.text, size, bold=True), layout.hud_width) / 2
            x = clamp(x, half + 4, layout.size[0] - half - 4)
        # An outline in the ground's colour keeps a score legible over its own snake.
        shown = clamp((1 - share) * 3)
        layers = [(dx, dy, ground, shown**5) for dx in (-edge, edge) for dy in (-edge, edge)]
        for dx, dy, color, opacity in [*layers, (0, 0, mix(words.color, ink, 0.4), shown)]:
            canvas.text(
                words.text,
                x + dx,
                y + dy,
                size,
                color,
                opacity,
                align=MIDDLE,
                bold=True,
                room=layout.hud_width,
                scale=spring(age * 1.6),
            )
