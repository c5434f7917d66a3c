"""A race: a replay that keeps pace with the live game, in a game of its own."""

from collections.abc import Callable

from glowsnake import Game, Replay, SceneSnake

Progress = Callable[[Game, int], int | None]
"""How far a seat has come towards the game's goal. None if the game is played for points."""

_CATCHING_UP_S = 0.01
"""Of a frame. A loaded game may be minutes ahead of its ghost."""


class Race:
    def __init__(self, replay: Replay, seat: int, *, own: bool, to_a_goal: bool) -> None:
        self.replay, self.seat, self.own, self.to_a_goal = replay, seat, own, to_a_goal
        self.score: int = replay.data["scores"][seat]
        """The ghost's, at its end."""
        self.caught_up = False
        """Whether the ghost has caught up with the game's clock."""
        self.snakes: list[SceneSnake] = []
        """The ghost's snake and any that follow it, as they were at `seen_ms`."""
        self.seen_ms = 0
        self.lead = 0
        """The player's, in points or in steps towards the goal."""
        self.lead_ms = 0
        """Where both have come equally far: how much sooner the player got there."""
        self._seen: object = None
        self._reached: tuple[dict[int, int], dict[int, int]] = ({}, {})

    def keep_pace(self, game: Game, progress: Progress) -> None:
        """The game's clock decides, so the ghost waits through pauses, choices and turns."""
        self.caught_up = self.replay.seek(game.now_ms, seconds=_CATCHING_UP_S)
        ghost = self.replay.game
        scores = game.snakes[self.seat].score, ghost.snakes[self.seat].score
        seen = (game.moves, ghost.moves, game.round, ghost.round, scores)
        if not self.caught_up or seen == self._seen:
            return
        self._seen, self.seen_ms = seen, ghost.now_ms
        seats = {s.seat for s in ghost.snakes if self.seat == (s.follows or s).seat}
        self.snakes = [snake for snake in ghost.scene().snakes if snake.seat in seats]
        mine, its = progress(game, self.seat), progress(ghost, self.seat)
        if mine is None or its is None:
            self.lead = scores[0] - scores[1]
            return
        my_ms = self._reached[0].setdefault(mine, game.now_ms)
        its_ms = self._reached[1].setdefault(its, ghost.now_ms)
        self.lead, self.lead_ms = mine - its, its_ms - my_ms if mine == its else 0

    def shares_the_board(self, game: Game) -> bool:
        """One may have gone on to another level before the other."""
        ghost = self.replay.game
        boards = [(each.round, each.level and each.level.id, each.size) for each in (game, ghost)]
        return boards[0] == boards[1]

    def verdict(self, game: Game) -> str:
        """For a game that is over. Empty if there is nothing to compare."""
        if self.to_a_goal:
            return self._verdict_on_time(game) if game.snakes[self.seat] in game.winners else ""
        lead = game.snakes[self.seat].score - self.score
        number = abs(lead)
        if lead > 0:
            return f"You beat the ghost by {number:,}"
        return f"The ghost won by {number:,}" if lead else "A dead heat with the ghost"

    def _verdict_on_time(self, game: Game) -> str:
        self.replay.seek(self.replay.length_ms, seconds=1)
        ghost, lead_ms = self.replay.game, self.replay.length_ms - game.now_ms
        if ghost.snakes[self.seat] not in ghost.winners:
            return "You beat the ghost"
        time = in_seconds(lead_ms)
        if lead_ms > 0:
            return f"You beat the ghost by {time}"
        return f"The ghost won by {time}" if lead_ms else "A dead heat with the ghost"


def in_seconds(ms: int) -> str:
    return f"{max(abs(ms) / 1000, 0.1):.1f}s"


def on_the_clock(ms: int) -> str:
    """Such as 0:07.1."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}.{ms // 100 % 10}"
