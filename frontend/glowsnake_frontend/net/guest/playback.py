"""Turns frames that arrive unevenly into even motion, by showing them a little late."""

import threading
from collections import deque
from dataclasses import dataclass, replace

from glowsnake import Scene, SceneSnake
from glowsnake_frontend.net.protocol import Frame

MOST_HELD_S = 0.2
"""The most that frames are held back, beyond the network's own delay."""
_REMEMBERED = 150  # how many frames' delays are kept to measure the network's jitter
_MARGIN_S = 0.015
_SLEW = 0.08  # how much faster or slower than real time playback may run to change its delay
_LONGEST_GUESS_S = 0.25


@dataclass(frozen=True, slots=True)
class Moment:
    """What a guest shows at one instant."""

    scene: Scene
    countdown: float
    """Seconds until the game runs, or 0."""
    paused: bool
    away: tuple[int, ...]
    turns: tuple[int, ...]
    """How many of each seat's turns the host had received."""
    loading: tuple[tuple[int, int], ...]


class Playback:
    """`add` and `at` may be called from two threads. Their times are seconds on the same clock."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._frames: deque[tuple[float, Frame, Scene]] = deque(maxlen=_REMEMBERED)
        self._delays: deque[float] = deque(maxlen=_REMEMBERED)
        self._delay: float | None = None
        self._asked_at = 0.0

    def add(self, frame: Frame, scene: Scene, now: float) -> None:
        with self._lock:
            before = self._frames[-1][2].snakes if self._frames else ()
            # A move happens between two of the host's frames, so it is already late when sent.
            late_ms = [
                snake.progress * glide[1]
                for old, snake, glide in zip(before, scene.snakes, frame.glides, strict=False)
                if snake.body[:1] != old.body[:1] and snake.progress < 1
            ]
            self._frames.append((frame.at_ms / 1000, frame, scene))
            self._delays.append(now - (frame.at_ms - max(late_ms, default=0)) / 1000)

    def at(self, now: float) -> Moment | None:
        """The moment to show now. None until the first frame has arrived."""
        with self._lock:
            if not self._frames:
                return None
            when = now - self._steady_delay(now)
            while len(self._frames) > 1 and self._frames[1][0] <= when:
                self._frames.popleft()
            sent, frame, scene = self._frames[0]
            following = self._frames[1] if len(self._frames) > 1 else None
        since = min(max(when - sent, 0), _LONGEST_GUESS_S)
        countdown = frame.countdown_ms / 1000
        if not frame.paused and not frame.loading and not scene.ended and not scene.choice:
            ms = max(since - countdown, 0) * 1000
            countdown = max(countdown - since, 0)
            snakes = [
                replace(snake, progress=min(snake.progress + ms / glide[1], 1))
                for snake, glide in zip(scene.snakes, frame.glides, strict=True)
            ]
            if following and not countdown:
                _move_early(snakes, following[1], following[2], (following[0] - when) * 1000)
            left = scene.time_left_ms and max(scene.time_left_ms - int(ms), 0)
            now_ms = scene.now_ms + int(ms)
            scene = replace(scene, snakes=tuple(snakes), now_ms=now_ms, time_left_ms=left)
        turns = tuple(glide[2] for glide in frame.glides)
        return Moment(scene, countdown, frame.paused, frame.away, turns, frame.loading)

    def _steady_delay(self, now: float) -> float:
        """A delay that covers the slowest recent frame, and changes too slowly to be seen."""
        wanted = min(max(self._delays) + _MARGIN_S, min(self._delays) + MOST_HELD_S)
        step, self._asked_at = (now - self._asked_at) * _SLEW, now
        if self._delay is None or abs(wanted - self._delay) > 2 * MOST_HELD_S:
            self._delay = wanted
        self._delay += min(max(wanted - self._delay, -step), step)
        return self._delay


def _move_early(snakes: list[SceneSnake], frame: Frame, scene: Scene, ms_ahead: float) -> None:
    """Begin the moves of the next frame that are already due."""
    for snake, later, glide in zip(list(snakes), scene.snakes, frame.glides, strict=False):
        progress = later.progress - ms_ahead / glide[1]
        if snake.progress == 1 and later.progress < 1 and progress >= 0 and later.body:
            snakes[snake.seat] = replace(later, progress=progress)
