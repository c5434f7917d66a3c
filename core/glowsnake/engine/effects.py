"""Running effects, now or later, and judging what they are worth."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from glowsnake import limits
from glowsnake.content.code import Callback
from glowsnake.content.effects import EffectCall
from glowsnake.content.kinds import Food
from glowsnake.engine.board import Item
from glowsnake.engine.guard import Mode
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import World

DEADLY = -1000.0
"""The worth of losing a life. A point is worth 1."""


class Delayed(NamedTuple):
    calls: tuple[EffectCall, ...]
    snake: Snake | None
    source: Item | None


def run_effects(
    world: World, calls: Iterable[EffectCall], snake: Snake | None, source: Item | None = None
) -> None:
    guard = world.guard
    for call in calls:
        if call.mod in guard.silenced or (snake is None and call.effect.needs_snake):
            continue
        guard.stack.append(call)
        try:
            offered = {"game": world.game, "snake": snake, "value": call.value, "source": source}
            guard.run(call.effect.run, offered)
        finally:
            guard.stack.pop()


def delay(world: World, ms: int, delayed: Delayed) -> None:
    clock = world.clock
    if delayed.calls:
        clock.set(ms, "effects", delayed)
    if len(clock.timers) > limits.TIMERS:
        pending = [timer.data.calls[0] for timer in clock.timers if timer.kind == "effects"]
        try:
            world.guard.overrun(pending, f"{limits.TIMERS:,} pending timers")
        finally:
            silenced = world.guard.silenced
            clock.keep(
                [
                    t
                    for t in clock.timers
                    if t.kind != "effects" or t.data.calls[0].mod not in silenced
                ]
            )


def judge(world: World, calls: Iterable[EffectCall], snake: Snake, source: Item | None) -> float:
    total = 0.0
    for call in calls:
        worth = call.effect.worth
        if isinstance(worth, Callback):
            offered = {"game": world.game, "snake": snake, "value": call.value, "source": source}
            total += world.guard.run(worth, offered, _is_number, Mode.ASKING) or 0
        else:
            total += worth
    return total


def worth(world: World, item: Item, snake: Snake) -> float:
    """What an item would do for a snake: above 0 it helps, below 0 it harms."""
    content = item.content
    if content.worth is not None:
        return content.worth
    if not content.effects:
        return 1 if isinstance(content, Food) else 0  # such a food does its good through a hook
    return judge(world, content.effects, snake, item)


def _is_number(world: World, answer: Any) -> str | None:
    return None if isinstance(answer, int | float) and math.isfinite(answer) else "a number"
