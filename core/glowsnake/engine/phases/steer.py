"""Steer, the first phase of a step: which way each snake goes."""

from glowsnake.engine.ai.turns import think
from glowsnake.engine.rules.board.paths import way_taken
from glowsnake.engine.rules.snakes import actions
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction


def steer(world: World, movers: list[Snake]) -> None:
    """Take a queued turn or ask the AI. No heading changes until all have chosen."""
    ways: dict[Snake, Direction] = {}
    for snake in movers:
        if snake._turns:
            ways[snake] = snake._turns.pop(0)
        elif snake.ai is not None:
            ways[snake] = think(world, snake)
        else:
            ways[snake] = snake._heading

    rules_may_turn = world.walls_turn or "snake_turns" in world.hooks
    for snake in movers:
        if snake.follows:  # its leader has a lower seat, so that one's way is final by now
            ways[snake] = ways.get(snake.follows, ways[snake])
        if rules_may_turn:
            ways[snake] = way_taken(world, snake, ways[snake])

    for snake, way in ways.items():
        snake._heading = way
        snake.moves += 1

    while world.actions:  # those that AIs have asked for
        actions.use(world, *world.actions.pop(0))
