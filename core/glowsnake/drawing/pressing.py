"""Pressing a panel's button."""

from glowsnake.drawing.scene_builder import canvas_of
from glowsnake.engine.rules.effects.applying import run_effects
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World


def press(world: World, snake: Snake, button: int) -> bool:
    """The mods draw again, so that only what they offer to this seat right now can be pressed."""
    if world.ended is not None or world.choices:
        return False
    seat, effects = canvas_of(world)._buttons.get(button, (-1, ()))
    if seat not in (None, snake.seat):
        return False
    run_effects(world, effects, snake)
    return True
