"""What is written over the board: mods' marks, floating scores and messages."""

import math
from dataclasses import replace
from typing import NamedTuple

from glowsnake import SceneMark
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out, spring
from glowsnake_frontend.render.layout import Layout, Point
from glowsnake_frontend.render.overlay.layer import MIDDLE, Layer
from glowsnake_frontend.text.language import nicknames, tr_content

_MOST_BANNERS = 3


def _place_of(mark: SceneMark, animation: Animation) -> Point | None:
    """A mark's position. Words that follow a snake stay on the board. None if the snake is out."""
    if mark.item is not None:
        lag_x, lag_y = animation.items.glides.lag(mark.item, animation.now)
        return mark.at[0] + lag_x, mark.at[1] + lag_y
    if mark.glide:
        x, y, since_ms, until_ms = mark.glide
        share = clamp((animation.scene.now_ms - since_ms) / max(until_ms - since_ms, 1))
        return x + (mark.at[0] - x) * share, y + (mark.at[1] - y) * share
    if mark.seat is None:
        return mark.at
    motion, (columns, rows) = animation.snakes.motions.get(mark.seat), animation.scene.size
    if not (motion and motion.snake.body):
        return None
    (x, y), (dx, dy) = motion.tail if mark.tail else motion.head, mark.at
    over = 0 if mark.text else 1  # a picture that stayed on the board would cover the face
    return clamp(x + dx, -over, columns - 1 + over), clamp(y + dy, -over, rows - 1 + over)


def _with_its_wearer(mark: SceneMark, animation: Animation) -> SceneMark:
    """A mark springs in as its food or its snake does."""
    if mark.item is not None:
        age = animation.items.age(mark.item, animation.now)
    elif mark.seat in animation.snakes.motions:
        age = animation.now - animation.snakes.motions[mark.seat or 0].born
    else:
        return mark
    if age >= 1:
        return mark
    grown = 1 if animation.accessibility.reduced_motion else spring(age)
    return replace(mark, size=mark.size * grown, opacity=mark.opacity * clamp(age * 4))


_WIDEST_WORN = 3
"""In cells. A larger mark on an item or a snake shows an area of the board."""


class MarkLayers(NamedTuple):
    loose: Layer
    worn: Layer
    """On an item or a snake. Darkness covers them."""
    areas: Layer
    """As `worn`, but they end at the board's frame."""

    def of(self, mark: SceneMark) -> Layer:
        if mark.item is None and mark.seat is None:
            return self.loose
        return self.areas if mark.size > _WIDEST_WORN else self.worn


def draw_marks(layers: MarkLayers, animation: Animation, layout: Layout) -> None:
    keep = nicknames(animation.scene.snakes)
    for mark in animation.scene.marks:
        place = _place_of(mark, animation)
        if place is None or not layout.shows(*place, mark.size * (1 + len(mark.text or ""))):
            continue
        layer = layers.of(mark)
        mark, (x, y) = _with_its_wearer(mark, animation), layout.pixel(*place)
        if not (mark.size and mark.opacity):
            continue
        size, color, opacity = mark.size * layout.cell, rgb(mark.color), clamp(mark.opacity)
        if mark.icon:
            layer.icon(mark.icon, x, y, size, color, opacity, mark.angle * math.tau)
        if mark.text:
            # A mod may animate the size, so only a few are rasterised and the rest are scaled.
            wanted = size * 0.8
            raster = next((step for step in (12, 18, 28, 44, 70) if step >= wanted), 110)
            y += size * 0.85 if mark.icon else 0
            scale = wanted / raster
            layer.text(
                tr_content(mark.text, keep),
                x,
                y,
                raster,
                color,
                opacity,
                align=MIDDLE,
                bold=True,
                scale=scale,
            )
        if not mark.icon and not mark.text:
            _draw_shape(layer, mark, (x, y), layout.cell, rgb(animation.scene.theme.floor))


def _draw_shape(layer: Layer, mark: SceneMark, middle: Point, cell: float, floor: Color) -> None:
    (x, y), size, color, opacity = middle, mark.size * cell, rgb(mark.color), clamp(mark.opacity)
    left, top = x - size / 2, y - size / 2
    if mark.shape == "glow":
        layer.glow(x, y, size, color, opacity)
    elif mark.shape == "plate":
        radius, line = min(size * 0.25, cell * 0.6), max(min(size, cell) * 0.09, 1.5)
        if mark.size > 1:  # a small one must not dim the snake under it
            layer.box(left, top, size, size, floor, opacity * 0.6, radius=radius)
        layer.box(left, top, size, size, color, opacity, radius=radius, outline=line, fill=0.1)
    elif mark.shape == "bar":
        thick = max(cell * 0.16, 3)
        layer.box(left, y - thick / 2, size, thick, color, opacity * 0.25, radius=thick / 2)
        if filled := size * mark.fraction:
            layer.box(left, y - thick / 2, filled, thick, color, opacity, radius=thick / 2)
    else:
        layer.box(left, top, size, size, color, opacity)


def draw_seat_numbers(layer: Layer, animation: Animation, layout: Layout) -> None:
    """Number each head, so that snakes can be told apart without their colours."""
    scene, unit = animation.scene, layout.unit
    for seat, motion in animation.snakes.motions.items():
        # In the dark, a number would give a rival away.
        if (
            motion.snake.body
            and len(scene.snakes) > 1
            and layout.shows(*motion.head)
            and (motion.snake.human or not scene.darkness)
        ):
            x, y = layout.pixel(*motion.head)
            off, ground = layout.cell * 0.5 + 4 * unit, rgb(scene.theme.background)
            layer.disc(x + off, y - off, 9 * unit, rgb(scene.theme.text))
            layer.text(str(seat + 1), x + off, y - off, 14 * unit, ground, align=MIDDLE, bold=True)


def draw_banners(layer: Layer, animation: Animation, layout: Layout, opacity: float) -> None:
    """Draw messages for the whole board near its top, clear of the countdown."""
    unit, theme = layout.unit, animation.scene.theme
    x, top = layout.middle[0], layout.board[1] + 18 * unit
    for words in [words for words in animation.words if words.cell is None][-_MOST_BANNERS:]:
        age = animation.now - words.born
        shown = clamp(min(age * 6, (words.seconds - age) * 3)) * opacity
        size = (32 if len(words.text) <= 28 else 22) * unit
        # Lines are measured in the regular weight, which is narrower.
        lines = layer.wrap(words.text, size, (layout.hud_width - 80 * unit) * 0.9, most=3)
        width = max(layer.measure(line, size, bold=True) for line in lines) + 40 * unit
        pitch, radius = size * 1.25, 12 * unit * theme.roundness
        box = (x - width / 2, top, width, len(lines) * pitch + 16 * unit)
        if words.opening:
            layer.box(*box, rgb(theme.background), shown * 0.72, radius=radius)
            layer.box(*box, words.color, shown * 0.35, radius=radius, outline=unit, fill=0)
        ink = mix(words.color, rgb(theme.text), 0.4)
        for number, line in enumerate(lines):
            y = top + 8 * unit + (number + 0.5) * pitch
            layer.text(line, x, y, size, ink, shown, align=MIDDLE, bold=True)
        top += box[3] + 6 * unit


def draw_words(layer: Layer, animation: Animation, layout: Layout) -> None:
    """Words that float up from a cell."""
    unit, top, calm = layout.unit, layout.board[1], animation.accessibility.reduced_motion
    ink, size = rgb(animation.scene.theme.text), 22 * unit
    ground, edge = rgb(animation.scene.theme.background), round(1.6 * unit)
    for number, words in enumerate(animation.words):
        age = animation.now - words.born
        if age <= 0 or words.cell is None or not layout.shows(*words.cell):
            continue
        share = age / words.seconds
        stacked = sum(earlier.cell == words.cell for earlier in animation.words[:number])
        x, y = layout.pixel(*words.cell)
        risen = 0.5 if calm else ease_out(share)
        rise = layout.cell * 0.6 + (14 + 34 * risen + 24 * stacked) * unit
        # Near the top there is no room to rise, so the words sink.
        y += rise if y - layout.cell - 50 * unit < top else -rise
        half = min(layer.measure(words.text, size, bold=True), layout.hud_width) / 2
        x = clamp(x, half + 4, layout.size[0] - half - 4)
        # An outline in the background colour keeps a score legible over its own snake.
        shown = clamp((1 - share) * 3)
        strokes = [(dx, dy, ground, shown**5) for dx in (-edge, edge) for dy in (-edge, edge)]
        for dx, dy, color, opacity in [*strokes, (0, 0, mix(words.color, ink, 0.4), shown)]:
            layer.text(
                words.text,
                x + dx,
                y + dy,
                size,
                color,
                opacity,
                align=MIDDLE,
                bold=True,
                room=layout.hud_width,
                scale=1 if calm else spring(age * 1.6),
            )
