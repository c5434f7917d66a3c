"""Stops a mod's code that does not return.

Four times a second, a thread adds the time that each thread has used to the calls that it is in.
An overdue call is told to stop, which it does at its next verb. If it goes on, it is interrupted.
"""

import _thread
import atexit
import faulthandler
import os
import signal
import sys
import threading
import time
from typing import Any

from glowsnake import limits
from glowsnake.engine.hooks import running
from glowsnake.engine.hooks.running import Call, Stop, ThreadRecord
from glowsnake.engine.hooks.thread_time import Stopwatch

_TICK_S = 0.25
_GRACE_S = 0.5
"""For a verb that is under way to finish, or for a call to return when the program is ending."""
_STUCK_S = 3.0

if sys.platform == "win32":
    _SIGNAL = signal.SIGABRT  # it is only simulated, and a real abort still ends the process
else:
    _SIGNAL = signal.SIGVTALRM


class Watchdog:
    """Stops a hook, an AI or an import that takes too long. The process has one: `mod_watchdog`."""

    def __init__(self) -> None:
        self.limit_s: float = limits.CODE_SECONDS
        """0 is no limit. `load(player=True)` sets it from the player's `mod_timeout_s`."""
        self._has_signal = self._last_resort = False
        self._hurry_at = float("inf")
        self._signalled: Stop | None = None

    def hurry(self) -> None:
        """The program is ending: a second from now, stop whatever mod is still running."""
        self._hurry_at = min(self._hurry_at, time.monotonic() + _GRACE_S)

    def end_process_if_stuck(self) -> None:
        """Also watch for loops in C. If one cannot be stopped, print where it is, and exit.

        This uses the process's CPU timers, which makes `time.process_time` coarse on Linux.
        """
        if sys.platform != "win32" and sys.__stderr__:
            faulthandler.register(signal.SIGPROF, sys.__stderr__, all_threads=False, chain=True)
            atexit.register(self._stop_timers)
            self._last_resort = True

    def _start(self) -> None:
        if running.watching:
            return
        running.watching = True
        in_main = threading.current_thread() is threading.main_thread()
        if in_main and signal.getsignal(_SIGNAL) == signal.SIG_DFL:
            signal.signal(_SIGNAL, self._on_signal)
            self._has_signal = True
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=running.start_afresh)
            os.register_at_fork(after_in_child=self._start_thread)
        self._start_thread()

    def _start_thread(self) -> None:
        self._set_timers()
        threading.Thread(target=self._watch, name="mod watchdog", daemon=True).start()

    def _set_timers(self) -> None:
        """They run out only if C code, such as a regular expression, keeps this thread waiting.

        The first then runs Python's signal handler, which lets this thread in.
        """
        if sys.platform != "win32" and self._has_signal and self._last_resort:
            lifted = not self.limit_s or _has_debugger()
            signal.setitimer(signal.ITIMER_VIRTUAL, 2 * _TICK_S, 2 * _TICK_S)
            signal.setitimer(signal.ITIMER_PROF, 0 if lifted else self.limit_s + _STUCK_S)

    def _stop_timers(self) -> None:
        self._last_resort = False
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _watch(self) -> None:
        watches: dict[ThreadRecord, Stopwatch] = {}
        while True:
            time.sleep(_TICK_S)
            self._set_timers()
            busy = [thread for thread in running.threads.copy().values() if thread.calls]
            watches = {thread: watches.get(thread) or Stopwatch(thread) for thread in busy}
            for thread, watch in watches.items():
                self._look_at(thread, watch.lap(longest_sleep_s=2 * _TICK_S))

    def _look_at(self, thread: ThreadRecord, seconds: float) -> None:
        calls = thread.calls.copy()
        # Built-in code is timed only while it waits for a mod, so no mod is blamed for its work.
        if not any(call.added for call in calls):
            return
        if _has_debugger() or any(call.debugged for call in calls):
            for call in calls:
                call.debugged = True
            return
        for call in calls:
            call.used_s = 0 if call.used_s is None else call.used_s + seconds
        if stop := next((call.stop for call in calls if call.stop), None):
            stop.ignored_s += seconds
            if stop.ignored_s >= min(_GRACE_S, self.limit_s or _GRACE_S):
                self._interrupt(thread, stop)
        elif message := self._complaint(calls[0]):
            added = [call for call in calls if call.added]
            culprit = ([call for call in added if self._complaint(call)] or added)[-1]
            culprit.stop = Stop(culprit, message)

    def _complaint(self, call: Call) -> str | None:
        if time.monotonic() > self._hurry_at:
            return "was still running when the program was told to end."
        if 0 < self.limit_s <= (call.used_s or 0):
            return (
                f"did not return within the limit of {self.limit_s:g} seconds (mod_timeout_s"
                " under [options] in config.toml)."
            )
        return None

    def _interrupt(self, thread: ThreadRecord, stop: Stop) -> None:
        if self._has_signal and thread.ident == threading.main_thread().ident:
            self._signalled = stop
            if sys.platform == "win32":
                _thread.interrupt_main(_SIGNAL)
            else:
                signal.pthread_kill(thread.ident, _SIGNAL)  # this also ends a sleep or a read
        else:
            import ctypes

            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            with stop.sending:
                if stop.call in thread.calls:
                    raise_in(ctypes.c_ulong(thread.ident), ctypes.py_object(stop.error()))

    def _on_signal(self, *_: object) -> None:
        stop, self._signalled = self._signalled, None
        if stop and stop.call in running.this_thread.calls and stop.applies():
            raise stop.error()


def _has_debugger() -> bool:
    monitoring: Any = getattr(sys, "monitoring", None)
    return bool(
        "pydevd" in sys.modules  # PyCharm and VS Code
        or (monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID))
    )


mod_watchdog = Watchdog()
