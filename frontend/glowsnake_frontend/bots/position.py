"""Builds a game of ours in the position that a Battlesnake request describes."""

from collections import Counter
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from glowsnake import Catalog, Cell, Game, GlowsnakeError
from glowsnake_frontend.bots.request import FULL_HEALTH, api_rules
from glowsnake_frontend.game_setup.seats import HUMAN, MOST_SEATS

MOST_SIDE = 128
Side = Annotated[int, Field(ge=2, le=MOST_SIDE)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


class _Point(_Part):
    x: int
    y: int


class _Snake(_Part):
    health: int = FULL_HEALTH
    body: list[_Point] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_not_heaped(self) -> Self:
        if len(self.body) - len({(point.x, point.y) for point in self.body}) > 1000:
            raise ValueError("it has over 1,000 stacked segments")
        return self


class _Board(_Part):
    width: Side
    height: Side
    food: list[_Point] | None = None
    hazards: list[_Point] | None = None
    snakes: list[_Snake] = Field(default=[], max_length=64)


class _Settings(_Part):
    damage: int | None = Field(default=None, alias="hazardDamagePerTurn")


class _Ruleset(_Part):
    name: str = ""
    settings: _Settings | None = None


class _Game(_Part):
    ruleset: _Ruleset = _Ruleset()


class Request(_Part):
    game: _Game = _Game()
    turn: int = 0
    board: _Board
    you: _Snake


def api_rulesets(catalog: Catalog) -> dict[str, Any]:
    """Our rulesets by their Battlesnake names, with the plainest first."""
    found: dict[str, Any] = {}
    for ruleset in catalog.content("ruleset").values():
        if table := api_rules(ruleset):
            found.setdefault(table.name, ruleset)
    if not found:
        raise GlowsnakeError("none of Battlesnake's rulesets is switched on.")
    return found


def game_of(catalog: Catalog, asked: Request) -> Game:
    """Build a game from a request. The asking snake has the first seat, and no AI steers."""
    board, rulesets, told = asked.board, api_rulesets(catalog), asked.game.ruleset

    def cells(points: list[_Point] | None) -> list[Cell]:
        for point in points or ():
            if not (0 <= point.x < board.width and 0 <= point.y < board.height):
                raise GlowsnakeError(f"the point ({point.x}, {point.y}) is off the board.")
        return [(point.x, board.height - 1 - point.y) for point in points or ()]

    # A name such as wrapped_constrictor has the edges of its first part and the rest of its last.
    parts = [rulesets[part] for part in told.name.split("_") if part in rulesets]
    parts = parts or [next(iter(rulesets.values()))]
    table = api_rules(parts[-1])
    damage = told.settings.damage if told.settings else None
    damage = min(max(table.hazard_damage if damage is None else damage, 0), FULL_HEALTH)
    snakes = _seated(asked)
    game = catalog.new_game(
        parts[-1].id,
        seed=asked.turn % 2**31,
        seats=[HUMAN] * len(snakes),
        rules={
            "size": [board.width, board.height],
            "walls": parts[0].walls,
            "length": 1,
            "battlesnake_rules": {"hazard_damage": damage},
        },
    )
    for food in game.foods:
        game.remove(food)
    for snake, given in zip(game.snakes, snakes, strict=True):
        game.set_body(snake, cells(given.body[:2])[-1:])  # so that the head is a new one
        game.set_body(snake, cells(given.body))
        snake.health = min(max(given.health, 1), FULL_HEALTH)
    for cell in cells(board.food):
        game.place(table.food, cell)
    solid = next((key for key, tile in catalog.content("tile").items() if tile.solid), None)
    for cell, times in Counter(cells(board.hazards)).items():
        if damage and not (times * damage >= FULL_HEALTH and solid and game.place(solid, cell)):
            game.place(table.hazard, cell)
    return game


def _seated(asked: Request) -> list[_Snake]:
    """Give the nearest rivals seats. Any others are appended to the last one, as obstacles."""
    you, head = asked.you, asked.you.body[0]
    rivals = [snake for snake in asked.board.snakes if snake.body != you.body]
    rivals.sort(key=lambda rival: abs(rival.body[0].x - head.x) + abs(rival.body[0].y - head.y))
    if rest := rivals[MOST_SEATS - 2 :]:
        body = [point for rival in rest for point in rival.body]
        rivals[MOST_SEATS - 2 :] = [rest[0].model_copy(update={"body": body})]
    return [you, *rivals]
