"""Stops a mod's code that does not return.

A thread looks at the stacks four times a second, so a call that returns pays nothing.
"""

import atexit
import faulthandler
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from types import FrameType
from typing import Any

from glowsnake import limits
from glowsnake.engine.guard import Guard
from glowsnake.loader.plugins import run_plugin
from glowsnake.problems import OverdueError

_TICK_S = 0.25
_RETRY_S = 0.002
_LONGEST_TICK_S = 1.0
"""A longer gap is a suspended process or a sleeping laptop, and is not the mod's time."""
_GRACE_S = 1.0
_STUCK_S = 3.0
_CALLERS = (Guard.run.__code__, run_plugin.__code__)
_ENGINE = ("glowsnake.engine.", "glowsnake.api.")

Stack = list[FrameType]
"""Outermost first."""


class Watchdog:
    """Stops a hook, an AI or an import that takes too long. The process has one: `mod_watchdog`."""

    def __init__(self) -> None:
        self.limit_s: float = limits.CODE_SECONDS
        """0 is no limit. `load(player=True)` sets it from the player's `mod_timeout_s`."""
        self._process = 0
        self._signals = self._last_resort = False
        self._hurry_at = float("inf")
        self._ages: dict[int, float] = {}
        self._stopped: set[int] = set()
        self._pending: type[OverdueError] | None = None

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
        if self._process == os.getpid():
            return
        if not self._process and sys.platform != "win32":
            os.register_at_fork(after_in_child=self._start)  # a thread does not survive a fork
            in_main = threading.current_thread() is threading.main_thread()
            if in_main and signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL:
                signal.signal(signal.SIGVTALRM, self._on_signal)
                self._signals = True
        self._process = os.getpid()
        self._set_timers()
        threading.Thread(target=self._watch, name="mod watchdog", daemon=True).start()

    def _set_timers(self) -> None:
        """They run out only if C code, such as a regular expression, keeps this thread waiting.

        The first then runs Python's signal handler, which lets this thread in.
        """
        if sys.platform != "win32" and self._signals and self._last_resort:
            lifted = not self.limit_s or _debugged([])
            signal.setitimer(signal.ITIMER_VIRTUAL, 2 * _TICK_S, 2 * _TICK_S)
            signal.setitimer(signal.ITIMER_PROF, 0 if lifted else self.limit_s + _STUCK_S)

    def _stop_timers(self) -> None:
        self._last_resort = False
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _watch(self) -> None:
        last, retry = time.monotonic(), False
        while True:
            time.sleep(_RETRY_S if retry else _TICK_S)
            self._set_timers()
            now = time.monotonic()
            retry, last = self._look(min(now - last, _LONGEST_TICK_S)), now

    def _look(self, seconds: float) -> bool:
        """Age the calls under way, and stop the overdue. Returns whether to look again soon."""
        late = time.monotonic() - self._hurry_at
        before, self._ages, retry = self._ages, {}, False
        for thread, top in sys._current_frames().items():
            stack = _stack(top)
            calls = [frame for frame in stack if frame.f_code in _CALLERS]
            if not calls or _debugged(stack):
                continue
            for call in calls:
                # Keeping a frame would keep its game alive, and its id alone may be reused. So
                # those that have been seen are marked, by a flag that only a tracer reads.
                if call.f_trace_lines:
                    self._stopped.discard(id(call))
                age = 0 if call.f_trace_lines else before.get(id(call), 0) + seconds
                self._ages[id(call)], call.f_trace_lines = age, False
            over = [self._ages[id(call)] - (self.limit_s or float("inf")) for call in calls]
            if (worst := max(late, over[0])) < 0:
                continue
            added = [(call, by) for call, by in zip(calls, over, strict=True) if _is_added(call)]
            # If only built-in code is overdue, it is waiting for the mod that is running now.
            if culprits := [call for call, by in added if by >= 0] or [call for call, _ in added]:
                if (force := worst >= _GRACE_S) or not _in_engine(stack, culprits[-1]):
                    self._stop(thread, stack, culprits[-1], ending=late > 0, force=force)
                else:
                    retry = True
        return retry

    def _stop(
        self, thread: int, stack: Stack, frame: FrameType, *, ending: bool, force: bool
    ) -> None:
        if frame is stack[-1] or "error" in frame.f_locals:
            return  # it has returned, or the caller is already handling its `error`
        words = (
            "was still running when the program was told to end"
            if ending
            else f"did not return within the limit of {self.limit_s:g} seconds (mod_timeout_s"
            " under [options] in config.toml)"
        )
        caught = id(frame) in self._stopped
        self._stopped.add(id(frame))

        class StopError(OverdueError):
            call = frame
            forced = force

            def __init__(self) -> None:  # this runs in the thread that is being stopped
                super().__init__(f"{words}.")
                if caught:
                    _raise_at_next_line(frame, OverdueError(*self.args))

        if sys.platform != "win32" and self._signals and thread == threading.main_thread().ident:
            self._pending = StopError  # unlike the other way, a signal also ends a sleep or a read
            signal.pthread_kill(thread, signal.SIGVTALRM)
        else:
            import ctypes

            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(thread), ctypes.py_object(StopError))

    def _on_signal(self, number: int, top: FrameType | None) -> None:
        error, self._pending = self._pending, None
        if error and error.call and error.call in (stack := _stack(top))[:-1]:
            traced = sys.gettrace() not in (None, _trace_nothing)
            safe = error.forced or not _in_engine(stack, error.call)
            if safe and not traced and "error" not in error.call.f_locals:
                raise error


def _stack(top: FrameType | None) -> Stack:
    stack = []
    while top:
        stack.append(top)
        top = top.f_back
    return stack[::-1]


def _modules(stack: Stack) -> Iterator[str]:
    return (str(frame.f_globals.get("__name__")) for frame in stack)


def _debugged(stack: Stack) -> bool:
    monitoring: Any = getattr(sys, "monitoring", None)
    return bool(
        "pydevd" in sys.modules  # PyCharm and VS Code
        or (monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID))
        or not {"bdb", "pdb"}.isdisjoint(_modules(stack))
        or any(getattr(f.f_trace, "__module__", "") != __name__ for f in stack if f.f_trace)
    )


def _is_added(call: FrameType) -> bool:
    """Whether a call is an added mod's, or is a built-in effect that such a mod has set off."""
    names = call.f_locals
    if call.f_code is run_plugin.__code__:
        return not names["mod"].built_in
    guard = names["self"]
    for caller in list(guard.stack):
        if caller.mod not in guard.world.contents.names.built_in:
            return True
        if caller is names["callback"]:
            break
    return False


def _in_engine(stack: Stack, call: FrameType) -> bool:
    """An exception in the middle of a verb could leave the board half changed."""
    return any(name.startswith(_ENGINE) for name in _modules(stack[stack.index(call) + 1 :]))


def _trace_nothing(*_: object) -> None:
    return None


def _raise_at_next_line(call: FrameType, error: OverdueError) -> None:
    """For code that has a bare `except` in a loop: the next line is in that handler."""
    stack = _stack(sys._getframe())
    inside = stack[stack.index(call) + 1 :] if call in stack else []
    own = [
        frame
        for frame, name in zip(inside, _modules(inside), strict=True)
        if not name.startswith("glowsnake.")
    ]
    error.call = call

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise error
        if event == "return" and frame is own[0]:
            sys.settrace(None)
        return trace

    for frame in own:
        frame.f_trace = trace
    if own:
        sys.settrace(_trace_nothing)


mod_watchdog = Watchdog()
