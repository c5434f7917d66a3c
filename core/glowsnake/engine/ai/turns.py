"""Asking a snake's AI which way to go."""

import time

from glowsnake.engine.ai.view import View
from glowsnake.engine.hooks.answers import is_direction
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.rules.snakes.steering import obeyed
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction


def think(world: World, snake: Snake) -> Direction:
    started = time.perf_counter()
    if world.recorded_turns is None:
        direction = _ask_ai(world, snake)
    else:
        direction = world.recorded_turns.get((snake.seat, snake.moves), snake._heading)
    snake.thinking_s += time.perf_counter() - started
    if direction is not snake._heading:
        world.ai_turns += f"{snake.seat}{direction.letter}{snake.moves} ".encode()
    return direction


def _ask_ai(world: World, snake: Snake) -> Direction:
    """If its AI is silenced, the default one steers; failing that, any move that is safe."""
    view = View(world, snake)
    for ai_id in (snake.ai, world.contents.defaults.get("ai")):
        if ai := world.rule("ai", ai_id):
            offered = {"game": world.game, "snake": snake, "view": view}
            direction = world.guard.run(ai.run, offered, is_direction, Mode.THINKING)
            if world.rule("ai", ai_id):  # else a fault has just silenced it
                return obeyed(world, snake, direction)
    safe = [option.direction for option in view.options() if not option.deadly]
    return snake._heading if snake._heading in safe or not safe else safe[0]
