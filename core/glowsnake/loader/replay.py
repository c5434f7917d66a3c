"""Playing a recorded game again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from glowsnake import limits
from glowsnake.engine import recording
from glowsnake.engine.restore import Restorer
from glowsnake.engine.stored import StoredReplay
from glowsnake.engine.verbs import COMMANDS
from glowsnake.grid import BY_LETTER, Direction
from glowsnake.loader.resuming import read_stored
from glowsnake.problems import GlowsnakeError, describe, quoted

if TYPE_CHECKING:
    from glowsnake.loader.catalog import Catalog

_KEYFRAME_MS = 20_000
_CHECK, _COMMAND = 0, 1  # at one time, checks were made before commands were given


class Replay:
    """Moves through what `Game.replay` recorded. Times are from the replay's start."""

    def __init__(self, catalog: Catalog, data: Mapping[str, Any]) -> None:
        stored = read_stored(StoredReplay, data, "replay")
        self.game = catalog.restore(stored.start)
        """As it stands at `position_ms`. Seeking back makes a new one."""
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
        self._dictated = self._turns_of_changed_ais(stored)
        self._script = self._read_script(stored)
        self._next = 0
        self._matched_ms = 0
        self._keyframes = {0: (self.game.snapshot(), 0)}
        self.advance(0)

    @property
    def finished(self) -> bool:
        return self.position_ms == self.length_ms

    def advance(self, ms: int) -> None:
        """Go on, but not past the end, which comes early if the game outruns its recording."""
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
            self.game, self.position_ms = self.game.catalog.restore(snapshot), keyframe
        self.advance(position_ms - self.position_ms)

    def _turns_of_changed_ais(
        self, stored: StoredReplay
    ) -> dict[tuple[int, int], Direction] | None:
        """AIs play again, unless they have changed: a better AI must not spoil old replays."""
        seated = [snake.get("ai", "") for snake in stored.start["state"]["snakes"]]
        ai_mods = {ai.partition(":")[0] for ai in (*seated, *self.game.catalog.content("ai"))}
        if not any(problem.mod in ai_mods for problem in self.problems):
            return None
        return {
            (int(turn[0]), int(turn[2:])): BY_LETTER[turn[1]] for turn in stored.ai_turns.split()
        }

    def _ends_as_recorded(self) -> bool:
        if self._dictated is None:
            return self.game.digest() == self._digest
        # The digest takes in the memory of AIs, which have not been asked.
        return [snake.score for snake in self.game.snakes] == self._scores

    def _has_outrun(self) -> bool:
        """Whether the rest is not the recorded game. An edited end could be days of play away."""
        game = self.game
        if game.moves > self._moves:
            self._strays(f"the snakes have gone past the {self._moves} moves that were recorded")
        elif game.over and game.now_ms < self._start_ms + self.length_ms:
            self._strays("the game is over too soon")
        else:
            return False
        return True

    def _read_script(self, stored: StoredReplay) -> list[tuple[int, int, str, str]]:
        script = []
        for sort, lines in ((_CHECK, stored.checks), (_COMMAND, stored.commands)):
            for line in lines:
                ms, what, rest = line.split(" ", 2)
                known = sort == _CHECK or what in BY_LETTER or what in COMMANDS
                if not (known and self._start_ms <= int(ms) <= stored.end_ms):
                    raise GlowsnakeError(f"this replay is damaged: it has {quoted(line)}.")
                script.append((int(ms) - self._start_ms, sort, what, rest))
        return sorted(script, key=lambda line: line[:2])

    def _play_to(self, until: int) -> None:
        while self._next < len(self._script) and self._script[self._next][0] <= until:
            at, sort, what, rest = self._script[self._next]
            self._next += 1
            self._run_to(at)
            if sort == _COMMAND:
                self._command(what, rest)
            elif self.game.moves != int(what):
                self._strays(f"the snakes have made {self.game.moves} moves, not {what}")
            elif recording.checksum(self.game._world) != int(rest, 16):
                self._strays("the snakes or the foods are not as they were")
            else:
                self._matched_ms = at
        self._run_to(until)

    def _run_to(self, position_ms: int) -> None:
        self.game._world.dictated = self._dictated
        self.game.advance(position_ms - self.position_ms)
        self.game._world.dictated = None  # so that the game can be played on from here
        self.position_ms = position_ms

    def _command(self, what: str, rest: str) -> None:
        game = self.game
        try:
            if what in BY_LETTER:
                game.turn(game.snakes[int(rest)], BY_LETTER[what])
            else:
                arguments, keywords = Restorer(game._world).value(rest)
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
