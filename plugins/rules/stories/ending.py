"""The effect `end`."""

from typing import Any, Literal

from pydantic import Field

from glowsnake import DEADLY, Game, Item, Mod, ShownText, Snake, Table

_WORTHS = {"win": 100, "lose": DEADLY}


class End(Table):
    result: Literal["score", "win", "lose"] = Field(
        default="score",
        description="The score decides, or the snake wins or loses. With no snake: the players.",
    )
    title: ShownText = Field(default="", max_length=100, description="The result's headline.")
    reason: str = Field(
        default="ended", pattern=r"^\w[\w ]{0,59}$", description="A word for game.ended."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if isinstance(value, str):
            return {"result" if value in ("score", "win", "lose") else "title": value}
        return {} if value is True else value


def end(game: Game, mod: Mod, value: End, source: Item | None, snake: Snake | None = None) -> None:
    """Ends the game: `true`, `"win"`, `"lose"`, a headline, or a table. It waits for a dialogue or
    an offer that is open."""
    if game.over or "title" in mod.store:
        return
    if game.choice:
        game.after_choices({"end": value}, snake, source)
        return
    mod.store["title"] = game.fill(value.title, snake, source)[:200]
    game.end(_winners(game, value.result, snake), value.reason)


def _winners(game: Game, result: str, snake: Snake | None) -> list[Snake] | None:
    if result == "score":
        return None
    meant = [snake.follows or snake] if snake else [each for each in game.snakes if each.human]
    meant = meant or list(game.snakes)
    teams = {each.team for each in meant if each.team}
    side = [each for each in game.snakes if each in meant or each.team in teams]
    if result == "win":
        return side
    return [each for each in game.snakes if each.alive and each not in side]


def end_worth(value: End) -> float:
    return _WORTHS.get(value.result, 0)
