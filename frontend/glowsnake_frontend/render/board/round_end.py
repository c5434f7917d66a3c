"""The last moment of a round. No scene shows it: the game lays out the next board at once."""

from collections.abc import Sequence
from dataclasses import replace

from glowsnake import Cell, Direction, Scene, SceneEvent, SceneSnake


def last_moment(before: Scene, after: Scene, events: Sequence[SceneEvent]) -> Scene:
    """The old board, as the events between two scenes left it."""
    dead = {event.seat for event in events if event.kind == "death"}
    meals = {event.seat: event.cells[0] for event in events if event.kind == "eat" and event.cells}
    scores = {snake.seat: snake.score for snake in after.snakes}
    snakes = []
    for snake in before.snakes:
        snake = replace(snake, score=scores.get(snake.seat, snake.score))
        if snake.seat in dead:
            snake = replace(snake, body=(), ways="")
        elif snake.seat in meals and snake.body:
            snake = _moved(snake, meals[snake.seat])
        snakes.append(snake)
    foods = tuple(food for food in before.foods if food.cell not in meals.values())
    return replace(before, snakes=tuple(snakes), foods=foods, now_ms=after.now_ms, events=())


def _moved(snake: SceneSnake, cell: Cell) -> SceneSnake:
    heading = next(
        (each for each in Direction if each.beyond(snake.body[0]) == cell), snake.looking
    )
    body, ways = (cell, *snake.body[:-1]), heading.letter + snake.ways[:-1]
    return replace(snake, body=body, ways=ways, vacated=snake.body[-1], looking=heading)
