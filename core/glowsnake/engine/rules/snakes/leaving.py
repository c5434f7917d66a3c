"""Taking a snake out of a game without a death, and clearing its seat for the next."""

from dataclasses import fields

from glowsnake.engine.rules.effects.applying import Delayed
from glowsnake.engine.rules.snakes import deaths
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World


def leave(world: World, snake: Snake) -> None:
    """Settle takes it off the board. A person, or the last snake of the result, is only out."""
    if snake.left or world.ended is not None:
        return
    for follower in world.snakes:
        if follower.follows is snake:
            leave(world, follower)
    snake.left = not snake.human and world.ranked() != [snake]
    if snake.alive:
        world.show("burst", (snake.head,), snake=snake)
        snake._lives = 0
        snake._dying = world.has_dying = True
        deaths.end_life(world, snake)


def free_seat(world: World, follows: Snake | None) -> int:
    """The first seat that has been left, or else a new one. A follower sits after its leader."""
    after = world.snakes[follows.seat + 1 if follows else 0 :]
    gone = (snake.seat for snake in after if snake.left and snake._out_ms is not None)
    return next(gone, len(world.snakes))


def take_over(world: World, blank: Snake) -> Snake:
    """Put a new snake in a seat that has been left.

    The object stays the same, since a save knows a snake only by its seat.
    """
    snake = world.snakes[blank.seat]
    world.listed(len(world.clock.timers) + world.board.item_count())
    for timer in world.clock.timers:
        if isinstance(task := timer.task, Delayed) and task.snake is snake:
            task.snake, task.calls = None, tuple(c for c in task.calls if not c.needs_snake)
    for item in world.board.items():
        if item.owner is snake:
            item.owner, world.board.layout = None, object()
    for other in world.snakes:
        if other.follows is snake:  # it has left too
            other.follows = None
    for mod in world.mods.values():
        mod._stores.pop(snake.seat, None)
    world.choices[:] = [each for each in world.choices if each.seat != snake.seat]
    for field in fields(Snake):
        setattr(snake, field.name, getattr(blank, field.name))
    snake._alone = (snake,)
    return snake
