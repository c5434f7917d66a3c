"""A skin as the numbers that the snake's shaders read, and its trail as particles."""

from typing import get_args, get_type_hints

from glowsnake import SceneSkin, SceneSnake
from glowsnake_frontend.render.board.particles import Particles
from glowsnake_frontend.render.colors import WHITE, Color, mix, rgb

_CHOICES = {key: get_args(get_type_hints(SceneSkin)[key]) for key in ("shape", "pattern", "head")}
DEFINES = {name.upper(): n for names in _CHOICES.values() for n, name in enumerate(names)}
"""The shaders' name for each shape, pattern and head. The plain ones are 0."""
_SPACINGS = {"tube": 0.125, "blocks": 1.0}
_LONGEST_TUBE = 600  # cells; a tube takes eight beads for each


def accent_of(snake: SceneSnake) -> Color:
    own = snake.skin and snake.skin.accent
    return rgb(own) if own else mix(rgb(snake.color), WHITE, 0.6)


def figures(snake: SceneSnake, spacing: float, *, dressed: bool) -> tuple[list[float], list[float]]:
    """Shape, pattern, head and the beads' spacing; then the accent and the pattern's length."""
    if not (dressed and (skin := snake.skin)):
        return [0, 0, 0, spacing], [1, 1, 1, 1]
    shape: str = skin.shape
    # A tube has no ends where a mod cuts a gap in it.
    gaps = any(each.opacity < 1 for each in snake.segments)
    if shape == "tube" and (gaps or len(snake.body) > _LONGEST_TUBE):
        shape = "beads"
    if spacing < 1:
        spacing = 1.0 if skin.body_picture and shape == "beads" else _SPACINGS.get(shape, spacing)
    head = -1 if skin.head_picture else DEFINES[skin.head.upper()]
    kinds = [DEFINES[shape.upper()], DEFINES[skin.pattern.upper()], head]
    return [*kinds, spacing], [*accent_of(snake), skin.repeat]


def leave_trail(floor: Particles, snake: SceneSnake, now: float) -> None:
    trail, cell, color = snake.skin and snake.skin.trail, snake.vacated, accent_of(snake)
    if cell and trail == "sparks":
        floor.sparks(cell, color, now, count=4, reach=1.1)
    elif cell and trail in ("bubbles", "embers"):
        floor.drift(cell, color, now, hollow=trail == "bubbles")
