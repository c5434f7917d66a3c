"""Running effects, now or later."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any

from glowsnake import limits
from glowsnake.content.effects import EffectCall
from glowsnake.content.formulas.formula import FormulaError
from glowsnake.content.formulas.names import round_half_up
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.effects.formulas import calculate
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.saved import Saved, SavedAs, Whole, Word
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Task, World


@dataclass
class Delayed(Task):
    """Effects, with all that they need to run."""

    kind = "effects"
    calls: Annotated[tuple[EffectCall, ...], SavedAs("effects", always=True)]
    snake: Annotated[Snake | None, SavedAs("seat")] = None
    source: Saved[Item | None] = None
    event: Saved[dict[Word, bool | int | float | Word]] = field(default_factory=dict)
    focus: Saved[dict[Word, bool | int | float | Word]] = field(default_factory=dict)
    spot: Saved[tuple[Whole, Whole] | None] = None

    def matters(self, world: World, at_ms: int) -> bool:
        return any(call.mod not in world.guard.silenced for call in self.calls)

    def run(self, world: World) -> None:
        before, world.event = world.event, self.event
        try:
            if self.focus or self.spot:
                with world.focusing(self.focus, self.spot):
                    run_effects(world, self.calls, self.snake, self.source)
            else:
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
        guard.charge()  # what has been done so far is the outer call's cost
        guard.stack.append(call)
        try:
            guard.work += costs.LOOK * (1 + call.parts)
            offered = {"game": world.game, "snake": snake, "value": call.value, "source": source}
            applies = snake is not None or not call.effect.needs_snake
            if applies and (call.template is None or fill_in(world, call, offered)):
                guard.run(call.effect.run, offered)
            guard.charge()
        except FormulaError as error:
            guard.blame(error)
        finally:
            guard.stack.pop()


def fill_in(world: World, call: EffectCall, offered: dict[str, Any]) -> bool:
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
