"""Foods that a mod moves a cell at a time, drawn on their way there."""

from collections.abc import Sequence

from glowsnake import SceneItem
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layout import Point

_FIRST_S = 0.15
_QUICKEST_S = 0.04
_SLOWEST_S = 0.45  # a food that waits longer than this between moves hops, and rests


class Glides:
    """Scenes do not say when a food moves next, so a glide lasts as long as the previous wait."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[Point, float, float]] = {}
        """By the food's id: its lag when the glide began, that time, and the glide's length."""

    def __contains__(self, item_id: int) -> bool:
        return item_id in self._latest

    def update(self, old: Sequence[SceneItem], new: Sequence[SceneItem], now: float) -> None:
        cells, latest = {food.id: food.cell for food in old}, {}
        for food in new:
            x, y = cells.get(food.id, food.cell)
            dx, dy = x - food.cell[0], y - food.cell[1]
            before = self._latest.get(food.id)
            if max(abs(dx), abs(dy)) == 1:
                waited = now - before[1] if before else _FIRST_S
                seconds = max(waited, _QUICKEST_S) if waited <= _SLOWEST_S else _FIRST_S
                lag_x, lag_y = self.lag(food.id, now)
                latest[food.id] = ((dx + lag_x, dy + lag_y), now, seconds)
            elif before and not dx and not dy:
                latest[food.id] = before
        self._latest = latest

    def lag(self, item_id: int, now: float) -> Point:
        """The offset from a food's cell to where it is drawn."""
        if item_id not in self._latest:
            return 0, 0
        (dx, dy), since, seconds = self._latest[item_id]
        left = 1 - clamp((now - since) / seconds)
        return dx * left, dy * left
