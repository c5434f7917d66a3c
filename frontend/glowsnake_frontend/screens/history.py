"""What the result screen looks back on: a game's last seconds, and its scores over time."""

from collections import deque

from glowsnake import Scene

LAST_MS = 3500
_APART_MS = 30
"""The interval between kept scenes, so that a fast display takes no more memory."""
_MOST_SAMPLES = 64


class History:
    def __init__(self) -> None:
        self.last: deque[Scene] = deque()
        self.samples: list[tuple[int, list[int]]] = []
        """A time, and each seat's score then. The last is always the newest."""
        self._every_ms = 250

    def note(self, scene: Scene) -> None:
        if self.last and scene.now_ms == self.last[-1].now_ms:
            return
        if self.last and scene.now_ms < self.last[-1].now_ms:  # a move has been undone
            self.last.clear()
            self.samples = [each for each in self.samples if each[0] < scene.now_ms]
        if len(self.last) > 1 and self.last[-1].now_ms - self.last[-2].now_ms < _APART_MS:
            self.last.pop()
        self.last.append(scene)
        while scene.now_ms - self.last[0].now_ms > LAST_MS:
            self.last.popleft()
        samples = self.samples
        if len(samples) > 1 and samples[-1][0] - samples[-2][0] < self._every_ms:
            samples.pop()
        samples.append((scene.now_ms, [snake.score for snake in scene.snakes]))
        if len(samples) > _MOST_SAMPLES:
            self.samples, self._every_ms = samples[::2], self._every_ms * 2

    def at(self, ms: float) -> Scene:
        """The scene at this offset into the last seconds, or the final scene."""
        wanted = self.last[0].now_ms + ms
        return next((scene for scene in self.last if scene.now_ms >= wanted), self.last[-1])
