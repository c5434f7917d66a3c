"""`random` and `chance` in formulas."""

import copy
from collections.abc import Callable
from random import Random

from glowsnake.content.formulas.names import round_half_up
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.world import World

Functions = dict[str, Callable[..., float]]


def dice_of(world: World, mod_id: str) -> Functions:
    """Only play uses up a mod's numbers. AIs get the average, so they cannot foresee a throw."""
    guard = world.guard
    guard.work += costs.CHANCE
    if guard.judged is not None or guard.mode is Mode.THINKING:
        return AVERAGES
    numbers = world.mod(mod_id)._random if mod_id in world.contents.settings else world.random
    return _thrown_with(numbers if world.busy and not guard.mode else copy.copy(numbers))


def _thrown_with(numbers: Random) -> Functions:
    def random(*ends: float) -> float:
        return numbers.randint(*sorted(map(round_half_up, ends))) if ends else numbers.random()

    return {"random": random, "chance": lambda odds: numbers.random() < odds}


def _middle(*ends: float) -> float:
    return sum(ends) / 2 if ends else 0.5


AVERAGES: Functions = {"random": _middle, "chance": lambda odds: odds >= 0.5}
