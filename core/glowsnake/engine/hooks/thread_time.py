"""How much time a thread has used: its work and its sleep, but not its wait for a processor."""

import time
from pathlib import Path

from glowsnake.engine.hooks.running import ThreadRecord

_AT_WORK = 0.05
"""A thread that takes this share of a processor is not asleep."""


class Stopwatch:
    def __init__(self, thread: ThreadRecord) -> None:
        self._thread = thread
        self._clock_s, self._cpu_s = time.monotonic(), self._read_cpu()

    def lap(self, longest_sleep_s: float) -> float:
        """The seconds used since the last lap. A longer sleep is the whole process's."""
        clock_s, cpu_s = time.monotonic(), self._read_cpu()
        passed, worked = clock_s - self._clock_s, cpu_s - self._cpu_s
        self._clock_s, self._cpu_s = clock_s, cpu_s
        if worked >= passed * _AT_WORK or self._is_kept_waiting():
            return min(worked, passed)
        return min(passed, longest_sleep_s)

    def _read_cpu(self) -> float:
        if self._thread.cpu_clock is None:  # Windows and macOS tell only the whole process's
            return time.process_time()
        try:
            return time.clock_gettime(self._thread.cpu_clock)
        except OSError:  # the thread has just ended
            return 0

    def _is_kept_waiting(self) -> bool:
        """Whether it is ready to run, or reading a disk. Only Linux tells."""
        try:
            status = Path(f"/proc/self/task/{self._thread.native_id}/stat").read_bytes()
        except OSError:
            return False
        return status.rpartition(b") ")[2].startswith((b"R", b"D"))
