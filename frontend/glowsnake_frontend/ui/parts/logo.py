"""The game's name in neon tubes, with a snake for its S; or a theme's logo or title."""

import colorsys
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glowsnake.blocks import Branding
from glowsnake_frontend.render.colors import BLACK, WHITE, Color, mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Point
from glowsnake_frontend.render.overlay.layer import MIDDLE, Layer
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter

# Each letter is some strokes, through points on a grid six high.
_STROKES = {
    "G": "4,1 3,0 1,0 0,1 0,5 1,6 3,6 4,5 4,3.2 2.3,3.2",
    "L": "0,0 0,5 1,6 3.3,6",
    "O": "1,0 0,1 0,5 1,6 3,6 4,5 4,1 3,0 1,0",
    "W": "0,0 0,5 1,6 1.7,6 2.6,5 2.6,2.4 | 2.6,5 3.5,6 4.2,6 5.2,5 5.2,0",
    "S": "0.1,5.7 1.1,6.3 3,6.3 4,5.7 4.3,4.7 4,3.7 3,3.1 1.5,2.8 0.5,2.2 0.2,1.2 0.6,0.2 "
    "1.6,-0.3 3.7,-0.3",
    "N": "0,6 0,0 4,6 4,0",
    "A": "0,6 0,1 1,0 3,0 4,1 4,6 | 0,3.4 4,3.4",
    "K": "0,0 0,6 | 3.8,0 1.4,3 0,3 | 1.4,3 3.8,6",
    "E": "3.6,0 1,0 0,1 0,5 1,6 3.6,6 | 0,3 2.8,3",
}
_GAP = 1.9
_BEADS = 24
_SNAKE = (0.71, 1.0, 0.23)


def _points(stroke: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in (point.split(",") for point in stroke.split())]


_LETTERS = {name: list(map(_points, text.split("|"))) for name, text in _STROKES.items()}
_WIDTHS = [max(x for stroke in strokes for x, _ in stroke) for strokes in _LETTERS.values()]


def _first_part(points: Sequence[Point], share: float) -> Iterator[tuple[Point, Point]]:
    """The lines that make up this share of a stroke."""
    left = share * sum(math.dist(*line) for line in pairwise(points))
    for start, end in pairwise(points):
        part = min(left / math.dist(start, end), 1)
        yield start, (start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part)
        left -= math.dist(start, end)
        if left <= 0:
            return


def draw_logo(frame: Frame, area: Area, age: float, branding: Branding) -> None:
    """Draw the logo in the middle of an area. It appears over the first second."""
    if branding.logo:
        frame.front.picture(branding.logo, *area.box, ease_out(age * 1.5))
    elif branding.title:
        paint, title = Painter(frame, ease_out(age * 1.5)), tr_content(branding.title)
        size = max(min(84, 84 * area.width // max(paint.measure(title, 84, bold=True), 1) - 2), 16)
        paint.text(area, title, size, paint.accent, align=MIDDLE, bold=True)
    else:
        _draw_tubes(frame, area, age)


def _draw_tubes(frame: Frame, area: Area, age: float) -> None:
    theme, step = frame.animation.scene.theme, 14.5 * frame.layout.unit
    x, y, _, _ = area.place(0, 0).box
    neon = clamp(theme.glow)
    left = x - (sum(_WIDTHS) + _GAP * (len(_WIDTHS) - 1)) * step / 2
    for number, (name, strokes) in enumerate(_LETTERS.items()):
        placed = [[(left + u * step, y + (v - 3) * step) for u, v in stroke] for stroke in strokes]
        left += (_WIDTHS[number] + _GAP) * step
        share = ease_out((age - number * 0.04) * 1.5)
        if not share:
            continue
        if name == "S":
            color = mix(rgb(theme.text), _SNAKE, neon)
            _draw_snake(frame.signs, placed[0], share, step, age, color, rgb(theme.background))
            continue
        hue = 0.5 + number * 0.048 + 0.025 * math.sin(age * 1.3 - number * 0.6)
        color = mix(rgb(theme.accent), colorsys.hsv_to_rgb(hue, 0.85, 1), neon)
        lines = [line for stroke in placed for line in _first_part(stroke, share)]
        for start, end in lines:
            frame.signs.line(start, end, step * 0.85, color)
        for start, end in lines:
            frame.front.line(start, end, step * 0.36, mix(color, WHITE, 0.8 * neon))


def _draw_snake(
    layer: Layer,
    path: Sequence[Point],
    share: float,
    step: float,
    age: float,
    color: Color,
    ground: Color,
) -> None:
    for bead in range(_BEADS + 1):
        along = bead / _BEADS
        *_, (_, (x, y)) = _first_part(path, along * share)
        x += math.sin(age * 3 + along * 9) * step * 0.07
        radius = step * (0.3 + 0.42 * ease_out(along))
        layer.disc(x, y, radius, color)
        layer.disc(x, y, radius - step * 0.14, mix(ground, color, 0.3))
    layer.disc(x, y, step * 1.02, color)
    for side in -1, 1:
        eye_x, eye_y = x + step * 0.22, y + side * step * 0.44
        layer.disc(eye_x, eye_y, step * 0.39, mix(color, BLACK, 0.7))
        layer.disc(eye_x, eye_y, step * 0.33, WHITE)
        glance = math.sin(age * 0.9) * 1.2
        pupil = (eye_x + math.cos(glance) * step * 0.12, eye_y + math.sin(glance) * step * 0.12)
        layer.disc(*pupil, step * 0.2, BLACK)
