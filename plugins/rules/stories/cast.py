"""`join` and `leave`: snakes that come and go in the middle of a game."""

from itertools import count
from typing import Annotated, Any

from pydantic import Field

from glowsnake import AtHand, Effects, Game, Item, Ref, ShownText, Snake, Table


class Join(Table):
    ai: Annotated[str | None, Ref("ai")] = Field(
        default=None, description="The AI that steers it. Default: the usual one."
    )
    name: ShownText = Field(default="", max_length=40, description="On its card.")
    follows: bool = Field(
        default=False, description="It has no AI, but copies this snake, and eats and dies for it."
    )
    ally: bool = Field(default=False, description="It joins this snake's team, or forms one.")
    effects: Annotated[Effects, AtHand()] = Field(default=(), description="Run for the new snake.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"ai": value}
        return {} if value is True else value


def join(game: Game, value: Join, source: Item | None, snake: Snake | None = None) -> None:
    """Brings in a snake, if a seat is free: `true`, the name of an AI, or a table."""
    host = snake or next((each for each in game.snakes if each.human), game.snakes[0])
    host = host.follows or host
    leader = host if value.follows else None
    if not game.can_join(follows=leader):
        return
    new = game.join(value.ai or "", game.fill(value.name, snake, source), follows=leader)
    if value.ally and not leader:
        game.set_team(host, host.team or f"Team {number_for_a_team(game, host)}")
        game.set_team(new, host.team)
    game.apply(value.effects, new, source)


def number_for_a_team(game: Game, host: Snake) -> int:
    """That of the host's seat, unless a snake that has left that seat formed such a team."""
    taken = {each.team for each in game.snakes}
    return next(n for n in count(host.seat + 1) if f"Team {n}" not in taken)


def leave(game: Game, snake: Snake) -> None:
    """Takes the snake out of the game without a death. An AI's seat is then free for `join`."""
    game.leave(snake)
