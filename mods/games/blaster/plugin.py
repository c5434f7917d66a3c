"""Shoots on behalf of every AI, so that any AI can play this game unchanged."""

from glowsnake import Game, Mod, Registry, Snake, hookimpl

RANGE = 9
RESERVE = 5
"""An AI keeps this many segments, since a short snake dies of one shot."""
AT_A_RIVAL, AT_A_BRICK = 0.35, 0.15
"""The chance of a shot on each move. An AI that never misses its moment is no fun."""


def chance_of_a_shot(game: Game, snake: Snake) -> float:
    """The chance depends on the first thing that lies ahead of the snake."""
    rivals = [s for s in game.snakes if s.alive and (s.team or s) != (snake.team or snake)]
    targets = {cell for rival in rivals if not rival.invulnerable for cell in rival.body}
    cell = game.next_cell(snake.head, snake.heading)
    for _ in range(RANGE):
        if cell is None:
            break
        if cell in targets:
            return AT_A_RIVAL
        for item in game.items_at(cell):
            if getattr(item.content, "solid", False):
                return AT_A_BRICK if item in game.find("brick") else 0
        cell = game.next_cell(cell, snake.heading)
    return 0


@hookimpl
def register(registry: Registry) -> None:
    registry.only_in("blaster")


@hookimpl
def snake_moved(game: Game, mod: Mod, snake: Snake) -> None:
    if snake.ai and snake.length > RESERVE and mod.random.random() < chance_of_a_shot(game, snake):
        game.act(snake, "shoot")
