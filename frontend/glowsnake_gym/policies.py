"""A trained policy as an AI, which a mod can register."""

from collections.abc import Callable
from typing import Any

from glowsnake import Direction, Game, Snake
from glowsnake_gym.controls import ACTIONS
from glowsnake_gym.games import Observation, is_full, largest_board, new_agent


def as_ai(
    policy: Callable[[Any], Any],
    size: tuple[int, int] | None = None,
    observation: Observation = "simple",
) -> Callable[[Game, Snake], Direction]:
    """For `registry.ai(..., name=...)`. `policy` takes an observation and returns an action.

    `size` is the board that it was trained on, if it can take no other. With the `full`
    observation, the game needs the foods, tiles and statuses that it was trained with.
    """
    full = is_full(observation)

    def trained(game: Game, snake: Snake) -> Direction:
        """A trained policy."""
        controls, observer = new_agent(game, size or largest_board(game), full=full)
        number = controls.number_of(policy(observer.observe(game, snake)))
        if number < len(ACTIONS):
            return ACTIONS[number]
        game.act(snake, *controls.uses[number - len(ACTIONS)])
        return snake.heading

    return trained
