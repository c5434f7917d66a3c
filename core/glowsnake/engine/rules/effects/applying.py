"""Running effects, now or later, and judging what they are worth."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

from glowsnake import limits
from glowsnake.content.effects import EffectCall
from glowsnake.content.formulas.formula import FormulaError
from glowsnake.content.formulas.names import round_half_up
from glowsnake.content.kinds import Food
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.blame import Caller, suspect
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.rules.effects.formulas import calculate
from glowsnake.engine.state.board import Board, Item
from glowsnake.engine.state.saved import Saved, SavedAs, Word
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Task, World

DEADLY = -1000.0
"""The worth of losing a life. A point is worth 1."""


@dataclass
class Delayed(Task):
    kind = "effects"
    calls: Annotated[tuple[EffectCall, ...], SavedAs("effects", always=True)]
    snake: Annotated[Snake | None, SavedAs("seat")] = None
    source: Saved[Item | None] = None
    event: Saved[dict[Word, bool | int | float | Word]] = field(default_factory=dict)

    def matters(self, world: World, at_ms: int) -> bool:
        return any(call.mod not in world.guard.silenced for call in self.calls)

    def run(self, world: World) -> None:
        before, world.event = world.event, self.event
        try:
            run_effects(world, self.calls, self.snake, self.source)
        finally:
            world.event = before


def run_effects(
    world: World, calls: Iterable[EffectCall], snake: Snake | None, source: Item | None = None
) -> None:
    guard = world.guard
    for call in calls:
        if call.mod in guard.silenced:
            guard.work += costs.LOOK
            continue
        if guard.work:
            guard.charge()
        guard.stack.append(call)
        try:
            guard.work += costs.LOOK * (1 + call.parts)
            offered = {"game": world.game, "snake": snake, "value": call.value, "source": source}
            applies = snake is not None or not call.effect.needs_snake
            if applies and (call.template is None or _fill_in(world, call, offered)):
                guard.run(call.effect.run, offered)
            if guard.work:
                guard.charge()
        except FormulaError as error:
            guard.blame(error)
        finally:
            guard.stack.pop()


def _fill_in(world: World, call: EffectCall, offered: dict[str, Any]) -> bool:
    """Work out the effect's value. Returns False if a formula needs a snake, and there is none."""
    assert call.template
    numbers, snake = [], offered["snake"]
    for formula, whole in call.template.formulas:
        if snake is None and formula.needs_snake:
            return False
        number = calculate(world, formula, snake, offered["source"])
        numbers.append(round_half_up(number) if whole else +number)
    world.guard.work += call.template.letters
    try:
        offered["value"] = call.template.value(tuple(numbers))
    except ValueError as error:
        raise FormulaError(formula, f"gives {numbers[-1]:g}, but {error}") from None
    return True


def delay(world: World, ms: int, delayed: Delayed) -> None:
    if delayed.calls:
        world.guard.work += costs.TIMER + len(delayed.calls)
        world.clock.set(ms, delayed)
        limit_timers(world)


def limit_timers(world: World) -> None:
    """Past the limit, drop the timers that would do nothing. If that is not enough, silence the
    mod that has set the most."""
    clock = world.clock
    if len(clock.timers) <= limits.TIMERS:
        return
    world.drop_idle_timers()
    pending = [timer.task.calls[0] for timer in clock.timers if isinstance(timer.task, Delayed)]
    # Stopping just under the limit would repeat this clean-up on almost every new timer.
    if len(clock.timers) > limits.TIMERS * 0.9 and pending:
        try:
            world.guard.overrun(pending, f"{limits.TIMERS:,} pending timers")
        finally:
            world.drop_idle_timers()


def judge(
    world: World,
    calls: Iterable[EffectCall],
    snake: Snake,
    source: Item | None,
    *,
    spawning: bool = False,
) -> float:
    """Only play pays for judging, so looking and drawing cannot change a game."""
    game, guard, total = world.game, world.guard, 0.0
    first, known = guard.judged is None, guard.judged or {}
    if first:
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
            worth: Any = call.effect.worth
            # Without this, each `others` inside another would multiply the work.
            if (key := (id(call), snake, source)) not in known:
                known[key], guard.judged = (call, 0), known
                guard.work += costs.CALL
                offered = {"game": game, "snake": snake, "value": call.value, "source": source}
                if call.template is None or _can_judge(world, call, offered):
                    known[key] = (call, guard.run(worth, offered, _is_number, Mode.ASKING) or 0)
            total += known[key][1]
    finally:
        guard.judged = None if first else known
    if first and guard.looked_at > (0 if spawning else limits.FREE_JUDGING):
        outermost_last = [call, *(each for each, _ in reversed(known.values()))]
        _pay(world, suspect(outermost_last, guard.built_in), spawning=spawning)
    return total


def _can_judge(world: World, call: EffectCall, offered: dict[str, Any]) -> bool:
    """A formula may fail only because the effects before it have not run, so that is no fault."""
    before, world.guard.mode = world.guard.mode, max(world.guard.mode, Mode.ASKING)
    try:
        return _fill_in(world, call, offered)
    except FormulaError:
        return False
    finally:
        world.guard.mode = before


def _pay(world: World, call: Caller, *, spawning: bool) -> None:
    guard = world.guard
    if spawning or (world.busy and guard.stack and guard.mode is not Mode.DRAWING):
        if guard.looked_at > limits.CALLS_A_JUDGEMENT:
            world.budget.stopped.add(call.mod)
            guard.overrun([call], f"{limits.CALLS_A_JUDGEMENT:,} effects in judging one worth")
        paid = guard.looked_at - (0 if spawning else limits.FREE_JUDGING)
        guard.spend(paid * limits.WORK_OF_JUDGING, call)


def worth(world: World, item: Item, snake: Snake, *, spawning: bool = False) -> float:
    """What an item would do for a snake: above 0 it helps, below 0 it harms."""
    content = item.content
    if not world.budget.stopped and (fixed := world.contents.fixed_worths.get(id(content))):
        return fixed
    if content.worth is not None:
        return content.worth
    if not content.effects:
        return 1 if isinstance(content, Food) else 0  # assume that a hook rewards eating it
    return judge(world, content.effects, snake, item, spawning=spawning)


def _is_number(board: Board, answer: Any) -> str | None:
    return None if isinstance(answer, int | float) and math.isfinite(answer) else "a number"
