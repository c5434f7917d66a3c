"""A ghost: a replay that is played in a game of its own, and asked where it was at a time."""

import time
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from glowsnake import Game, Replay, SceneSnake

Progress = Callable[[Game, int], int | None]
"""How far a seat has come towards the game's goal. None if the game is played for points."""

_PLAYING_S = 0.01
"""Of a frame. A loaded game may be minutes ahead of its ghost."""
_STEP_MS = 25


def spent(game: Game) -> int:
    """What a race to a goal is judged by: moves if there is time to think, else milliseconds."""
    return game.moves if game.rules.turn_based else game.now_ms


def board_of(game: Game) -> object:
    return game.round, game.level and game.level.id, game.size


@dataclass(frozen=True, slots=True)
class Moment:
    ms: int
    board: object
    snakes: list[tuple[SceneSnake, int]]
    """The ghost's snake and any that follow it, each with the milliseconds that a move takes."""
    score: int
    progress: int | None
    reached: int
    """What it had `spent` when it came that far."""


class Ghost:
    def __init__(self, replay: Replay, seat: int) -> None:
        self.replay, self._seat = replay, seat
        self._moments: list[Moment] = []
        self._seen: object = None
        self._last_ms = -1

    def at(self, ms: int, progress: Progress) -> Moment | None:
        """By the game's clock. None until the replay has been played far enough."""
        replay, moments = self.replay, self._moments
        if replay.game.rules.turn_based:
            # All of it is played first, since the ghost leaves out the moves that were undone.
            deadline = time.perf_counter() + _PLAYING_S
            self._note(progress)
            while not replay.finished:
                if time.perf_counter() > deadline:
                    return None
                replay.advance(_STEP_MS)
                self._note(progress)
            return moments[max(bisect_right(moments, ms, key=lambda each: each.ms) - 1, 0)]
        if not replay.seek(ms, seconds=_PLAYING_S):
            return None
        self._note(progress)
        del moments[:-1]
        return moments[-1]

    def _note(self, progress: Progress) -> None:
        game, moments = self.replay.game, self._moments
        runner = game.snakes[self._seat]
        seen = (game.moves, board_of(game), runner.score, runner.body[0] if runner.alive else None)
        undone, self._last_ms = game.now_ms < self._last_ms, game.now_ms
        if seen == self._seen and not undone:
            return
        self._seen = seen
        while moments and moments[-1].ms > game.now_ms:
            moments.pop()
        own = {each.seat: each for each in game.snakes if runner in (each, each.follows)}
        snakes = [(s, own[s.seat].interval_ms) for s in game.scene().snakes if s.seat in own]
        far = progress(game, self._seat)
        reached = moments[-1].reached if moments and moments[-1].progress == far else spent(game)
        moments.append(Moment(game.now_ms, board_of(game), snakes, runner.score, far, reached))
