"""A game drawn small from plain shapes, cheaply enough for a screenful to play at once."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glowsnake import Scene, SceneItem, SceneSnake
from glowsnake_frontend.render.colors import WHITE, Color, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, Point

_MOST_SHAPES = 120  # of each sort, so that no mod's board can slow the screen
_MOST_FOODS = 240  # enough for a maze that is full of them
_FEW = 12

_Patch = tuple[int, int, int, int, str, str]
"""Left, top, width and height in cells; then the shape and the colour."""


class Miniature:
    def __init__(self) -> None:
        self._tiles: Sequence[SceneItem] | None = None
        self._patches: list[_Patch] = []
        self._icons: list[SceneItem] = []

    def draw(self, frame: Frame, scene: Scene, area: Box, edge: Color, opacity: float) -> None:
        layer, unit = frame.signs, frame.layout.unit
        if scene.tiles is not self._tiles:
            plain = [tile for tile in scene.tiles if tile.opacity > 0.5]
            self._tiles, self._patches = scene.tiles, _joined(plain)[:_MOST_SHAPES]
            icons = [tile for tile in scene.tiles if tile.icon]
            # A large floor reads well enough as a patch of colour.
            many = Counter(tile.icon for tile in icons if tile.shape == "fill")
            self._icons = [tile for tile in icons if many[tile.icon] <= _FEW][:_MOST_SHAPES]
        columns, rows = scene.size
        cell = min(area[2] / columns, area[3] / rows)
        left, top = area[0] + (area[2] - cell * columns) / 2, area[1] + (area[3] - cell * rows) / 2
        theme, line = scene.theme, max(round(unit), 1)

        edge = mix(rgb(theme.grid), edge, 0.15 if scene.open_edges else 0.55)
        across, down = cell * columns, cell * rows
        for strip in (0, 0, across, 0), (0, down, across, 0), (0, 0, 0, down), (across, 0, 0, down):
            x, y, width, height = strip
            layer.box(round(left + x), round(top + y), width + line, height + line, edge, opacity)
        for x, y, width, height, shape, color in self._patches:
            box = (left + x * cell, top + y * cell, width * cell, height * cell)
            if shape == "fill":
                layer.box(*box, rgb(color), opacity * 0.22)
            else:
                layer.box(*box, rgb(color), opacity, radius=cell / 4, outline=line, fill=0.25)
        size = max(cell * 1.25, 12 * unit)
        for item in (*self._icons, *scene.foods[:_MOST_FOODS]):
            x, y = left + (item.cell[0] + 0.5) * cell, top + (item.cell[1] + 0.5) * cell
            small = item.shape != "icon"
            look = (rgb(item.color), opacity * item.opacity)
            layer.icon(item.icon, x, y, cell * 0.9 if small else size, *look)

        thick = max(cell * 0.74, 3 * unit)
        radius = thick / 2 * theme.roundness
        for snake in (snake for snake in scene.snakes if snake.body):
            ink, points = rgb(snake.color), _spine(snake)
            runs = list(_runs(points))[:_MOST_SHAPES]
            # A bright tube, then its dark core, as on the real board.
            strokes = [(thick, ink), (thick - 3 * unit, mix(rgb(theme.background), ink, 0.25))]
            for stroke, tint in strokes[: 2 if thick > 4.5 * unit else 1]:
                for (x, y), (end_x, end_y) in runs:
                    corner_x = left + (min(x, end_x) + 0.5) * cell - stroke / 2
                    corner_y = top + (min(y, end_y) + 0.5) * cell - stroke / 2
                    sides = (abs(x - end_x) * cell + stroke, abs(y - end_y) * cell + stroke)
                    bend = radius * stroke / thick
                    layer.box(corner_x, corner_y, *sides, tint, opacity, radius=bend)
            for each in [each for each in snake.segments if each.opacity < 1][:_MOST_SHAPES]:
                if each.index < len(snake.body):
                    x, y = snake.body[each.index]
                    gap = (left + x * cell, top + y * cell, cell, cell)
                    layer.box(*gap, rgb(theme.background), opacity * (1 - each.opacity))
            x, y = left + (points[0][0] + 0.5) * cell, top + (points[0][1] + 0.5) * cell
            head = (x - thick * 0.75, y - thick * 0.75, thick * 1.5, thick * 1.5)
            layer.box(*head, mix(ink, WHITE, 0.2), opacity, radius=radius * 1.5)
        # Marks that move by themselves are part of the game. The rest are too fine for this size.
        moving = [(mark, mark.glide) for mark in scene.marks if mark.icon and mark.glide]
        for mark, (x, y, since_ms, until_ms) in moving[:_MOST_SHAPES]:
            share = clamp((scene.now_ms - since_ms) / max(until_ms - since_ms, 1))
            x, y = _between((x, y), mark.at, share)
            x, y = left + (x + 0.5) * cell, top + (y + 0.5) * cell
            look = (rgb(mark.color), opacity * mark.opacity)
            layer.icon(mark.icon, x, y, size * mark.size, *look, mark.angle * math.tau)


def _joined(tiles: Sequence[SceneItem]) -> list[_Patch]:
    """Neighbouring tiles of one look as rectangles: along each row, then down."""
    runs: list[_Patch] = []
    cells = sorted((t.shape != "fill", t.shape, t.color, t.cell[1], t.cell[0]) for t in tiles)
    for _, shape, color, y, x in cells:
        if shape == "icon":
            continue
        if runs and runs[-1] == (x - runs[-1][2], y, runs[-1][2], 1, shape, color):
            runs[-1] = (runs[-1][0], y, runs[-1][2] + 1, 1, shape, color)
        else:
            runs.append((x, y, 1, 1, shape, color))
    heights: dict[tuple[int, int, int, str, str], int] = {}  # by the row below each rectangle
    for x, y, width, _, look, ink in runs:
        heights[x, y + 1, width, look, ink] = heights.pop((x, y, width, look, ink), 0) + 1
    return [(x, y - h, w, h, look, ink) for (x, y, w, look, ink), h in heights.items()]


def _spine(snake: SceneSnake) -> list[Point]:
    """The body's points, head first, with both ends part of the way through their glide."""
    points: list[Point] = list(snake.body)
    if snake.vacated and _touch(points[-1], snake.vacated):
        points.append(_between(snake.vacated, points[-1], snake.progress))
    if len(snake.body) > 1 and _touch(points[0], points[1]):
        points[0] = _between(points[1], points[0], snake.progress)
    return points


def _runs(points: list[Point]) -> Iterator[tuple[Point, Point]]:
    """The straight parts of a body. An edge or a portal breaks it."""
    start = points[0]
    for point, following in pairwise(points):
        if not _touch(point, following):
            yield start, point
            start = following
        elif start[0] != following[0] and start[1] != following[1]:
            yield start, point
            start = point
    yield start, points[-1]


def _touch(one: Point, other: Point) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) <= 1


def _between(start: Point, end: Point, share: float) -> Point:
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
