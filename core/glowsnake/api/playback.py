"""Playing a recorded game again."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from glowsnake import limits
from glowsnake.api.game_play import GamePlay
from glowsnake.api.game_verbs import COMMANDS
from glowsnake.engine.checksums import checksum
from glowsnake.grid import BY_LETTER, Direction
from glowsnake.problems import GlowsnakeError, describe
from glowsnake.saves import values
from glowsnake.saves.codecs import Reader
from glowsnake.saves.migrations import REPLAY
from glowsnake.saves.replay import ai_turns_of, script_of
from glowsnake.saves.schema import StoredReplay, validated

_KEYFRAME_MS = 20_000
GameT = TypeVar("GameT", bound=GamePlay)


class Playback(Generic[GameT]):
    """All of `Replay` but its constructor's catalog."""

    def __init__(
        self, restore: Callable[[Mapping[str, Any]], GameT], data: Mapping[str, Any]
    ) -> None:
        stored = validated(StoredReplay, data, REPLAY)
        self._restore = restore
        self.game = restore(stored.start)
        """The game at `position_ms`. Seeking back makes a new one."""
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
        self._keyframes = {0: (self.game.snapshot(), 0)}
        self.advance(0)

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
                self._keyframes[keyframe] = (self.game.snapshot(), self._next)
            if self._has_outrun():
                self.length_ms = until = self.position_ms
            if self.position_ms == until:
                break
        if self.finished and not self._ends_as_recorded():
            self._strays("the game ends in another state")

    def seek(self, position_ms: int) -> None:
        """Go to any time."""
        position_ms = min(max(position_ms, 0), self.length_ms)
        keyframe = max(at for at in self._keyframes if at <= position_ms)
        if position_ms < self.position_ms or keyframe > self.position_ms:
            snapshot, self._next = self._keyframes[keyframe]
            self.game, self.position_ms = self._restore(snapshot), keyframe
        self.advance(position_ms - self.position_ms)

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
        if self._recorded_turns is None:
            return self.game.digest() == self._digest
        # The digest includes the AIs' stores, which stay empty when they are not asked.
        return [snake.score for snake in self.game.snakes] == self._scores

    def _has_outrun(self) -> bool:
        """Whether the game has gone past its recording. An edited end could be days away."""
        game = self.game
        if game.moves > self._moves:
            self._strays(f"the snakes have gone past the {self._moves} moves that were recorded")
        elif game.over and game.now_ms < self._start_ms + self.length_ms:
            self._strays("the game is over too soon")
        else:
            return False
        return True

    def _play_to(self, until: int) -> None:
        while self._next < len(self._script) and self._script[self._next][0] <= until:
            at, is_command, what, rest = self._script[self._next]
            self._next += 1
            self._run_to(at)
            if is_command:
                self._command(what, rest)
            elif self.game.moves != int(what):
                self._strays(f"the snakes have made {self.game.moves} moves, not {what}")
            elif checksum(self.game._world) != int(rest, 16):
                self._strays("the snakes or the foods are not as they were")
            else:
                self._matched_ms = at
        self._run_to(until)

    def _run_to(self, position_ms: int) -> None:
        self.game._world.recorded_turns = self._recorded_turns
        self.game.advance(position_ms - self.position_ms)
        self.game._world.recorded_turns = None  # so that the game can be played on from here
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
            self._strays(f"a command cannot be carried out: {describe(error).rstrip('.')}")

    def _strays(self, how: str) -> None:
        if self.mismatch is None:
            changes = " ".join(problem.message for problem in self.problems)
            why = changes or (
                "no mod has changed, so the file was edited, or a mod uses chance or state that is"
                " not its own `mod.random` or `mod.store`."
            )
            self.mismatch = (
                f"the replay strays from its recording after {_clock(self._matched_ms)}: by"
                f" {_clock(self.position_ms)}, move {self.game.moves}, {how}. Why: {why}"
            )


def _clock(ms: int) -> str:
    return f"{ms // 60_000}:{ms % 60_000 / 1000:04.1f}"
