"""Judging what effects would be worth to a snake, without running them."""

import math
from collections.abc import Iterable
from typing import Any

from glowsnake import limits
from glowsnake.content.effects import EffectCall
from glowsnake.content.formulas.formula import FormulaError
from glowsnake.content.kinds import Food
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.blame import Caller, suspect
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.rules.effects.applying import fill_in
from glowsnake.engine.state.board import Board, Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World

DEADLY = -1000.0
"""The worth of losing a life. A point is worth 1."""


def worth(world: World, item: Item, snake: Snake, *, spawning: bool = False) -> float:
    """What an item would do for a snake: above 0 it helps, below 0 it harms."""
    content = item.content
    if fixed := fixed_worth(world, content):
        return fixed
    if content.worth is not None:
        return content.worth
    if not content.effects:
        return 1 if isinstance(content, Food) else 0  # assume that a hook rewards eating it
    return judge(world, content.effects, snake, item, spawning=spawning)


def fixed_worth(world: World, content: object) -> float:
    """The worth of a food or a tile if that was known when it was loaded, and else 0."""
    if world.budget.stopped:  # some of its effects may no longer run
        return 0
    return world.contents.fixed_worths.get(id(content), 0)


def judge(
    world: World,
    calls: Iterable[EffectCall],
    snake: Snake,
    source: Item | None,
    *,
    spawning: bool = False,
) -> float:
    """The sum of the effects' worths.

    An effect that holds others judges them through `game.worth`, which comes back here. Such inner
    judgements share the outermost one's count and its known worths.
    """
    guard, total = world.guard, 0.0
    is_outermost = guard.judged is None
    known = guard.judged or {}
    if is_outermost:
        guard.looked_at = 0
    try:
        for call in calls:
            if call.mod in world.budget.stopped:
                continue
            guard.looked_at += 1
            guard.work += costs.LOOK * (1 + call.parts)
            if guard.looked_at > limits.CALLS_A_JUDGEMENT:
                break
            if call.fixed_worth is not None:
                total += call.fixed_worth
                continue
            # Without `known`, each `others` inside another would multiply the work.
            key = (id(call), snake, source)
            if key not in known:
                guard.judged = known
                known[key] = (call, 0)  # for an effect that leads back to itself
                known[key] = (call, _ask_effect(world, call, snake, source))
            total += known[key][1]
    finally:
        guard.judged = None if is_outermost else known
    if is_outermost and guard.looked_at > (0 if spawning else limits.FREE_JUDGING):
        outermost_last = [call, *(each for each, _ in reversed(known.values()))]
        _pay(world, suspect(outermost_last, guard.built_in), spawning=spawning)
    return total


def _ask_effect(world: World, call: EffectCall, snake: Snake, source: Item | None) -> float:
    world.guard.work += costs.CALL
    offered = {"game": world.game, "snake": snake, "value": call.value, "source": source}
    if call.template is not None and not _try_to_fill_in(world, call, offered):
        return 0
    function: Any = call.effect.worth
    return world.guard.run(function, offered, _is_number, Mode.ASKING) or 0


def _try_to_fill_in(world: World, call: EffectCall, offered: dict[str, Any]) -> bool:
    """A formula may fail only because the effects before it have not run, so that is no fault."""
    before = world.guard.mode
    world.guard.mode = max(before, Mode.ASKING)
    try:
        return fill_in(world, call, offered)
    except FormulaError:
        return False
    finally:
        world.guard.mode = before


def _pay(world: World, call: Caller, *, spawning: bool) -> None:
    """Only play pays for judging, so looking and drawing cannot change a game."""
    guard = world.guard
    asked_in_play = world.busy and guard.stack and guard.mode is not Mode.DRAWING
    if not (spawning or asked_in_play):
        return
    if guard.looked_at > limits.CALLS_A_JUDGEMENT:
        world.budget.stopped.add(call.mod)
        guard.overrun([call], f"{limits.CALLS_A_JUDGEMENT:,} effects in judging one worth")
    paid = guard.looked_at - (0 if spawning else limits.FREE_JUDGING)
    guard.spend(paid * limits.WORK_OF_JUDGING, call)


def _is_number(board: Board, answer: Any) -> str | None:
    return None if isinstance(answer, int | float) and math.isfinite(answer) else "a number"
