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
    snake._tints.clear()
    snake._apply_statuses()
    for status_id in [*snake.statuses]:
        statuses.take(world, snake, status_id)


def spared_by(world: World, death: Death) -> str | None:
    """The mod that spares a snake, if one does."""
    snake, cause, killer = death
    asked = hookspecs.prevent_death
    spared = world.ask(asked, game=world.game, snake=snake, cause=cause, killer=killer)
    return world.guard.spared_by if spared else None


def die(world: World, deaths: list[Death]) -> dict[Snake, Death]:
    """Apply deaths together, then tell the mods. Of one snake's deaths, the first counts."""
    dead: dict[Snake, Death] = {}
    spared: dict[Snake, tuple[Death, str]] = {}
    for death in deaths:
        snake, cause, killer = death
        if snake.follows or (killer and killer.follows):
            snake = snake.follows or snake
            death = snake, cause, killer and (killer.follows or killer)
        if snake in dead or snake.invulnerable or snake._dying or not snake._lives:
            continue
        if "prevent_death" in world.hooks and (by := spared_by(world, death)):
            spared.setdefault(snake, (death, by))
        else:
            dead[snake] = death
    for snake, cause, _ in dead.values():
        snake._dying = world.has_dying = True
        snake._lives -= 1
        snake.deaths += 1
        snake.died_of = cause
        world.show("death", tuple(snake._cells), text=cause, snake=snake, sound="death")
    for (snake, cause, killer), by in spared.values():
        if snake not in dead:
            event = hookspecs.death_prevented
            world.emit(event, game=world.game, snake=snake, cause=cause, killer=killer, by=by)
    for snake, cause, killer in dead.values():
        end_life(world, snake)
        if world.watcher or "snake_died" in world.hooks:
            died = hookspecs.snake_died
            world.emit(died, game=world.game, snake=snake, cause=cause, killer=killer)
    return dead
