"""The headline and the standings of a finished game."""

from glowsnake import Scene, SceneSnake
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.seats import NAME_LETTERS
from glowsnake_frontend.wording import shortened


def verdict(scene: Scene) -> tuple[str, Color]:
    winners = [snake for snake in scene.snakes if snake.seat in scene.winners]
    if len(winners) != 1:
        return ("A draw" if winners else "Game over", rgb(scene.theme.accent))
    (winner,) = winners
    alone = winner.human and sum(snake.human for snake in scene.snakes) == 1
    name = shortened(winner.name, NAME_LETTERS)
    return ("You win" if alone else f"{name} wins", rgb(winner.color))


def standings(scene: Scene) -> list[SceneSnake]:
    """Winners first, then by score."""
    return sorted(scene.snakes, key=lambda snake: (snake.seat not in scene.winners, -snake.score))
