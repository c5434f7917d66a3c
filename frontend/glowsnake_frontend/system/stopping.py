"""Ctrl+C and SIGTERM end the program promptly, whatever a mod is doing."""

import _thread
import multiprocessing
import os
import signal
import time
from collections.abc import Callable

from glowsnake import mod_watchdog


def on_signals(stop: Callable[[], None], *, patience_s: float) -> None:
    """Call `stop` on either signal. If the process outlives the patience, end it."""

    def handle(number: int, _: object) -> None:
        mod_watchdog.hurry()
        # `threading` takes locks that the interrupted code may hold.
        _thread.start_new_thread(_end_anyway, (number, patience_s))
        stop()

    signal.signal(signal.SIGINT, handle)
    signal.signal(signal.SIGTERM, handle)


def interrupt() -> None:
    raise KeyboardInterrupt


def _end_anyway(number: int, patience_s: float) -> None:
    time.sleep(patience_s)
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(128 + number)
