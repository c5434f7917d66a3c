"""Pointers at a view's edge to the nearest foods that are out of view."""

import heapq
import math

from glowsnake import Cell, Scene, SceneItem
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.overlay.layer import Layer
from glowsnake_frontend.render.overlay.small_map import map_box
from glowsnake_frontend.render.view import Point, View, short_way

_MOST = 3
_CANDIDATES = 12
_INSET = 26
_APART = 34


class FoodPointers:
    """It looks through all foods only when a head has moved or a food has changed."""

    def __init__(self) -> None:
        self._nearest: dict[int, tuple[object, list[SceneItem]]] = {}

    def draw(self, layer: Layer, animation: Animation, view: View, unit: float) -> None:
        scene = animation.scene
        motion = None if view.seat is None else animation.snakes.motions.get(view.seat)
        if not (motion and motion.snake.body) or scene.darkness or scene.ended:
            return
        seat, head = motion.snake.seat, motion.snake.body[0]
        key = (head, view.laps, scene.foods)
        if seat not in self._nearest or self._nearest[seat][0] != key:
            self._nearest[seat] = (key, nearest_foods(scene, seat, head, view.laps))
        drawn: list[Point] = []
        start = view.pixel(*motion.head)
        for food in self._nearest[seat][1]:
            if len(drawn) < _MOST and not view.shows(*food.cell):
                x, y = view.pixel(*food.cell)
                angle = math.atan2(y - start[1], x - start[0])
                at = _off_the_map(_at_edge(view, start, (x, y), _INSET * unit), view, unit)
                if all(math.dist(at, other) > _APART * unit for other in drawn):
                    drawn.append(at)
                    _draw_pointer(layer, scene, food, at, angle, unit)


def nearest_foods(scene: Scene, seat: int, head: Cell, laps: tuple[int, int]) -> list[SceneItem]:
    """Those that are plain to see, and do this snake no harm."""

    def moves_to(food: SceneItem) -> float:
        x, y = food.cell
        return abs(short_way(x - head[0], laps[0])) + abs(short_way(y - head[1], laps[1]))

    wanted = (
        food
        for food in scene.foods
        if food.opacity > 0.5
        and not (food.harmful if food.owner in (None, seat) else food.harms_rivals)
    )
    return heapq.nsmallest(_CANDIDATES, wanted, key=moves_to)


def _at_edge(view: View, start: Point, end: Point, inset: float) -> Point:
    """Where the line between two pixels leaves the view, moved inward."""
    share = 1.0
    for axis in 0, 1:
        near, far = view.box[axis], view.box[axis] + view.box[axis + 2]
        if not near <= end[axis] <= far and end[axis] != start[axis]:
            edge = near if end[axis] < near else far
            share = min(share, (edge - start[axis]) / (end[axis] - start[axis]))
    left, top, width, height = view.box
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return min(max(x, left + inset), left + width - inset), min(
        max(y, top + inset), top + height - inset
    )


def _off_the_map(at: Point, view: View, unit: float) -> Point:
    """One that would lie on the small map moves to its nearer side."""
    left, top = (start - _INSET * unit for start in map_box(view, unit)[:2])
    if at[0] <= left or at[1] <= top:
        return at
    return (left, at[1]) if at[0] - left < at[1] - top else (at[0], top)


def _draw_pointer(
    layer: Layer, scene: Scene, food: SceneItem, at: Point, angle: float, unit: float
) -> None:
    def toward(reach: float, turn: float = 0) -> Point:
        way = angle + turn
        return at[0] + math.cos(way) * reach * unit, at[1] + math.sin(way) * reach * unit

    color = rgb(food.color)
    layer.disc(*at, 12 * unit, rgb(scene.theme.background))
    layer.ring(*at, 12 * unit, unit, color, 0.6)
    layer.icon(food.icon, *at, 14 * unit, color, 0.85)
    for side in -0.38, 0.38:
        layer.line(toward(16, side), toward(21), 2 * unit, color)
