"""The headline and the standings of a finished game."""

from dataclasses import dataclass

from glowsnake import Scene, SceneSnake
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.seats import NAME_LETTERS
from glowsnake_frontend.wording import shortened


@dataclass(frozen=True, slots=True)
class Side:
    """A team, or a snake that is in none."""

    snakes: tuple[SceneSnake, ...]
    won: bool

    @property
    def first(self) -> SceneSnake:
        """The snake whose colour and score stand for the side."""
        return self.snakes[0]

    @property
    def name(self) -> str:
        names = ", ".join(snake.name for snake in self.snakes)
        return f"{self.first.team}: {names}" if self.first.team else names


def standings(scene: Scene) -> list[Side]:
    """Winners first, then by score."""
    teams: dict[str | int, list[SceneSnake]] = {}
    for snake in scene.snakes:
        if snake.ranked:
            teams.setdefault(snake.team or snake.seat, []).append(snake)
    sides = [
        Side(tuple(snakes), any(snake.seat in scene.winners for snake in snakes))
        for snakes in teams.values()
    ]
    return sorted(sides, key=lambda side: (not side.won, -side.first.score))


def verdict(scene: Scene) -> tuple[str, Color]:
    sides = standings(scene)
    winners = [side.first for side in sides if side.won]
    colors = {winner.color for winner in winners}
    color = rgb(colors.pop() if len(colors) == 1 else scene.theme.accent)
    if scene.headline:
        return scene.headline, color
    if not winners:
        return "Game over", color
    names = [shortened(winner.team or winner.name, NAME_LETTERS) for winner in winners]
    if len(winners) == 1:
        alone = sum(snake.human for snake in scene.snakes) == 1 and not winners[0].team
        return ("You win" if alone and winners[0].human else f"{names[0]} wins"), color
    if _is_draw(winners, [side.first for side in sides if not side.won]):
        return "A draw", color
    return (f"{names[0]} and {names[1]} win" if len(names) == 2 else "A shared win"), color


def _is_draw(winners: list[SceneSnake], losers: list[SceneSnake]) -> bool:
    """Whether the scores explain several winners. If not, a mod has made them win together."""
    top = winners[0].score
    level = all(winner.score == top for winner in winners)
    beaten = all(loser.score < top or (loser.score == top and not loser.body) for loser in losers)
    return level and beaten and len({winner.color for winner in winners}) > 1
