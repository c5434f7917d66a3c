"""The calls of mods' code that each thread is in, recorded for the watchdog.

The watchdog reads these records from its own thread. Frames are touched only by the thread that
they belong to: walking another thread's live frames can crash the interpreter.
"""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any, TypeVar

from glowsnake.problems import OverdueError

Answer = TypeVar("Answer")

watching = False
"""Calls are recorded only once the watchdog has started."""


class Call:
    """One call that is under way. It has no `__init__`, which would double the cost of a record."""

    added = False
    """Whether it is an added mod's, or is a built-in effect that such a mod has set off."""
    debugged = False
    used_s: float | None = None
    """None until the watchdog has seen it."""
    stop: "Stop | None" = None


class _StoppedError(OverdueError):
    ends: Call
    """Calls inside this one pass the error on."""


class Stop:
    """The order to end a call."""

    def __init__(self, call: Call, message: str) -> None:
        self.call, self.message = call, message
        self.ignored_s = 0.0
        """The time that the call has used since."""
        self.sending = threading.Lock()
        """Held while the call is interrupted, so that it cannot return meanwhile."""
        self._raised = False

    def applies(self) -> bool:
        """Asked by the call's own thread, which alone can tell that a debugger has come in."""
        if sys.gettrace() not in (None, _trace_nothing) or _is_at_a_debuggers_prompt():
            self.call.debugged = True
        return not self.call.debugged

    def error(self) -> type[OverdueError]:
        """A class, since that is all that Python can raise in another thread."""
        stop = self

        class StopError(_StoppedError):
            ends = stop.call

            def __init__(self) -> None:  # this runs in the thread that is being stopped
                super().__init__(stop.message)
                if stop._raised:
                    _raise_at_next_line(stop)
                stop._raised = True

        return StopError


class ThreadRecord:
    """Made by the thread that it describes."""

    def __init__(self) -> None:
        self.ident, self.native_id = threading.get_ident(), threading.get_native_id()
        self.cpu_clock: int | None = None
        if hasattr(time, "pthread_getcpuclockid"):
            self.cpu_clock = time.pthread_getcpuclockid(self.ident)
        self.calls: list[Call] = []
        """Outermost first."""


threads: dict[int, ThreadRecord] = {}


class _ThisThread(threading.local):
    def __init__(self) -> None:
        record = threads[threading.get_ident()] = ThreadRecord()
        self.calls = record.calls


this_thread = _ThisThread()


def start_afresh() -> None:
    """After a fork, the other threads are gone, and this one has a new clock."""
    global this_thread
    threads.clear()
    this_thread = _ThisThread()


def watched(function: Callable[..., Answer], arguments: Mapping[str, Any], added: bool) -> Answer:
    """Call a function where the watchdog can see it. If it is stopped, `OverdueError` comes out."""
    calls, call = this_thread.calls, Call()
    call.added, call.debugged, depth = added, sys.gettrace() is not None, len(calls)
    try:
        calls.append(call)
        answer = function(**arguments)
    finally:
        del calls[depth:]
        if call.stop:
            with call.stop.sending:  # an interruption that is on its way arrives here
                if sys.gettrace() is _trace_nothing:
                    sys.settrace(None)
    if call.stop and call.stop.applies():
        raise call.stop.error()
    return answer


def stop_if_overdue() -> None:
    """Called as a verb begins. An exception in the middle of one could leave it half done."""
    calls = this_thread.calls
    if calls and (stop := calls[-1].stop) and stop.applies():
        raise stop.error()


def is_for_an_outer_call(error: BaseException) -> bool:
    return isinstance(error, _StoppedError) and error.ends in this_thread.calls


def _own_frames() -> list[FrameType]:
    """Innermost first."""
    return [frame for frame, _ in traceback.walk_stack(sys._getframe())]


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_at_a_debuggers_prompt() -> bool:
    return any(_module_of(frame) in ("bdb", "pdb") for frame in _own_frames())


def _trace_nothing(*_: object) -> None:
    return None


def _raise_at_next_line(stop: Stop) -> None:
    """For code that has a bare `except` in a loop: the next line is in that handler."""
    if stop.call not in this_thread.calls:
        return
    error = _StoppedError(stop.message)
    error.ends = stop.call

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise error
        return trace

    for frame in _own_frames():
        if frame.f_code is watched.__code__ and frame.f_locals["call"] is stop.call:
            break
        if not _module_of(frame).startswith("glowsnake."):
            frame.f_trace = trace
    sys.settrace(_trace_nothing)
