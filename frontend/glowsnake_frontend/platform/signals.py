"""Ctrl+C and SIGTERM end the program promptly, whatever a mod is doing."""

import _thread
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from glowsnake import mod_watchdog


def on_signals(stop: Callable[[], None], *, patience_s: float) -> None:
    """Call `stop` on either signal. If the process has not ended after a short wait, kill it."""

    def handle(number: int, _: object) -> None:
        mod_watchdog.hurry()
        # `threading` takes locks that the interrupted code may hold.
        _thread.start_new_thread(_end_anyway, (number, patience_s))
        stop()

    signal.signal(signal.SIGINT, handle)
    signal.signal(signal.SIGTERM, handle)


def interrupt() -> None:
    raise KeyboardInterrupt


@contextmanager
def starting_workers() -> Iterator[None]:
    """Processes started in this block ignore Ctrl+C from the start.

    A signal to this process is delayed until the block ends, or a worker would be left half
    started.
    """
    caught: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    _block_ctrl_c(blocked=True)
    try:
        yield
    finally:
        _block_ctrl_c(blocked=False)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


def _block_ctrl_c(*, blocked: bool) -> None:
    """Block SIGINT. A new process inherits the signal mask, though not a handler."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, blocked)
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, {signal.SIGINT})


def _end_anyway(number: int, patience_s: float) -> None:
    time.sleep(patience_s)
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(128 + number)
