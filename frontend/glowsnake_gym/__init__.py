"""Glowsnake for Gymnasium and PettingZoo. Importing this registers `Glowsnake-v0` and `-v1`."""

from typing import TYPE_CHECKING, Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("glowsnake_gym needs Gymnasium: pip install gymnasium") from error

from glowsnake_gym.controls import ACTIONS
from glowsnake_gym.games import usual_reward
from glowsnake_gym.observing import CHANNELS
from glowsnake_gym.policies import as_ai
from glowsnake_gym.single import GlowsnakeEnv

if TYPE_CHECKING:
    from glowsnake_gym.parallel import GlowsnakeParallelEnv, parallel_env

gymnasium.register("Glowsnake-v0", entry_point="glowsnake_gym:GlowsnakeEnv")
gymnasium.register(
    "Glowsnake-v1", entry_point="glowsnake_gym:GlowsnakeEnv", kwargs={"observation": "full"}
)

__all__ = [
    "ACTIONS",
    "CHANNELS",
    "GlowsnakeEnv",
    "GlowsnakeParallelEnv",
    "as_ai",
    "parallel_env",
    "usual_reward",
]


def __getattr__(name: str) -> Any:
    """Import the parallel environment when it is asked for, since it alone needs PettingZoo."""
    if name not in ("GlowsnakeParallelEnv", "parallel_env"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from glowsnake_gym.parallel import GlowsnakeParallelEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{name} needs PettingZoo, which runs on Python 3.11 to 3.14: pip install pettingzoo"
        ) from error
    return GlowsnakeParallelEnv
