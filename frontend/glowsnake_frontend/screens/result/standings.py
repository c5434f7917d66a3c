"""The headline and the standings of a finished game."""

from dataclasses import dataclass

from glowsnake import Scene, SceneSnake
from glowsnake_frontend.game_setup.seats import NAME_LETTERS
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.text.language import joined, nicknames, snake_name, tr, tr_content
from glowsnake_frontend.text.wording import shortened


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
        names = joined(", ", map(snake_name, self.snakes))
        return tr_content(self.first.team) + ": " + names if self.first.team else names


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


def result_headline(scene: Scene) -> tuple[str, Color]:
    sides = standings(scene)
    winners = [side.first for side in sides if side.won]
    colors = {winner.color for winner in winners}
    color = rgb(colors.pop() if len(colors) == 1 else scene.theme.accent)
    if scene.headline:
        return tr_content(scene.headline, nicknames(scene.snakes)), color
    if not winners:
        return tr("Game over"), color
    names = [
        shortened(tr_content(winner.team) if winner.team else snake_name(winner), NAME_LETTERS)
        for winner in winners
    ]
    if len(winners) == 1:
        alone = sum(snake.human for snake in scene.snakes) == 1 and not winners[0].team
        return (
            tr("You win") if alone and winners[0].human else tr("{name} wins", name=names[0])
        ), color
    if _is_draw(winners, [side.first for side in sides if not side.won]):
        return tr("A draw"), color
    return (
        tr("{one} and {other} win", one=names[0], other=names[1])
        if len(names) == 2
        else tr("A shared win")
    ), color


def _is_draw(winners: list[SceneSnake], losers: list[SceneSnake]) -> bool:
    """Whether the scores explain several winners. If not, a mod has made them win together."""
    top = winners[0].score
    level = all(winner.score == top for winner in winners)
    beaten = all(loser.score < top or (loser.score == top and not loser.body) for loser in losers)
    return level and beaten and len({winner.color for winner in winners}) > 1
