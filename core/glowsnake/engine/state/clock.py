"""Game time, and what is due when."""

import heapq
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from glowsnake.engine.state.saved import SavedAs, Whole

NEVER = 2**62


class Timer(NamedTuple):
    at_ms: int
    serial: int
    """Of two timers for one instant, the one set first fires first."""
    task: Any
    """A `Task`. It is data and not a closure, so that it can be saved."""


@dataclass(slots=True, eq=False)
class Clock:
    now: Annotated[Whole, SavedAs("now_ms", always=True)] = 0
    timers: Annotated[list[Timer], SavedAs(form="inline")] = field(default_factory=list)
    serial: int = 0
    next_ms: int = NEVER

    def set(self, delay_ms: int, task: Any) -> None:
        self.serial += 1
        heapq.heappush(self.timers, Timer(self.now + delay_ms, self.serial, task))
        self.next_ms = self.timers[0].at_ms

    def pop(self) -> Timer:
        timer = heapq.heappop(self.timers)
        self.next_ms = self.timers[0].at_ms if self.timers else NEVER
        return timer

    def keep(self, timers: list[Timer]) -> None:
        """Replace all pending timers."""
        self.timers = sorted(timers, key=lambda timer: timer[:2])
        self.next_ms = self.timers[0].at_ms if self.timers else NEVER
        self.serial = max([self.serial, *(timer.serial for timer in timers)])
