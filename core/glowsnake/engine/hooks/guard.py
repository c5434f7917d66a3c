"""Runs mods' code, so that a fault silences the mod and the game goes on."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Protocol

from glowsnake import limits
from glowsnake.content.code import Callback
from glowsnake.content.contents import Contents
from glowsnake.content.formulas.formula import FormulaError
from glowsnake.content.names import PLAYER
from glowsnake.engine.hooks import costs, running
from glowsnake.engine.hooks.blame import Author, Caller, busiest, place_of_fault, suspect
from glowsnake.engine.state import since
from glowsnake.engine.state.board import Board
from glowsnake.engine.state.clock import Clock
from glowsnake.engine.state.saved import Always, Saved, Whole, Word
from glowsnake.problems import GlowsnakeError, OverdueError, Problem, as_sentence, describe, quoted

log = logging.getLogger("glowsnake")


class Mode(IntEnum):
    """How much the code that is running may change."""

    PLAYING = 0
    THINKING = 1
    """An AI: only its own store and random numbers."""
    ASKING = 2
    DRAWING = 3
    WINDOW = 4
    """A page, or a hook of the window."""


_PLAYING, _DRAWING = Mode.PLAYING, Mode.DRAWING  # looking up an enum's member is slow
_WHO_ONLY_LOOKS = {
    Mode.THINKING: "an AI",
    Mode.ASKING: "a question",
    Mode.DRAWING: "drawing",
    Mode.WINDOW: "a page or a hook of the window",
}
_SMALL_WORK = 200
"""A verb leaves this much to be charged when its call ends."""


class SilencedError(BaseException):
    """Unwinds the code of a mod that has just been silenced, past its own `except Exception`."""


@dataclass(slots=True)
class Budget:
    """The work that each mod has caused in one second of game time. Saved, but not digested."""

    second: Saved[Whole] = 0
    spent: Saved[dict[Word, Whole]] = field(default_factory=dict)
    stopped: Saved[set[Word]] = field(default_factory=set)
    instant: Saved[Whole] = 0
    counts: Saved[dict[Word, Whole]] = field(default_factory=dict)
    """What `count_in_instant` has counted at that instant."""


class GuardedWorld(Protocol):
    """All that the guard needs of its `World`."""

    contents: Contents
    clock: Clock
    board: Board
    budget: Budget
    rules_version: int

    def mod(self, mod_id: str) -> object: ...


Check = Callable[[Board, Any], str | None]
"""Checks an answer other than None. Returns None if it is valid, else what was expected."""


@dataclass(slots=True, eq=False, repr=False)
class Guard:
    world: GuardedWorld
    strict: bool
    """Raise, as tests want, instead of silencing."""
    quiet: bool = False
    mode: Mode = _PLAYING
    stack: list[Caller] = field(default_factory=list)
    silenced: Always[set[Word]] = field(default_factory=set)
    cannot_draw: set[str] = field(default_factory=set)
    """Mods whose drawing alone is silenced."""
    problems: list[Problem] = field(default_factory=list)
    seconds: defaultdict[str, float] | None = None
    """Time spent in each mod, while somebody is watching."""
    judged: dict[object, tuple[Caller, float]] | None = None
    """While an item is being judged: the worths found so far. `looked_at` counts effects."""
    looked_at: int = 0
    spared_by: str = ""
    """The mod that last gave an answer to `prevent_death`."""
    work: int = 0
    """What the engine has done since the last `charge`. See `costs`."""
    built_in: frozenset[str] = field(init=False)
    _instant: int = -1
    _calls: list[Caller] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.built_in = self.world.contents.names.built_in

    @property
    def mod(self) -> str | None:
        """Whose code is running."""
        return self.stack[-1].mod if self.stack else None

    def run(
        self,
        callback: Callback,
        offered: Mapping[str, Any],
        check: Check | None = None,
        mode: Mode = _PLAYING,
    ) -> Any:
        """Call a mod's function with the arguments that it wants. A fault gives None."""
        mod, stack = callback.mod, self.stack
        if mod in self.silenced or (mod in self.cannot_draw and self.mode is _DRAWING):
            return None
        outer_mode, depth = self.mode, len(stack)
        if mode > outer_mode:
            self.mode = mode
        elif not stack:
            self.work = 0  # what the game has done for itself is nobody's cost
        elif self.work and type(stack[-1]) is Callback:
            self.charge()  # not under an effect, whose function has the same payer
        outer_work = self.work
        started = 0.0 if self.seconds is None else time.perf_counter()
        stack.append(callback)
        try:
            cause = suspect(stack, self.built_in) if depth else callback
            if not self.mode:  # read-only calls are free, since their answers may be cached
                self._count_call(cause)
            arguments = {}
            for name in callback.wants:
                arguments[name] = self.world.mod(mod) if name == "mod" else offered[name]
            if running.watching:
                added = cause.mod not in self.built_in
                answer = running.watched(callback.function, arguments, added)
            else:
                answer = callback.function(**arguments)
            if check and answer is not None:
                self._check_answer(callback, check, answer)
            if depth or callback.where:  # a hook that the game has called is timed, not charged
                self.charge()
        except SilencedError:
            return None
        except (Exception, SystemExit, OverdueError) as error:
            if running.is_for_an_outer_call(error):
                raise
            del stack[depth + 1 :]  # an interruption may have cut an inner call short
            self.blame(error)
            return None
        else:
            return answer
        finally:
            stack.pop()
            self.mode = outer_mode
            if mode is _DRAWING:  # a replay has no observer, and must count the same
                self.work = outer_work
            if started:
                self._add_seconds(mod, time.perf_counter() - started)

    def _check_answer(self, callback: Callback, check: Check, answer: Any) -> None:
        if wanted := check(self.world.board, answer):
            name = getattr(callback.function, "__name__", "a function")
            raise GlowsnakeError(f"{name} answered {answer!r:.60}, which is not {wanted}.")

    def _add_seconds(self, mod: str, seconds: float) -> None:
        if self.seconds is None:
            return
        self.seconds[mod] += seconds
        outer = [caller for caller in self.stack if isinstance(caller, Callback)]
        if outer:  # the outer call's time will include this one's
            self.seconds[outer[-1].mod] -= seconds

    def allow_change(self, what: str) -> None:
        """Refuse a change to the game from code that may only look at it."""
        if running.watching:
            running.stop_if_overdue()
        if self.mode:
            doing = _WHO_ONLY_LOOKS[self.mode]
            raise GlowsnakeError(f"{doing} cannot change the game, so it cannot use {what}.")
        if self.stack:
            if self.stack[-1].mod in self.silenced:
                raise SilencedError
            self.spend(1)
            self.work += costs.VERB
            if self.work > _SMALL_WORK:
                self.pay(0)

    def restart_count(self) -> None:
        """A verb that a program calls from outside gets fresh limits."""
        self._instant = -1
        self.world.budget.spent.pop(PLAYER, None)

    def pay(self, work: int, author: Caller | None = None) -> None:
        """Charge for work that is about to be done. If that silences the mod, it is not done."""
        self.work += work
        self.charge(author)
        if self.silenced and not self.mode:
            payer = self._payer()
            if payer and payer.mod in self.silenced:
                raise SilencedError

    def charge(self, author: Caller | None = None) -> None:
        """Charge `work` to the added mod that has caused it, or failing one to `author`.

        It is called as calls begin and end. A question leaves its work to whatever asked it.
        """
        if self.mode or not self.work:
            return
        work = self.work
        self.work = 0
        payer = self._payer()
        if payer and payer.mod in self.built_in:
            payer = author
        if payer is None:
            return
        try:
            self.spend(work, payer)
        except SilencedError:
            return  # a later verb raises it again, before it has changed anything

    def _payer(self) -> Caller | None:
        """Whoever asked for the effect or wrote the entry that is running.

        Nobody pays for an added mod's own hook, which may build a whole maze: that is timed.
        """
        stack = self.stack
        if not stack or self.world.rules_version < since.ALL_WORK_COUNTS:
            return None
        top = stack[-1]
        if top.mod in self.built_in:
            return suspect(stack, self.built_in)
        if not isinstance(top, Callback) or top.where:
            return top
        is_an_effect = len(stack) > 1 and not isinstance(stack[-2], Callback)
        return suspect([top, stack[-2]], self.built_in) if is_an_effect else None

    def spend(self, work: int, caller: Caller | None = None) -> None:
        """Charge work to the mod that causes it. Built-in plugins have no budget."""
        caller = caller or suspect(self.stack, self.built_in)
        budget, mod = self.world.budget, caller.mod
        if mod in self.built_in or mod in budget.stopped:
            return
        second = self.world.clock.now // 1000
        if budget.second != second:
            budget.second, budget.spent = second, {}
        budget.spent[mod] = spent = budget.spent.get(mod, 0) + work
        if spent > limits.WORK_A_SECOND:
            budget.stopped.add(mod)
            self.overrun([caller], f"{limits.WORK_A_SECOND:,} units of work in a second of play")

    def spend_in_play(self, work: int) -> None:
        """Charge the calling mod, if there is one and it is not only looking."""
        if self.stack and not self.mode:
            self.spend(work)

    def count_in_instant(self, what: str, most: int) -> None:
        """Count something by which a mod could keep the clock from ever running again."""
        budget, now = self.world.budget, self.world.clock.now
        if not self.stack or self.world.rules_version < since.INSTANTS_ARE_LIMITED:
            return
        if budget.instant != now:
            budget.instant, budget.counts = now, {}
        budget.counts[what] = budget.counts.get(what, 0) + 1
        if budget.counts[what] > most:
            del budget.counts[what]  # the next mod is not to blame
            raise GlowsnakeError(
                f"went over the limit of {most} {what} in a row, with no play between them."
                " Does one always lead to another?"
            )

    def _count_call(self, caller: Caller) -> None:
        """Hold the call that is beginning to the limits on calls."""
        self.work += costs.CALL
        if self._instant != self.world.clock.now:
            self._instant, self._calls = self.world.clock.now, []
        self._calls.append(caller)
        # The game's own call of a hook is not the mod's doing.
        if caller.mod not in self.built_in and len(self.stack) > 1:
            self.spend(limits.WORK_OF_A_CALL, caller)
        if len(self._calls) > limits.CALLS_AN_INSTANT:
            calls, self._calls = self._calls, []
            self.overrun(calls, f"{limits.CALLS_AN_INSTANT:,} effects and hooks in one instant")
        elif len(self.stack) > limits.CALL_DEPTH:
            functions = sum(isinstance(caller, Callback) for caller in self.stack)
            if functions > limits.CALL_DEPTH:
                self.overrun(self.stack, f"{limits.CALL_DEPTH} effects and hooks inside each other")

    def overrun(self, callers: Sequence[Caller], limit: str) -> None:
        """A limit has been passed. Silence the mod that made most of these calls."""
        culprit = busiest(callers, self.built_in)
        self._silence(culprit, GlowsnakeError(f"went over the limit of {limit}."))
        if any(caller.mod == culprit.mod for caller in self.stack):
            raise SilencedError

    def blame(self, error: BaseException) -> None:
        if self.strict and self.problems:
            raise error  # already reported: let it reach the test
        if isinstance(error, FormulaError):
            self._silence(Author(error.formula._mod, error.formula._written), error)
        else:
            self._silence(suspect(self.stack, self.built_in), error)

    def _silence(self, culprit: Caller, error: BaseException) -> None:
        mod, place = culprit.mod, place_of_fault(self.world.contents, culprit, error)
        drawing = self.mode is Mode.DRAWING
        (self.cannot_draw if drawing else self.silenced).add(mod)
        outcome = "draws no more" if drawing else "is silenced"
        words = f"{as_sentence(describe(error))} The mod {quoted(mod)} {outcome} in this game."
        self.report(Problem(*place, words, mod), error)

    def report(self, problem: Problem, error: BaseException | None = None) -> None:
        if problem in self.problems:
            return
        self.problems.append(problem)
        if self.strict and error is not None:
            if isinstance(error, SystemExit | OverdueError):
                raise GlowsnakeError(str(problem)) from error
            error.add_note(str(problem))
            raise error
        if not self.quiet:
            log.warning("%s", problem)
            if error and error.__traceback__:
                log.info("%s", problem.file, exc_info=error)
