"""Glowsnake for Gymnasium and PettingZoo. Importing this registers `Glowsnake-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('glowsnake_gym needs: pip install "glowsnake[gym]"') from error

from glowsnake_gym.games import ACTIONS, usual_reward
from glowsnake_gym.observing import CHANNELS
from glowsnake_gym.parallel import GlowsnakeParallelEnv, parallel_env
from glowsnake_gym.policies import as_ai
from glowsnake_gym.single import GlowsnakeEnv

gymnasium.register("Glowsnake-v0", entry_point="glowsnake_gym:GlowsnakeEnv")

__all__ = [
    "ACTIONS",
    "CHANNELS",
    "GlowsnakeEnv",
    "GlowsnakeParallelEnv",
    "as_ai",
    "parallel_env",
    "usual_reward",
]
