"""A mission's stars, and the words that go with them."""

import math

from glowsnake_frontend.player.campaigns import Mission
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter

GOLD = rgb("#ffcc40")


def star_texts(mission: Mission) -> list[str]:
    if not (goal := mission.goal):
        return [tr("Win the game")]
    return [tr_content(each.text) for each in (goal, *goal.stars)]


def race_time(ms: int) -> str:
    """Such as 0:07.1."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms // 100 % 10}"


def draw_star(paint: Painter, area: Area, size: float, color: Color, *, won: bool) -> None:
    """A star that is won is solid, so that it differs by more than its colour."""
    paint.icon(area, "star", size, color)
    if won:
        for share in 0.86, 0.72, 0.58:
            paint.icon(area, "star", size * share, color)
        for point in range(5):
            dx, dy = math.sin(point * math.tau / 5) * size, -math.cos(point * math.tau / 5) * size
            for reach, across in (0.23, 0.16), (0.31, 0.12):
                dot = area.around(size * across, size * across)
                paint.pill(dot.moved(dx * reach, dy * reach), color)
        paint.pill(area.around(size * 0.42, size * 0.42).moved(down=size * 0.01), color)
