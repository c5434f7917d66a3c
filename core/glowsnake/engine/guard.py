"""Runs mods' code, so that a fault silences the mod and the game goes on."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import Any, Protocol

from glowsnake import limits
from glowsnake.content.code import Callback
from glowsnake.content.contents import Contents
from glowsnake.content.effects import PLAYER
from glowsnake.engine.board import Board
from glowsnake.engine.clock import Clock
from glowsnake.engine.saved import Always, Word
from glowsnake.problems import GlowsnakeError, Problem, describe, last_line_in, quoted

log = logging.getLogger("glowsnake")


class Mode(IntEnum):
    """How much the code that is running may change."""

    PLAYING = 0
    THINKING = 1
    """An AI: only its own store and random numbers."""
    ASKING = 2
    DRAWING = 3


class Caller(Protocol):
    """A function of a mod, or an effect that a mod wrote in TOML."""

    @property
    def mod(self) -> str: ...
    def place(self) -> tuple[str, int]: ...


class SilencedError(BaseException):
    """Unwinds the code of a mod that has just been silenced, past its own `except Exception`."""


class GuardedWorld(Protocol):
    """All that the guard needs of its `World`."""

    contents: Contents
    clock: Clock
    board: Board

    def mod(self, mod_id: str) -> object: ...


Check = Callable[[Board, Any], str | None]
"""Checks an answer other than None. Returns None if it is valid, else what was expected."""


class Guard:
    silenced: Always[set[Word]]

    def __init__(self, world: GuardedWorld, *, strict: bool) -> None:
        self.world = world
        self.strict = strict
        """Raise, as tests want, instead of silencing."""
        self.quiet = False
        self.mode = Mode.PLAYING
        self.stack: list[Caller] = []
        self.silenced = set()
        self.unseen: set[str] = set()
        """Mods whose drawing alone is silenced."""
        self.problems: list[Problem] = []
        self.seconds: defaultdict[str, float] | None = None
        """Time spent in each mod, while somebody is watching."""
        self._instant = -1
        self._calls: list[Caller] = []

    @property
    def mod(self) -> str | None:
        """Whose code is running."""
        return self.stack[-1].mod if self.stack else None

    def run(
        self,
        callback: Callback,
        offered: Mapping[str, Any],
        check: Check | None = None,
        mode: Mode = Mode.PLAYING,
    ) -> Any:
        """Call a mod's function with the arguments that it wants. A fault gives None."""
        mod = callback.mod
        if mod in self.silenced or (mod in self.unseen and self.mode is Mode.DRAWING):
            return None
        before = self.mode
        if mode > before:
            self.mode = mode
        self.stack.append(callback)
        started = 0.0 if self.seconds is None else time.perf_counter()
        try:
            if self.mode:
                pass  # read-only calls don't count toward the limit
            elif self._instant == (now := self.world.clock.now) or len(self.stack) > 1:
                self._count()
            else:
                self._instant, self._calls = now, [callback]
            arguments = {}
            for name in callback.wants:
                arguments[name] = self.world.mod(mod) if name == "mod" else offered[name]
            answer = callback.function(**arguments)
            if check and answer is not None and (wanted := check(self.world.board, answer)):
                name = getattr(callback.function, "__name__", "a function")
                raise GlowsnakeError(f"{name} answered {answer!r:.60}, which is not {wanted}.")
        except SilencedError:
            return None
        except (Exception, SystemExit) as error:
            self._blame(error)
            return None
        else:
            return answer
        finally:
            self.stack.pop()
            self.mode = before
            if self.seconds is not None and started:
                spent = time.perf_counter() - started
                self.seconds[mod] += spent
                outer = [caller for caller in self.stack if isinstance(caller, Callback)]
                if outer:  # the outer call's time will include this one's
                    self.seconds[outer[-1].mod] -= spent

    def allow_change(self, what: str) -> None:
        """Refuse a change to the game from code that may only look at it."""
        if self.mode:
            doing = ("an AI", "a question", "drawing")[self.mode - 1]
            raise GlowsnakeError(f"{doing} cannot change the game, so it cannot use {what}.")
        if self.stack and self.stack[-1].mod in self.silenced:
            raise SilencedError

    def restart_count(self) -> None:
        self._instant = self.world.clock.now
        self._calls.clear()

    def _count(self) -> None:
        if self._instant != self.world.clock.now:
            self.restart_count()
        self._calls.append(self._suspect())
        if len(self._calls) > limits.CALLS_AN_INSTANT:
            calls, self._calls = self._calls, []
            self.overrun(calls, f"{limits.CALLS_AN_INSTANT:,} effects and hooks in one instant")
        elif len(self.stack) > limits.CALL_DEPTH:
            functions = sum(isinstance(caller, Callback) for caller in self.stack)
            if functions > limits.CALL_DEPTH:
                self.overrun(self.stack, f"{limits.CALL_DEPTH} effects and hooks inside each other")

    def _suspect(self) -> Caller:
        """The innermost caller that is not built in: a built-in effect only follows orders."""
        built_in = self.world.contents.names.built_in
        for caller in reversed(self.stack):
            if caller.mod not in built_in:
                return caller
        return self.stack[-1]

    def overrun(self, callers: Iterable[Caller], limit: str) -> None:
        """A limit has been passed. Silence the mod that made most of these calls."""
        callers = list(callers)
        built_in = self.world.contents.names.built_in
        counts = Counter(caller.mod for caller in callers)
        added = [mod for mod in counts if mod not in built_in and counts[mod] * 16 > len(callers)]
        added = [mod for mod in added if mod != PLAYER] or added
        worst = max(added or counts, key=counts.__getitem__)
        culprit = next(caller for caller in callers if caller.mod == worst)
        error = GlowsnakeError(f"went over the limit of {limit}.")
        self._silence(worst, culprit.place(), error)
        if any(caller.mod == worst for caller in self.stack):
            raise SilencedError

    def _blame(self, error: BaseException) -> None:
        if self.strict and self.problems:
            raise error  # already reported: let it reach the test
        culprit = self._suspect()
        mod = self.world.contents.mods.get(culprit.mod)
        place = last_line_in(error, mod.package) if mod else None
        self._silence(culprit.mod, place or culprit.place(), error)

    def _silence(self, mod: str, place: tuple[str, int], error: BaseException) -> None:
        if not place[1] and mod in self.world.contents.mods:  # effects from Python have no line
            place = (self.world.contents.mods[mod].code_file, 1)
        drawing = self.mode is Mode.DRAWING
        (self.unseen if drawing else self.silenced).add(mod)
        outcome = "draws no more" if drawing else "is silenced"
        words = f"{describe(error).rstrip('.')}. The mod {quoted(mod)} {outcome} in this game."
        self.report(Problem(*place, words, mod), error)

    def report(self, problem: Problem, error: BaseException | None = None) -> None:
        if problem in self.problems:
            return
        self.problems.append(problem)
        if self.strict and error is not None:
            if isinstance(error, SystemExit):
                raise GlowsnakeError(str(problem)) from error
            error.add_note(str(problem))
            raise error
        if not self.quiet:
            log.warning("%s", problem)
