"""Effects that run other effects for a snake that is not the event's own."""

from typing import Annotated

from glowsnake import AtHand, Effects, Game, Item, Snake

Inner = Annotated[Effects, AtHand()]


def everyone(game: Game, value: Inner, source: Item | None) -> None:
    """Runs effects for every snake in play."""
    for snake in game.snakes:
        if snake.alive:
            game.apply(value, snake, source)


def leader(game: Game, value: Inner, source: Item | None) -> None:
    """Runs effects for the snake in play with the highest score, or for each of several."""
    for snake in _leaders(game):
        game.apply(value, snake, source)


def killer(game: Game, value: Inner, source: Item | None) -> None:
    """Runs effects for the event's killer, if there is one."""
    if "killer.seat" in game.event:
        game.apply(value, game.snakes[game.event["killer.seat"]], source)


def own_share(game: Game, snake: Snake, value: Effects, source: Item | None) -> float:
    return game.worth(value, snake, source)


def leader_worth(game: Game, snake: Snake, value: Effects, source: Item | None) -> float:
    return game.worth(value, snake, source) if snake in _leaders(game) else 0


def _leaders(game: Game) -> list[Snake]:
    playing = [snake for snake in game.snakes if snake.alive]
    return [snake for snake in playing if all(snake.score >= other.score for other in playing)]
