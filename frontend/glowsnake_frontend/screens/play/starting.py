"""Holds a local game until its players are ready."""

from collections.abc import Callable, Collection, Mapping

from glowsnake import Direction
from glowsnake_frontend.render.countdown import Countdown
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.text.language import tr

_BEAT_S = 0.8  # slower than a network game's, since there is a head to find
_LET_GO_S = 0.3
"""So long into a new round, a key was still meant for the last one."""


class Starting:
    """A round waits until each person has steered. After a pause or a choice, it counts down."""

    def __init__(self, match: Match, cue: Callable[[str], None]) -> None:
        self._match, self._cue = match, cue
        self._countdown = Countdown(_BEAT_S)
        self._first_turns: dict[int, Direction] = {}
        """The latest of each seat. To queue them all would start the snake with a U-turn."""
        self._deaf_s = 0.0

    def _people(self, seats: Collection[int]) -> set[int]:
        game = self._match.game
        snakes = (game.snakes[seat] for seat in seats if not game.over)
        return {each.seat for each in snakes if each.lives and not (each.ai or each.follows)}

    def _awaited(self, seats: Collection[int]) -> set[int]:
        if self._match.game.rules.turn_based:
            return set()
        steered, this_round = self._match.steered_in, self._match.game.round
        return {seat for seat in self._people(seats) if steered.get(seat) != this_round}

    def waiting(self, seats: Collection[int]) -> bool:
        """Whether one of these seats has yet to steer."""
        return bool(self._awaited(seats))

    def held(self, seats: Collection[int]) -> bool:
        return self._countdown.left > 0 or self.waiting(seats)

    def steer(self, seat: int, way: Direction, seats: Collection[int]) -> Mapping[int, Direction]:
        """Take a player's turn. Returns the turns to make now, by seat."""
        match, awaited = self._match, self._awaited(seats)
        if not awaited:
            if len(seats) == 1:  # they have found their head, and nobody else needs the time
                self._countdown.finish()
            return {seat: way}
        if self._deaf_s > 0 or match.game.round != match.scene.round or match.animation.holding:
            return {}
        self._first_turns[seat] = way
        if not awaited <= self._first_turns.keys():
            self._cue("press")
            return {}
        turns, self._first_turns = self._first_turns, {}
        match.steered_in = dict.fromkeys(seats, match.game.round)
        if self._people(seats) <= turns.keys():  # not so if one has just joined the others
            self._countdown.finish()
        return turns

    def update(self, seats: Collection[int], seconds: float) -> bool:
        """Returns whether the game may run."""
        animation = self._match.animation
        self._deaf_s = _LET_GO_S if animation.holding else self._deaf_s - seconds
        if self._match.game.rules.turn_based:
            self._countdown.finish()  # it waits for every move anyway
        if self.waiting(seats):
            self._countdown.wait(seconds)
            return not animation.holding and self._all_stay_frozen(seconds)
        return self._countdown.update(animation, seconds, self._cue)

    def _all_stay_frozen(self, seconds: float) -> bool:
        """A freeze that opens a later round passes during the wait, so a key acts at once."""
        game = self._match.game
        statuses, until = game.catalog.content("status"), game.now_ms + 2000 * seconds
        return game.round > 1 and all(
            any(
                statuses[name].frozen and (active.until_ms or 0) > until
                for name, active in snake.statuses.items()
            )
            for snake in game.snakes
            if snake.alive
        )

    def draw(self, frame: Frame, labels: Mapping[int, str]) -> None:
        """`labels` has a word for each seat that is steered from this window."""
        if self.waiting(labels):
            ready = dict.fromkeys(self._first_turns, tr("Ready").upper())
            self._countdown.point_out(frame, {**labels, **ready})
        else:
            self._countdown.draw(frame, labels)
