"""Answering a choice that has been put to a seat."""

from glowsnake import hookspecs
from glowsnake.engine.rules.effects.applying import judge, run_effects
from glowsnake.engine.world import Choice, World


def best(world: World, choice: Choice) -> int:
    """The option whose effects are worth most, and the first among equals."""
    snake = world.snakes[choice.seat]
    worths = [judge(world, option.effects or (), snake, None) for option in choice.options]
    return worths.index(max(worths))


def choose(world: World, choice: Choice, index: int) -> None:
    world.choices.remove(choice)
    snake, option = world.snakes[choice.seat], choice.options[index]
    run_effects(world, option.effects or (), snake)
    world.emit(hookspecs.choice_made, game=world.game, snake=snake, option=option.id)


def left_to_an_ai(world: World) -> Choice | None:
    people = [snake.seat for snake in world.snakes if snake.human and snake.ai is None]
    return next((choice for choice in world.choices if choice.seat not in people), None)
