"""Taking a snake out of a game without a death, and clearing its seat for the next."""

from dataclasses import fields
from typing import Any

from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.effects.applying import Delayed
from glowsnake.engine.rules.snakes import deaths
from glowsnake.engine.state.board import Item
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
    _clear_waiting_effects(world, snake)
    _clear_owned(world, snake)
    _clear_stores(world, snake)
    for field in fields(Snake):
        setattr(snake, field.name, getattr(blank, field.name))
    snake._alone = (snake,)
    return snake


def _clear_waiting_effects(world: World, snake: Snake) -> None:
    """Effects that are still to come must neither act on the newcomer nor reward it."""
    world.listed(len(world.clock.timers) + len(world.choices))
    for timer in world.clock.timers:
        if isinstance(task := timer.task, Delayed):
            task.event = _without_killer(task.event, snake)
            _disown(world, task.source, snake)
            if task.snake is snake:
                task.snake, task.calls = None, tuple(c for c in task.calls if not c.needs_snake)
    world.choices[:] = [
        each._replace(event=each.event and _without_killer(each.event, snake))
        for each in world.choices
        if each.seat != snake.seat
    ]
    for choice in world.choices:
        _disown(world, choice.source, snake)
    world.will_win = [each for each in world.will_win if each is not snake]


def _without_killer(event: dict[str, Any], snake: Snake) -> dict[str, Any]:
    if event.get("killer.seat") != snake.seat:
        return event
    return {key: value for key, value in event.items() if key.partition(".")[0] != "killer"}


def _clear_owned(world: World, snake: Snake) -> None:
    world.listed(world.board.item_count())
    for item in world.board.items():
        _disown(world, item, snake)
    for other in world.snakes:
        if other.follows is snake:  # it has left too
            other.follows = None


def _disown(world: World, item: Item | None, snake: Snake) -> None:
    if item and item.owner is snake:
        item.owner, world.board.layout = None, object()


def _clear_stores(world: World, snake: Snake) -> None:
    """Each mod's store for the snake goes. Elsewhere, a built-in plugin finds None in its place.

    Other mods keep the snake, since their code may not expect None.
    """
    for mod in world.mods.values():
        mod._stores.pop(snake.seat, None)
        if mod.id in world.contents.names.built_in:
            _blank_out(world, mod._stores, snake)


def _blank_out(world: World, value: Any, snake: Snake) -> Any:
    """Dicts and lists are changed in place, since a running effect may be holding them."""
    world.guard.work += costs.LOOK
    if isinstance(value, dict):
        value.update({key: _blank_out(world, each, snake) for key, each in value.items()})
    elif isinstance(value, list):
        value[:] = [_blank_out(world, each, snake) for each in value]
    elif isinstance(value, tuple):
        return tuple(_blank_out(world, each, snake) for each in value)
    return None if value is snake else value
