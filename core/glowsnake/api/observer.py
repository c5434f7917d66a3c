"""`Observer`: lets entries hear a game without being part of it."""

from collections.abc import Collection, Mapping
from typing import Any

from glowsnake.api.game import Game
from glowsnake.engine.observing import Audience


class Observer:
    """Tells a game's events, from now on, to the kinds that were registered with `observe`.

    Nothing of it is in the game's saves, replay, forks or digest, and a game that has no observer
    pays nothing. `profiles` is as below. `seats` are those that count; by default, every human's.
    """

    def __init__(
        self,
        game: Game,
        profiles: Mapping[str, Mapping[Any, Any]] | None = None,
        seats: Collection[int] | None = None,
    ) -> None:
        observers = game.catalog._build.kinds.observers
        self._audience = Audience(game._world, observers, profiles or {}, seats)

    @property
    def profiles(self) -> dict[str, dict[Any, Any]]:
        """A copy of each such kind's `mod.profile`, by the kind's name in square brackets."""
        return self._audience.profiles()

    def tell(self, event: str, /, **arguments: Any) -> None:
        """Pass on an event that only the program knows of. The game does not hear it."""
        self._audience.tell(event, arguments)
