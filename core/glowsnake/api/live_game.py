"""`LiveGame`: what the window keeps beside a game that people are steering."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, Protocol

from glowsnake.api.game import Game
from glowsnake.api.observer import Observer
from glowsnake.drawing.blocks import Bar
from glowsnake.engine.state.snake import Snake

Profiles = dict[str, dict[Any, Any]]


class ProfileStore(Protocol):
    """Where the player's profiles are kept."""

    def read(self) -> Profiles: ...

    def merge(self, before: Profiles, now: Profiles) -> bool:
        """Store how the profiles in `now` differ from `before`. Returns whether that worked."""

    def sync(self, game: Game) -> None:
        """If this is a live game, store what it has changed, and give it today's profiles."""


class LiveGame:
    def __init__(
        self,
        game: Game,
        seats: Collection[int],
        profiles: ProfileStore,
        *,
        best: int | None,
        observed: bool,
    ) -> None:
        """`best` is the score to beat, or None if the game is not for the scoreboard."""
        self.game, self.best = game, best
        self.states: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        """Each mod's `player.state`."""
        self.bars: dict[int, tuple[Bar, ...]] = {}
        """What mods add to each seat's card."""
        self._seats, self._profiles = tuple(seats), profiles
        self._kept = profiles.read() if observed else {}
        self.observer = Observer(game, self._kept, self._seats) if observed else None
        self._last_seen: object = None

    @property
    def snakes(self) -> list[Snake]:
        return [snake for snake in self.game.snakes if snake.seat in self._seats]

    def has_moved_on(self) -> bool:
        """Whether anything has happened since the last call."""
        game, before = self.game, self._last_seen
        self._last_seen = (game.moves, game.over, [snake.score for snake in self.snakes])
        return self._last_seen != before

    def keep(self) -> None:
        """Store what the observing entries have counted."""
        now = self.observer.profiles if self.observer else {}
        if self._profiles.merge(self._kept, now):
            self._kept |= now
