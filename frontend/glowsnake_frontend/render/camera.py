"""Follows the players' heads over a board that is too large to show whole."""

import math
from dataclasses import dataclass, replace

from glowsnake import Scene
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.render.layout import BEYOND_EDGE, VIEW_GAP, Layout
from glowsnake_frontend.render.view import Box, Point, View, short_way

_MOST_VIEWS = 3
_CATCH_UP_RATE = 7
_MOST_LAG = 0.2  # of the view, so that a fast snake still sees what is ahead
_STILL_ZONE = 0.28  # with reduced motion, how far a head strays before the view jumps to it
_STAYS_AFTER_DEATH_S = 1.5


def players_in(scene: Scene) -> list[int | None]:
    """The seats that get a view each. With no person in the game, there is one view, for None."""
    seats: list[int | None] = [each.seat for each in scene.snakes if each.human and each.ranked]
    return seats[:_MOST_VIEWS] or [None]


@dataclass(slots=True)
class _Eye:
    """Where one player's view is, and whom it follows."""

    at: Point
    """The point in the middle of the view, were there no edges."""
    head: Point
    seat: int | None
    seen: float = -math.inf
    """When that snake was last on the board."""


class Camera:
    """The views of one game. It moves as the animation's clock does."""

    def __init__(self) -> None:
        self._eyes: dict[int | None, _Eye] = {}
        self._now = 0.0

    def place(self, layout: Layout, animation: Animation) -> Layout:
        """Divide the board's box into a view for each player."""
        players, (left, top, width, height) = players_in(animation.scene), layout.board
        gap = round(VIEW_GAP * layout.unit)
        across = max((width - gap * (len(players) - 1)) // len(players), 1)
        seconds, self._now = max(animation.now - self._now, 0), animation.now
        views = []
        for place, player in enumerate(players):
            box = (left + place * (across + gap), top, across, height)
            views.append(self._view(player, box, layout.cell, animation, seconds))
        return replace(layout, views=tuple(views))

    def _view(
        self, player: int | None, box: Box, cell: float, animation: Animation, seconds: float
    ) -> View:
        scene, span = animation.scene, (box[2] / cell, box[3] / cell)
        across, down = (
            cells if scene.open_edges and cells > seen + 0.01 else 0
            for cells, seen in zip(scene.size, span, strict=True)
        )
        centre = ((scene.size[0] - 1) / 2, (scene.size[1] - 1) / 2)
        eye = self._eyes.setdefault(player, _Eye(centre, centre, player))
        is_new = eye.seen == -math.inf
        eye.seat = _whom_to_follow(player, eye, animation)
        motion = None if eye.seat is None else animation.snakes.motions.get(eye.seat)
        before = eye.head
        if motion and motion.snake.body:
            eye.head, eye.seen = motion.head, animation.now
        if is_new:
            eye.at = eye.head
        else:
            calm = animation.accessibility.reduced_motion
            eye.at = _followed(eye, before, span, (across, down), seconds, calm=calm)
        left, top = (
            _board_start(eye.at[axis], box[axis], span[axis], scene.size[axis], lap, cell)
            for axis, lap in enumerate((across, down))
        )
        board = (left, top, scene.size[0] * cell, scene.size[1] * cell)
        return View(box, board, cell, (across, down), eye.seat)


def _whom_to_follow(player: int | None, eye: _Eye, animation: Animation) -> int | None:
    """One who is out sees where it happened, and then watches the best snake that is left."""
    scene = animation.scene
    snakes = {each.seat: each for each in scene.snakes if each.body or each.lives > 0}
    if player in snakes:
        return player
    if eye.seat in snakes or animation.now - eye.seen < _STAYS_AFTER_DEATH_S:
        return eye.seat
    if scene.ended and eye.seen > -math.inf:
        return eye.seat
    left = (each for each in snakes.values() if each.body)
    best = max(left, key=lambda each: (each.ranked, each.score), default=None)
    return best.seat if best else eye.seat


def _followed(
    eye: _Eye, before: Point, span: Point, laps: tuple[int, int], seconds: float, *, calm: bool
) -> Point:
    """Where the eye is after so many seconds. `before` is where the head was.

    `span` is the cells in view each way, and `laps` the board's cells along an axis that the view
    wraps round, else 0.
    """
    lags = [short_way(eye.at[axis] - eye.head[axis], laps[axis]) for axis in (0, 1)]
    stray = max(abs(lag) / seen for lag, seen in zip(lags, span, strict=True))
    if stray > (_STILL_ZONE if calm else 0.5):  # a sweep across the board would only be a blur
        return eye.head
    if calm:
        return eye.at
    for axis in 0, 1:
        # After a leap, as through a portal, the view closes in on the head by degrees.
        step = abs(short_way(eye.head[axis] - before[axis], laps[axis]))
        most = max(_MOST_LAG * span[axis], abs(lags[axis]) - (step if step < 3 else 0))
        lags[axis] = clamp(approach(lags[axis], 0, _CATCH_UP_RATE, seconds), -most, most)
    return (eye.head[0] + lags[0], eye.head[1] + lags[1])


def _board_start(at: float, start: float, seen: float, cells: int, lap: int, cell: float) -> int:
    """Along one axis, the pixel at which the board begins. Whole pixels keep the grid crisp."""
    if lap:
        middle = (at + 0.5) % lap
    else:
        nearest = min(seen / 2 - BEYOND_EDGE, cells / 2)
        middle = clamp(at + 0.5, nearest, cells - nearest) if seen < cells else cells / 2
    return round(start + (seen / 2 - middle) * cell)
