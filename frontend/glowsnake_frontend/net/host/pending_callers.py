"""Callers who have not yet proved the code: how many may wait, and when each is served.

The network thread shares the GIL with the host's frames. So these callers are served in short turns
with long rests between, however many there are.
"""

import asyncio
from collections import Counter
from dataclasses import dataclass
from typing import Any

REST_S = 0.05
"""The rest between two turns. Joining takes three: TLS, and the two halves of SPAKE2."""
FROM_ONE_ADDRESS = 16
CROWD = 128


@dataclass(eq=False)
class PendingCaller:
    address: str
    task: asyncio.Task[Any]
    """The task that serves the caller. Cancelling it closes the connection."""
    queue: asyncio.Lock
    """A lock for each address, so that an address gets one turn in each round."""
    has_spoken: bool = False
    has_knocked: bool = False


class PendingCallers:
    def __init__(self) -> None:
        self._waiting: list[PendingCaller] = []
        self._queue = asyncio.Lock()
        self._next_turn = 0.0

    def make_room(self, address: str) -> bool:
        """Hang up on an idle caller if that is needed. False if this address has no room left."""
        theirs = [each for each in self._waiting if each.address == address]
        if len(theirs) >= FROM_ONE_ADDRESS:
            idle = [each for each in theirs if not each.has_knocked]
            if not idle:
                return False
            self._hang_up(min(idle, key=lambda each: each.has_spoken))
        elif len(self._waiting) >= CROWD:
            places = Counter(each.address for each in self._waiting)
            self._hang_up(max(self._waiting, key=lambda each: places[each.address]))
        return True

    def add(self, address: str) -> PendingCaller:
        """Register a caller. Call it from the task that serves them."""
        task = asyncio.current_task()
        assert task
        queues = (each.queue for each in self._waiting if each.address == address)
        caller = PendingCaller(address, task, next(queues, None) or asyncio.Lock())
        self._waiting.append(caller)
        return caller

    def remove(self, caller: PendingCaller) -> None:
        if caller in self._waiting:
            self._waiting.remove(caller)

    async def turn_of(self, caller: PendingCaller) -> None:
        """Wait for the caller's turn, in which a few milliseconds may be spent on them."""
        clock = asyncio.get_running_loop().time
        async with caller.queue, self._queue:
            await asyncio.sleep(self._next_turn - clock())
            self._next_turn = clock() + REST_S

    def hang_up_on_all(self) -> None:
        while self._waiting:
            self._hang_up(self._waiting[0])

    def _hang_up(self, caller: PendingCaller) -> None:
        self.remove(caller)
        caller.task.cancel()
