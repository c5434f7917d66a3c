"""Putting a choice to a seat, and answering it."""

from glowsnake import hookspecs, limits
from glowsnake.engine.rules.effects.applying import run_effects
from glowsnake.engine.rules.effects.judging import judge
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Choice, Offer, World
from glowsnake.problems import GlowsnakeError


def offer(world: World, snake: Snake, title: str, options: list[Offer]) -> None:
    if len(world.choices) == limits.CHOICES:
        raise GlowsnakeError(f"there are choices waiting over the limit of {limits.CHOICES}.")
    if world.ended is None:
        world.choices.append(Choice((snake.follows or snake).seat, title, options))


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
