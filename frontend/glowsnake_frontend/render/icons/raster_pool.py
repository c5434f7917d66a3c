"""Has untrusted pictures drawn by a worker process, within limits of time and memory.

A library's pool, such as `pebble`, limits no memory. It also counts time by the clock, so a busy
machine would refuse good pictures.
"""

import atexit
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

import psutil

from glowsnake_frontend import WORKER_FLAG
from glowsnake_frontend.render.icons.raster_worker import DRAWN, receive, send

PICTURE_SECONDS = 1.5
"""Processor time, so that a busy machine refuses nothing."""
MOD_SECONDS = 3
"""For all of a mod's slow SVGs together. The limit on a PNG's size bounds its time."""
SLOW_SECONDS = 0.1
MEMORY_MB = 512
_POLL_S = 0.01
_IDLE_S = 5


class DrawingError(Exception):
    """Why a picture has not been drawn. It follows "cannot be drawn:" in a message."""


@dataclass
class _Job:
    picture: bytes
    mod: str
    spent: Counter[str]
    pixels: Future[bytes] = field(default_factory=Future)


class RasterPool:
    """One worker, which starts with the first picture and ends when none has come for a while."""

    def __init__(self, *, ends_when_idle: bool = True) -> None:
        self._idle_s = _IDLE_S if ends_when_idle else None
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._closed = threading.Event()
        self._worker: _Worker | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def draw(self, picture: bytes, mod: str, spent: Counter[str]) -> Future[bytes]:
        """The pixels, or a `DrawingError`. `spent` adds up each mod's slow milliseconds."""
        self._jobs.put(job := _Job(picture, mod, spent))
        return job.pixels

    def close(self) -> None:
        self._closed.set()
        self._jobs.put(None)
        self._thread.join(1)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                job = self._jobs.get(timeout=self._idle_s if self._worker else None)
            except Empty:
                self._stop_worker()
                continue
            if job and job.pixels.set_running_or_notify_cancel():
                try:
                    job.pixels.set_result(self._draw(job))
                except DrawingError as error:
                    job.pixels.set_exception(error)
        self._stop_worker()

    def _draw(self, job: _Job) -> bytes:
        left = MOD_SECONDS - job.spent[job.mod] / 1000
        shared = f"the mod's pictures take over the limit of {MOD_SECONDS} seconds in all"
        if left <= 0:
            raise DrawingError(shared)
        try:
            worker = self._worker = self._worker or _Worker()
            worker.begin(job.picture)
            while not worker.answered.wait(_POLL_S):
                if self._closed.is_set():
                    raise DrawingError("the game is closing")
                if worker.megabytes() > MEMORY_MB:
                    raise DrawingError(f"it needs over the limit of {MEMORY_MB} MB of memory")
                if worker.seconds() > PICTURE_SECONDS:
                    raise DrawingError(f"it takes over the limit of {PICTURE_SECONDS} seconds")
                if worker.seconds() > max(left, SLOW_SECONDS):
                    raise DrawingError(shared)
            if worker.answer is None:
                raise DrawingError(_DIED)
        except (DrawingError, OSError, psutil.Error) as error:
            self._charge(job, at_least=SLOW_SECONDS)
            self._stop_worker()
            raise error if isinstance(error, DrawingError) else DrawingError(_DIED) from None
        self._charge(job)
        if not worker.answer.startswith(DRAWN):
            raise DrawingError(worker.answer[1:].decode().rstrip("."))
        return worker.answer[1:]

    def _charge(self, job: _Job, at_least: float = 0) -> None:
        seconds = max(self._worker.used if self._worker else 0, at_least)
        if seconds >= SLOW_SECONDS and not job.picture.startswith(b"\x89PNG"):
            job.spent[job.mod] += round(seconds * 1000)

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None


_DIED = "it has crashed the worker that draws it"


class _Worker:
    def __init__(self) -> None:
        program = [] if getattr(sys, "frozen", False) else ["-P", "-m", "glowsnake_frontend"]
        self._child = subprocess.Popen(
            [sys.executable, *program, WORKER_FLAG],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._child.stdin
        assert self._child.stdout
        self._in, self._out = self._child.stdin, self._child.stdout
        # On Windows a virtual environment's Python is a launcher, so the worker says its own id.
        self._process = psutil.Process(int(receive(self._out) or self._child.pid))
        self.answered = threading.Event()
        self.answer: bytes | None = None
        self.used = self._before = 0.0

    def begin(self, picture: bytes) -> None:
        self.answered.clear()
        self.used, self._before = 0.0, sum(self._process.cpu_times()[:2])
        send(self._in, picture)
        threading.Thread(target=self._listen, daemon=True).start()

    def seconds(self) -> float:
        """The processor time that this picture has taken so far."""
        self.used = sum(self._process.cpu_times()[:2]) - self._before
        return self.used

    def megabytes(self) -> int:
        return int(self._process.memory_info().rss) >> 20

    def stop(self) -> None:
        with suppress(psutil.Error):
            self._process.kill()
        self._child.wait()
        for pipe in self._in, self._out:
            with suppress(OSError):
                pipe.close()

    def _listen(self) -> None:
        self.answer = None
        with suppress(ValueError):  # `stop` has closed the pipe
            self.answer = receive(self._out)
        self.answered.set()
