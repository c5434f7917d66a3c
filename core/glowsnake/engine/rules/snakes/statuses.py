"""Giving a snake a status, and taking it away."""

from dataclasses import dataclass
from typing import Annotated

from glowsnake import hookspecs, limits
from glowsnake.content.kinds import Status
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.effects.applying import limit_timers, run_effects
from glowsnake.engine.state.saved import Always, SavedAs, Word
from glowsnake.engine.state.snake import ActiveStatus, Snake
from glowsnake.engine.world import Task, World


@dataclass
class StatusEnd(Task):
    kind = "status"
    snake: Annotated[Snake, SavedAs("seat", always=True)]
    name: Always[Word]

    def matters(self, world: World, at_ms: int) -> bool:
        """False if the status has been renewed or taken away."""
        active = self.snake.statuses.get(self.name)
        return active is not None and active.until_ms == at_ms

    def run(self, world: World) -> None:
        status = self.snake.statuses[self.name].status
        take(world, self.snake, status.id)
        run_effects(world, status.at_end, self.snake)


def give(
    world: World, snake: Snake, status: Status, ms: int | None, speed: float | None, amount: int
) -> None:
    world.guard.work += costs.TIMER + costs.LISTED * len(snake.statuses)
    now, had = world.clock.now, snake.statuses.get(status.id)
    until = None if ms is None else now + ms
    if had and status.adds_up:
        amount += had.amount
        until = None if ms is None or had.until_ms is None else had.until_ms + ms
    if amount <= 0:
        take(world, snake, status.id)
        return
    amount = min(amount, limits.AMOUNT)
    snake.statuses[status.id] = ActiveStatus(status, now, until, speed or status.speed, amount)
    snake._apply_statuses()
    if until is not None and not (had and had.until_ms == until):
        world.clock.set(until - now, StatusEnd(snake, status.id))
        limit_timers(world)
    if not had:
        world.emit(hookspecs.status_started, game=world.game, snake=snake, status=status)


def take(world: World, snake: Snake, status_id: str) -> None:
    if had := snake.statuses.pop(status_id, None):
        world.guard.work += costs.LISTED * len(snake.statuses)
        snake._apply_statuses()
        world.emit(hookspecs.status_ended, game=world.game, snake=snake, status=had.status)
