"""A mission's stars, and the words that go with them."""

import math

from glowsnake_frontend.player.campaigns import Mission
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.render.layer import Layer
from glowsnake_frontend.text.language import tr, tr_content

GOLD = rgb("#ffcc40")


def star_texts(mission: Mission) -> list[str]:
    if not (goal := mission.goal):
        return [tr("Win the game")]
    return [tr_content(each.text) for each in (goal, *goal.stars)]


def race_time(ms: int) -> str:
    """Such as 0:07.1."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms // 100 % 10}"


def draw_star(
    layer: Layer, x: float, y: float, size: float, color: Color, shown: float, *, won: bool
) -> None:
    """A star that is won is solid, so that it differs by more than its colour."""
    layer.icon("star", x, y, size, color, shown)
    if won:
        for share in 0.86, 0.72, 0.58:
            layer.icon("star", x, y, size * share, color, shown)
        for point in range(5):
            dx, dy = math.sin(point * math.tau / 5) * size, -math.cos(point * math.tau / 5) * size
            for reach, radius in (0.23, 0.08), (0.31, 0.06):
                _dot(layer, x + dx * reach, y + dy * reach, size * radius, color, shown)
        _dot(layer, x, y + size * 0.01, size * 0.21, color, shown)


def _dot(layer: Layer, x: float, y: float, radius: float, color: Color, shown: float) -> None:
    layer.box(x - radius, y - radius, 2 * radius, 2 * radius, color, shown, radius=radius)
