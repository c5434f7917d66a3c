"""Running effects, now or later, and judging what they are worth."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from glowsnake import limits
from glowsnake.content.code import Callback
from glowsnake.content.effects import EffectCall
from glowsnake.content.kinds import Food
from glowsnake.engine.board import Item
from glowsnake.engine.clock import Timer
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
    if delayed.calls:
        world.clock.set(ms, "effects", delayed)
        limit_timers(world)


def limit_timers(world: World) -> None:
    """Past the limit, drop the timers that would do nothing; if that is not enough, a mod's."""
    clock = world.clock
    if len(clock.timers) <= limits.TIMERS:
        return
    clock.keep([timer for timer in clock.timers if matters(world, timer)])
    pending = [timer.data.calls[0] for timer in clock.timers if timer.kind == "effects"]
    if len(clock.timers) > limits.TIMERS * 0.9 and pending:  # less would soon bring it back here
        try:
            world.guard.overrun(pending, f"{limits.TIMERS:,} pending timers")
        finally:
            clock.keep([timer for timer in clock.timers if matters(world, timer)])


def matters(world: World, timer: Timer) -> bool:
    """False once its item has gone, its status has been renewed or its mod silenced."""
    match timer.kind:
        case "effects":
            return any(call.mod not in world.guard.silenced for call in timer.data.calls)
        case "expiry":
            return bool(timer.data) and world.board.holds(timer.data)
        case "status":
            active = world.snakes[timer.data[0]].statuses.get(timer.data[1])
            return active is not None and active.until_ms == timer.at_ms
    return True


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
