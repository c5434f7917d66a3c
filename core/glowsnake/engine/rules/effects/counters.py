"""Counters: named numbers of one snake or of the game, which formulas can read."""

from glowsnake import limits
from glowsnake.engine.hooks.mod import PROFILE
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError, quoted


def value_of(world: World, counter_id: str, snake: Snake | None) -> float:
    counters = snake._counters if snake else world.counters
    return counters.get(counter_id, 0)


def set_value(world: World, counter_id: str, snake: Snake | None, value: float) -> None:
    """A counter at 0 is not stored, and so does not count toward the limit."""
    counters = snake._counters if snake else world.counters
    if not value:
        counters.pop(counter_id, None)
    elif counter_id in counters or len(counters) < limits.COUNTERS:
        counters[counter_id] = int(value) if value % 1 == 0 else value
    else:
        raise GlowsnakeError(f"there are counters over the limit of {limits.COUNTERS:,}.")


def remember(world: World, full_name: str, value: float) -> None:
    """A 0 is stored too, so that two windows' changes to the number add up."""
    mod_id, _, key = full_name.partition(":")
    if mod_id not in world.contents.settings:
        return
    profile = world.mod(mod_id)._stores.setdefault(PROFILE, {})
    if not isinstance(profile.get(key) or 0, int | float):
        raise GlowsnakeError(f"the profile holds something else than a number under {quoted(key)}.")
    if key not in profile and len(profile) >= limits.COUNTERS:
        raise GlowsnakeError(f"the profile has keys over the limit of {limits.COUNTERS:,}.")
    profile[key] = int(value) if value % 1 == 0 else value
