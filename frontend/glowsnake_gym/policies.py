"""A trained policy as an AI, which a mod can register."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from glowsnake import Direction, Game, GlowsnakeError, Snake
from glowsnake_gym.controls import ACTIONS, Controls
from glowsnake_gym.games import largest_board, new_agent
from glowsnake_gym.observing import Planes

Policy = Callable[[Any], Any]
Ai = Callable[[Game, Snake], Direction]


def as_ai(policy: Policy, size: tuple[int, int] | None = None, *, like: Any = None) -> Ai:
    """For `registry.ai(..., name=...)`. `policy` takes an observation and returns an action.

    `like` is the environment that it was trained in, and sets what it sees and can do. With no
    `like`, it sees the simple observation of the game's board, cut or padded to `size` if given.
    """
    if like is not None:
        env = getattr(like, "unwrapped", None)
        if size is not None or env is None or not hasattr(env, "channel_names"):
            raise GlowsnakeError("like is one Glowsnake environment, and takes the place of size.")
        size, is_full = largest_board(env.game), bool(env.stat_names)
        if is_full:
            return _with_full_observation(policy, size, env)
    elif not isinstance(size, Sequence | np.ndarray | None):
        raise GlowsnakeError("size is a width and a height. Give an environment as like=.")

    def trained(game: Game, snake: Snake) -> Direction:
        """A trained policy."""
        controls, observer = new_agent(game, size or largest_board(game), full=False)
        return ACTIONS[controls.number_of(policy(observer.observe(game, snake)))]

    return trained


def _with_full_observation(policy: Policy, size: tuple[int, int], env: Any) -> Ai:
    controls = Controls(env.game, size, full=True)

    def trained(game: Game, snake: Snake) -> Direction:
        """A trained policy."""
        _, observer = new_agent(game, size, full=True)
        seen: Any = observer.observe(game, snake)
        board = _picked(seen["board"], observer.channels, env.channel_names)
        stats = _picked(seen["stats"], observer.stats, env.stat_names)
        number = controls.number_of(policy({"board": board, "stats": stats}))
        if number < len(ACTIONS):
            return ACTIONS[number]
        action, cell = controls.uses[number - len(ACTIONS)]
        if action in game.actions:
            game.act(snake, action, cell)
        return snake.heading

    return trained


def _picked(parts: Planes, names: Sequence[str], wanted: Sequence[str]) -> Planes:
    """Other mods are on than in training. What they add is left out, and what they lack is 0."""
    by_name, blank = dict(zip(names, parts, strict=True)), np.zeros_like(parts[0])
    return np.stack([by_name.get(name, blank) for name in wanted])
