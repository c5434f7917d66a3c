"""Losing a life."""

from glowsnake import hookspecs
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.snakes import statuses
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Death, World


def doom(world: World, snake: Snake, cause: str, killer: Snake | None) -> None:
    """Note a death for the end of this phase. Its mod pays now for seating the snake again."""
    just_doomed = world.doomed and world.doomed[-1][0] is snake
    if snake.alive and not snake.invulnerable and not just_doomed:
        world.guard.pay(costs.of_seating(world.board, snake.length + world.rules.length))
    world.doomed.append((snake, cause, killer))


def end_life(world: World, snake: Snake) -> None:
    """Reset everything that lasts for only one life."""
    snake.growth = 0
    snake.base_interval_ms = world.rules.interval_ms
    snake._turns.clear()
    snake._presses.clear()
    snake._tints.clear()
    snake._apply_statuses()
    for status_id in [*snake.statuses]:
        statuses.take(world, snake, status_id)


def spared_by(world: World, death: Death) -> str | None:
    """The mod that spares a snake, if one does."""
    snake, cause, killer = death
    if world.ask(hookspecs.prevent_death, game=world.game, snake=snake, cause=cause, killer=killer):
        return world.guard.spared_by
    return None


def die(world: World, deaths: list[Death]) -> dict[Snake, Death]:
    """Apply deaths together, then tell the mods. Of one snake's deaths, the first counts."""
    dead: dict[Snake, Death] = {}
    spared: dict[Snake, tuple[Death, str]] = {}
    for death in map(_between_leaders, deaths):
        snake = death[0]
        if snake in dead or snake.invulnerable or snake._dying or not snake.alive:
            continue
        if rescuer := spared_by(world, death):
            spared.setdefault(snake, (death, rescuer))
        else:
            dead[snake] = death
    for snake, cause, _ in dead.values():
        _take_life(world, snake, cause)
    game = world.game
    for (snake, cause, killer), by in spared.values():
        if snake not in dead:
            world.emit(
                hookspecs.death_prevented, game=game, snake=snake, cause=cause, killer=killer, by=by
            )
    for snake, cause, killer in dead.values():
        end_life(world, snake)
        world.emit(hookspecs.snake_died, game=game, snake=snake, cause=cause, killer=killer)
    return dead


def _between_leaders(death: Death) -> Death:
    """A follower's deaths and kills are those of the snake that it follows."""
    snake, cause, killer = death
    return snake.follows or snake, cause, killer and (killer.follows or killer)


def _take_life(world: World, snake: Snake, cause: str) -> None:
    snake._dying = world.has_dying = True
    snake._lives -= 1
    snake.deaths += 1
    snake.died_of = cause
    world.show("death", tuple(snake._cells), text=cause, snake=snake, sound="death")
