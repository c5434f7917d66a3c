"""How much glow the machine can afford."""

from enum import IntEnum


class Quality(IntEnum):
    OFF = 0
    LOW = 1
    MEDIUM = 2
    HIGH = 3

    @property
    def shrink(self) -> int:
        """How many times smaller than the window the bloom is drawn."""
        return 16 >> self


class QualityLimiter:
    """Steps the quality down while frames run late. It never steps up, which would flicker."""

    _FRAMES = 40

    def __init__(self, quality: Quality) -> None:
        self.quality = quality
        self._seconds: list[float] = []

    def record(self, seconds: float) -> None:
        """Note the time from one frame to the next."""
        self._seconds.append(seconds)
        if len(self._seconds) < self._FRAMES:
            return
        # The median ignores hiccups. The lowest bloom is kept even at under 60 frames a second.
        usual = sorted(self._seconds)[self._FRAMES // 2]
        self._seconds.clear()
        if self.quality and usual > (1 / 28 if self.quality is Quality.LOW else 1 / 45):
            self.quality = Quality(self.quality - 1)
