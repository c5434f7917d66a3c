"""Plans one route for each meal, and follows it."""

from collections.abc import Mapping
from typing import Any

from glowsnake import Cell, Direction, Game, Mod, Registry, Snake, View, hookimpl

from ..ai.survivor import survivor
from .planning import Question, answer, plan_ahead

MOST_CELLS = 64 * 64
"""On a larger board a search would hold up the game."""


def perfect(game: Game, mod: Mod, snake: Snake, view: View) -> Direction | None:
    """Fills the board in few moves. Among rivals, tiles or harmful foods it plays as survivor."""
    memory = mod.store_for(snake)
    if _suits(game) and not memory.get("harmed"):
        if view.hazards:
            memory["harmed"] = True  # it will come again, and no tour can go round it
        elif route := _route(game, mod, snake):
            cell = route.pop()
            way = next(way for way in Direction if way.beyond(snake.head) == cell)
            option = view.option(way)  # a mod may have changed where moves lead
            if option.cell == cell and not option.deadly and way is not snake.heading.opposite:
                memory["expected"] = (snake.moves + 1, cell, snake.length + snake.growth)
                return way
    memory["route"] = []
    return survivor(game, mod, snake, view)


def _suits(game: Game) -> bool:
    """Whether the snake has an empty board to itself, and all the time it needs."""
    width, height = game.size
    alone = len(game.snakes) == 1 and not game.rules.time_limit_s
    return alone and min(width, height) > 1 and width * height <= MOST_CELLS and not game.tiles


@hookimpl
def draw(game: Game, mod: Mod) -> None:
    """Starts on the next move's search between frames, so that no one frame has all of it."""
    snake = game.snakes[0]
    if snake.ai == f"{mod.id}:perfect" and not game.over and _suits(game):
        memory = mod.store_for(snake)
        if not memory.get("harmed") and (question := _question(game, memory, snake)[1]):
            plan_ahead(question)


def _route(game: Game, mod: Mod, snake: Snake) -> list[Cell]:
    """The cells on the way to a food, the next one last. Empty if no safe way is known."""
    memory = mod.store_for(snake)
    route, question = _question(game, memory, snake)
    if question:
        found, wait = answer(question)
        route = list(found) or route
        memory.update(route=route, next_search=snake.moves + min(wait, len(route) or wait))
    return route


def _question(
    game: Game, memory: Mapping[str, Any], snake: Snake
) -> tuple[list[Cell], Question | None]:
    """The route that is still valid, and the search to start, if one is due."""
    route: list[Cell] = memory.get("route", [])
    foods = tuple(food.cell for food in game.foods)
    length = snake.length + snake.growth
    as_expected = memory.get("expected") == (snake.moves, snake.head, length)
    if route and not (as_expected and (route[0] in foods or not foods)):
        route = []
    elif snake.moves < memory.get("next_search", 0):
        return route, None
    body = snake.body[::-1]
    if len(body) == 1:  # it cannot turn back, just as if it had a neck
        body.insert(0, snake.heading.opposite.beyond(snake.head))
    lasting = _has_one_lasting_food(game)
    return route, Question(game.size, tuple(body), snake.growth, foods, len(route), lasting)


def _has_one_lasting_food(game: Game) -> bool:
    """Whether there is exactly one food and it stays, so that no meal comes sooner than planned."""
    spawners, foods = game.rules.spawn.values(), game.foods
    alone = len(foods) == 1 and sum(spawner.count for spawner in spawners) <= 1
    return alone and foods[0].expires_ms is None


@hookimpl
def register(registry: Registry) -> None:
    registry.ai(perfect)
