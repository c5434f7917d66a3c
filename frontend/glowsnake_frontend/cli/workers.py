"""Processes that share a command's games, each with a catalog of its own."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from glowsnake import Catalog, GlowsnakeError, mod_watchdog
from glowsnake_frontend.cli.flags import Flags
from glowsnake_frontend.platform import log_file

if TYPE_CHECKING:
    from concurrent.futures import Executor

Task = TypeVar("Task")
Result = TypeVar("Result")


@contextmanager
def worker_pool(flags: Flags, jobs: int) -> "Iterator[Executor]":
    """Give it `Worker.run` to call, under `signals.starting_workers`."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, 61)  # Windows' limit for a process pool
    # Spawned on every system, as Windows and macOS do, so that a run is the same on all of them.
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, Worker.start, (flags, gc.get_threshold()[0])) as pool:
        try:
            yield pool
        except BrokenExecutor:
            raise GlowsnakeError("a job's process died. Try again with --jobs 1.") from None
        except BaseException:  # such as Ctrl+C: do not wait for the games under way
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def hold_back_faults() -> None:
    """Keep mods' faults off the terminal. Results carry them, so each is printed only once."""
    faults = logging.getLogger("glowsnake")
    files = [each for each in logging.root.handlers if isinstance(each, logging.FileHandler)]
    faults.propagate, faults.handlers = False, [logging.NullHandler(), *files]


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Worker:
    """What one of the processes keeps between its games."""

    catalog: Catalog

    @classmethod
    def start(cls, flags: Flags, gc_threshold: int) -> None:
        gc.set_threshold(gc_threshold)  # a spawned process does not inherit it
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
        threading.Thread(target=_end_with_parent, daemon=True).start()
        mod_watchdog.end_process_if_stuck()
        log_file.open_file()
        hold_back_faults()
        cls.catalog = flags.catalog(quiet=True)

    @classmethod
    def run(cls, play: Callable[[Catalog, Task], Result], task: Task) -> Result:
        return play(cls.catalog, task)
