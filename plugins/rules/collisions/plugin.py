"""Each rule names the snake that dies when `snake` runs into `other`."""

from glowsnake import Game, Registry, Snake, hookimpl

RAM_POINTS = 8


def fatal(snake: Snake) -> Snake:
    """Running into a snake kills. Heads that meet all die."""
    return snake


def longer_wins(snake: Snake, other: Snake, head_on: bool) -> Snake | None:
    """Running into a body kills. Of heads that meet, only the longest lives."""
    return None if head_on and snake.length > other.length else snake


def ram(snake: Snake, other: Snake, head_on: bool) -> Snake:
    """The snake that is hit dies, unless it is shielded. Heads that meet all die."""
    return snake if head_on or other.invulnerable else other


def reward_ram(game: Game, snake: Snake) -> None:
    game.adjust(snake, score=RAM_POINTS)


def ghost() -> None:
    """Snakes pass through each other."""


@hookimpl
def register(registry: Registry) -> None:
    registry.collisions(fatal)
    registry.collisions(longer_wins)
    registry.collisions(ram, reward=reward_ram)
    registry.collisions(ghost)
