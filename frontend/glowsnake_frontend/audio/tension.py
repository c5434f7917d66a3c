"""How tense a game is, which its music follows."""

from glowsnake import Scene

_LONG = 36  # segments
_LATE_MS = 150_000
_LAST_MS = 30_000


def tension_of(scene: Scene) -> float:
    """How tense a game is, from 0 to 1.

    It rises with the player's length and the clock, and peaks at the very end.
    """
    own = [snake for snake in scene.snakes if snake.human] or scene.snakes
    if scene.ended is not None or not own:
        return 0.0
    if scene.time_left_ms is not None and scene.time_left_ms < _LAST_MS:
        return 1.0
    length = max(len(snake.body) for snake in own)
    return min(0.2 + 0.7 * min(length / _LONG, 1) + 0.4 * min(scene.now_ms / _LATE_MS, 1), 1)
