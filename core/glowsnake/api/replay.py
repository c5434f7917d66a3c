"""`Replay`: playing a recorded game again."""

from __future__ import annotations

import copy
import math
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from glowsnake import limits
from glowsnake.api.game import Game
from glowsnake.api.verb import COMMANDS
from glowsnake.engine.rules.game.checksums import checksum
from glowsnake.grid import BY_LETTER, Direction
from glowsnake.problems import GlowsnakeError, describe
from glowsnake.saves import values
from glowsnake.saves.codecs import Reader
from glowsnake.saves.migrations import REPLAY
from glowsnake.saves.replay import ai_turns_of, script_of
from glowsnake.saves.schema import StoredReplay, validated

if TYPE_CHECKING:
    from glowsnake.api.catalog import Catalog

_KEYFRAME_MS = 20_000
_LONG_MS = 60_000
"""A shorter replay is quick enough to seek in as it is."""
_SLICE_MS = 200
_SECONDS_APART = 0.1
"""The real time that it takes to play from one prepared keyframe to the next."""
_MOST_SECONDS = 60


class Replay:
    """`Replay(catalog, data)` plays what `Game.replay` recorded. Times are from its start.

    A long one is played through once when it is made, so that seeks are quick. With
    `prepare=False` it opens at once, and `prepare` can do that work a little at a time.
    """

    def __init__(self, catalog: Catalog, data: Mapping[str, Any], *, prepare: bool = True) -> None:
        stored = validated(StoredReplay, data, REPLAY)
        self._catalog, self._entries = catalog, stored.entries
        self.data = data
        """What it was made from, to save it or to make another `Replay`. Do not change it."""
        self.game = self._restore(stored.start)
        """The game at `position_ms`. Seeking back makes a new one, and far ahead new snakes."""
        self.problems = self.game.problems
        """The mods that have changed or gone since it was recorded."""
        self.mismatch: str | None = None
        """Where and why it has stopped matching what was recorded, once it has."""
        self._start_ms = self.game.now_ms
        self.length_ms = stored.end_ms - self._start_ms
        self.position_ms = 0
        if not 0 <= self.length_ms <= limits.SECONDS * 1000:
            raise GlowsnakeError(
                f"this replay is damaged: it must last from 0 to {limits.SECONDS:,} seconds."
            )
        self._digest, self._moves = stored.digest, stored.moves
        self._scores = stored.scores
        self._recorded_turns = self._turns_of_changed_ais(stored)
        self._script = script_of(stored, self._start_ms, COMMANDS)
        self._next = 0
        self._matched_ms = 0
        self._idle_ms = 0
        """How long the game has stood still since the last command."""
        self._keyframes = {0: self._keyframe()}
        self._scout: Replay | None = None
        """A copy that plays ahead unseen, and leaves keyframes."""
        self._scouted_s = self._scouted_since_s = 0.0
        self._prepared = self.length_ms < _LONG_MS
        self.advance(0)
        if prepare:
            self.prepare()

    @property
    def finished(self) -> bool:
        return self.position_ms == self.length_ms

    def advance(self, ms: int) -> None:
        """Play on. It stops at the end, or earlier if the game goes past its recording."""
        until = min(self.position_ms + ms, self.length_ms)
        while True:
            keyframe = (self.position_ms // _KEYFRAME_MS + 1) * _KEYFRAME_MS
            self._play_to(min(until, keyframe))
            if self.position_ms == keyframe and keyframe not in self._keyframes:
                self._keyframes[keyframe] = self._keyframe()
            if self._is_past_recording():
                self.length_ms = until = self.position_ms
            if self.position_ms == until:
                break
        if self.finished and not self._ends_as_recorded():
            self._note_mismatch("the game ends in another state")

    def seek(self, position_ms: int, *, seconds: float = math.inf) -> bool:
        """Go to any time, or as near as `seconds` of real time allow. True once it is there."""
        deadline = time.perf_counter() + seconds
        position_ms = min(max(position_ms, 0), self.length_ms)
        keyframe = max(at for at in self._keyframes if at <= position_ms)
        passed = sum(self.position_ms < at <= position_ms for at in self._keyframes)
        if position_ms < self.position_ms:
            self._go_to(keyframe)
        elif passed > 1 and not self.game._world.watcher:  # a watcher must miss no event
            game = self.game
            self._go_to(keyframe)
            # A caller may hold the game while it seeks ahead, so keep the object.
            world = game._world = self.game._world
            self.game, world.game, world.adjust = game, game, game.adjust
        while True:
            self.advance(min(position_ms - self.position_ms, _SLICE_MS))
            there = self.position_ms == position_ms or self.finished
            if there or time.perf_counter() > deadline:
                return there

    def prepare(self, seconds: float = math.inf) -> bool:
        """Play ahead unseen for this long, so that seeks are quick. True once that is done."""
        began = time.perf_counter()
        if self._scout is None and not self._prepared:
            self._scout = copy.copy(self)
            self._scout.mismatch = None
            self._scout._go_to(0)
            self._scout.game._world.guard.quiet = True
        while (scout := self._scout) and time.perf_counter() - began < seconds:
            if not self._play_ahead(scout):
                self._scout, self._prepared = None, True
        return self._prepared

    def _play_ahead(self, scout: Replay) -> bool:
        """Returns False at the end, and at any fault: a seek must not jump over that."""
        began, keyframe = time.perf_counter(), None
        known = len(scout.game.problems)
        scout._play_to(min(scout.position_ms + _SLICE_MS, scout.length_ms))
        took_s = time.perf_counter() - began
        self._scouted_s += took_s
        self._scouted_since_s += took_s
        if self._scouted_since_s > _SECONDS_APART:
            keyframe, self._scouted_since_s = scout._keyframe(), 0
        if scout._is_past_recording() or scout.mismatch or len(scout.game.problems) > known:
            return False
        if keyframe:
            self._keyframes[scout.position_ms] = keyframe
        return not scout.finished and self._scouted_s < _MOST_SECONDS

    def _restore(self, snapshot: Mapping[str, Any]) -> Game:
        return self._catalog._restore_for_replay(snapshot, self._entries)

    def _keyframe(self) -> tuple[dict[str, Any], int, int]:
        return self.game.snapshot(), self._next, self._matched_ms

    def _go_to(self, keyframe: int) -> None:
        snapshot, self._next, self._matched_ms = self._keyframes[keyframe]
        self.game, self.position_ms, self._idle_ms = self._restore(snapshot), keyframe, 0

    def _turns_of_changed_ais(
        self, stored: StoredReplay
    ) -> dict[tuple[int, int], Direction] | None:
        """AIs play again, unless they have changed: a better AI must not spoil old replays."""
        seated = [snake.get("ai", "") for snake in stored.start["state"]["snakes"]]
        ai_mods = {
            ai.partition(":")[0] for ai in (*seated, *self.game._world.contents.entries["ai"])
        }
        if not any(problem.mod in ai_mods for problem in self.problems):
            return None
        return ai_turns_of(stored)

    def _ends_as_recorded(self) -> bool:
        renamed = self.game._world.contents.names.first_names and self.problems
        if self._recorded_turns is None and (self._entries is not None or not renamed):
            return self.game.digest() == self._digest
        # The digest includes the AIs' stores, which stay empty when they are not asked, and ids.
        return [snake.score for snake in self.game.snakes] == self._scores

    def _is_past_recording(self) -> bool:
        """Whether the game has gone past its recording. An edited end could be days away."""
        game = self.game
        if game.rules.turn_based and self._next < len(self._script):
            return False  # an undo may yet take back moves, or an end
        if game.moves > self._moves:
            self._note_mismatch(
                f"the snakes have gone past the {self._moves} moves that were recorded"
            )
        elif self._has_stopped_early():
            self._note_mismatch("the game is over too soon")
        else:
            return False
        return True

    def _has_stopped_early(self) -> bool:
        if self.game.rules.turn_based:  # its clock is no guide, since an undo sets it back
            return self._idle_ms > 0
        return self.game.over and self.game.now_ms < self._start_ms + self.length_ms

    def _play_to(self, until: int) -> None:
        while self._next < len(self._script) and self._script[self._next][0] <= until:
            at, is_command, what, rest = self._script[self._next]
            self._next += 1
            self._run_to(at)
            if is_command:
                self._command(what, rest)
                self._idle_ms = 0
            elif self.game.moves != int(what):
                self._note_mismatch(f"the snakes have made {self.game.moves} moves, not {what}")
            elif checksum(self.game._world) != int(rest, 16):
                self._note_mismatch("the snakes or the foods are not as they were")
            else:
                self._matched_ms = at
        self._run_to(until)

    def _run_to(self, position_ms: int) -> None:
        world = self.game._world
        world.recorded_turns = self._recorded_turns
        until = world.clock.now + position_ms - self.position_ms
        self.game.advance(position_ms - self.position_ms)
        self._idle_ms += until - world.clock.now
        world.recorded_turns = None  # so that the game can be played on from here
        self.position_ms = position_ms

    def _command(self, what: str, rest: str) -> None:
        game = self.game
        try:
            if what in BY_LETTER:
                game.turn(game.snakes[int(rest)], BY_LETTER[what])
            else:
                arguments, keywords = values.loads(rest, Reader(game._world))
                getattr(game, what)(*arguments, **keywords)
        except (GlowsnakeError, TypeError, ValueError, LookupError, AttributeError) as error:
            self._note_mismatch(f"a command cannot be carried out: {describe(error).rstrip('.')}")

    def _note_mismatch(self, how: str) -> None:
        if self.mismatch is None:
            changes = " ".join(problem.message for problem in self.problems)
            why = changes or (
                "no mod has changed, so the file was edited, or a mod uses chance or state that is"
                " not its own `mod.random` or `mod.store`."
            )
            self.mismatch = (
                f"the replay strays from its recording after {_as_minutes(self._matched_ms)}: by"
                f" {_as_minutes(self.position_ms)}, move {self.game.moves}, {how}. Why: {why}"
            )


def _as_minutes(ms: int) -> str:
    return f"{ms // 60_000}:{ms % 60_000 / 1000:04.1f}"
