"""Eat, the fourth phase of a step: the effects of what each head has reached."""

from glowsnake import hookspecs
from glowsnake.engine.phases.move import Move
from glowsnake.engine.phases.settle import end_previous_phase
from glowsnake.engine.rules.board import items
from glowsnake.engine.rules.effects.applying import run_effects
from glowsnake.engine.rules.snakes import bodies
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World


def eat(world: World, moves: list[Move]) -> None:
    """Each survivor gets the effects of the tiles and then the food under its head."""
    if not end_previous_phase(world):
        return
    board = world.board
    # Listed first, so that two snakes on one food both eat it.
    meals = []
    for move in moves:
        if move.outcome != "edge" and not move.snake._dying:
            head = move.snake._cells[0]
            tiles = [*move.crossed, *board.tiles_at(head)]
            meals.append((move.snake, tiles, board.foods.get(head)))
    world.eating = True
    for snake, tiles, food in meals:
        if snake.growth:  # a mod has given it since the move
            bodies.regrow(world, snake)
        for tile in tiles:
            _enter_tile(world, snake, tile)
        if food:
            _eat_food(world, snake.follows or snake, food)
    world.eating = False


def _enter_tile(world: World, snake: Snake, tile: Item) -> None:
    if tile.content.sound:
        world.show("sound", (tile.cell,), snake=snake, sound=tile.content.sound)
    run_effects(world, tile.content.effects, snake, tile)
    world.emit(hookspecs.tile_entered, game=world.game, snake=snake, tile=tile)


def _eat_food(world: World, snake: Snake, food: Item) -> None:
    if not items.may_eat(world, snake, food):
        return
    if world.board.holds(food):  # else a rival has just eaten it too
        items.remove(world, food)
    content = food.content
    world.last_meal = world.moves
    snake.eaten[content.id] = snake.eaten.get(content.id, 0) + 1
    color = None if food.owner else content.color
    world.show("eat", (food.cell,), color=color, snake=snake, sound=content.sound or "eat")
    score_before = snake._score
    run_effects(world, content.effects + world.rules.at_meal, snake, food)
    points = snake._score - score_before
    world.emit(hookspecs.food_eaten, game=world.game, snake=snake, food=food, points=points)
