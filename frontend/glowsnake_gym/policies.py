"""A trained policy as an AI, which a mod can register."""

from collections.abc import Callable
from typing import Any

from glowsnake import Direction, Game, Snake
from glowsnake_gym.games import direction_of, largest_board
from glowsnake_gym.observing import Observation, Observer


def as_ai(
    policy: Callable[[Observation], Any], size: tuple[int, int] | None = None
) -> Callable[[Game, Snake], Direction]:
    """For `registry.ai(..., name=...)`. `policy` takes an observation and returns an action.

    `size` is the board that it was trained on, if it can take no other.
    """

    def trained(game: Game, snake: Snake) -> Direction:
        """A trained policy."""
        observer = Observer(size or largest_board(game), game)
        return direction_of(policy(observer.observe(game, snake)))

    return trained
