from typing import Annotated

from pydantic import Field

from glowsnake import Game, Registry, Snake, hookimpl

Names = Annotated[
    list[Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[^\x00-\x1f\x7f-\xa0]+$")]],
    Field(max_length=8),
]


@hookimpl
def register(registry: Registry) -> None:
    about = 'Seats join these teams in turn: `["Red", "Blue"]`. A name may be repeated.'
    registry.field("ruleset", "teams", Names, [], about)
    registry.only_with("ruleset", "teams")


@hookimpl(tryfirst=True)
def game_started(game: Game) -> None:
    for snake in game.snakes:
        snake_spawned(game, snake)


@hookimpl
def snake_spawned(game: Game, snake: Snake) -> None:
    names = game.rules["teams"]
    if snake.team is None:
        team = snake.follows.team if snake.follows else names[snake.seat % len(names)]
        game.set_team(snake, team)


@hookimpl(trylast=True)
def result_title(game: Game) -> str | None:
    teams = {snake.team for snake in game.winners}
    return f"{teams.pop()} wins" if len(teams) == 1 and None not in teams else None
