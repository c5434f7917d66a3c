"""Game time, and what is due when. Timers are data, so that they can be saved."""

import heapq
from typing import Any, Literal, NamedTuple

NEVER = 2**62
TimerKind = Literal["effects", "expiry", "status", "spawner", "time_up"]


class Timer(NamedTuple):
    at_ms: int
    serial: int
    """Of two timers for one instant, the one set first fires first."""
    kind: TimerKind
    data: Any


class Clock:
    __slots__ = ("next_ms", "now", "serial", "timers")

    def __init__(self) -> None:
        self.now = 0
        self.serial = 0
        self.timers: list[Timer] = []
        self.next_ms = NEVER

    def set(self, delay_ms: int, kind: TimerKind, data: Any = None) -> None:
        self.serial += 1
        heapq.heappush(self.timers, Timer(self.now + delay_ms, self.serial, kind, data))
        self.next_ms = self.timers[0].at_ms

    def pop(self) -> Timer:
        timer = heapq.heappop(self.timers)
        self.next_ms = self.timers[0].at_ms if self.timers else NEVER
        return timer

    def keep(self, timers: list[Timer]) -> None:
        """Replace all pending timers."""
        self.timers = sorted(timers, key=lambda timer: timer[:2])
        self.next_ms = self.timers[0].at_ms if self.timers else NEVER
