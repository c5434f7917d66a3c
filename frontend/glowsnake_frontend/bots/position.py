"""Builds a game of ours in the position that a Battlesnake request describes."""

import heapq
from collections import Counter
from collections.abc import Iterable
from typing import Any

from glowsnake import Catalog, Cell, Game, GlowsnakeError
from glowsnake_frontend.bots.incoming import Request, Snake
from glowsnake_frontend.bots.request import FULL_HEALTH, api_rules
from glowsnake_frontend.game_setup.seats import HUMAN, MOST_SEATS

MOST_ITEMS = 32 * 32
"""How many of the nearest foods, and of the nearest hazards, are placed. More take too long."""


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
    board, rulesets = asked.board, api_rulesets(catalog)
    # A name such as wrapped_constrictor has the edges of its first part and the rest of its last.
    parts = [rulesets[part] for part in asked.game.ruleset.name.split("_") if part in rulesets]
    parts = parts or [next(iter(rulesets.values()))]
    table, snakes = api_rules(parts[-1]), _seated(asked)
    damage = asked.damage(table.hazard_damage)
    depths = Counter(asked.hazards() if damage else ())
    hazards = _nearest(asked, depths)
    stacks = [[*cell, min(depths[cell], FULL_HEALTH)] for cell in hazards if depths[cell] > 1]
    game = catalog.new_game(
        parts[-1].id,
        seed=asked.turn % 2**31,
        seats=[HUMAN] * len(snakes),
        rules={
            "size": [board.width, board.height],
            "walls": parts[0].walls,
            "length": 1,
            "battlesnake_rules": {"hazard_damage": damage, "hazard_stacks": stacks},
        },
    )
    for food in game.foods:
        game.remove(food)
    for snake, given in zip(game.snakes, snakes, strict=True):
        body = board.cells(given.body)
        game.set_body(snake, body[:2][-1:])  # so that the head is a new one
        game.set_body(snake, body)
        snake.health = min(max(given.health, 1), FULL_HEALTH)
    for cell in _nearest(asked, board.cells(board.food)):
        game.place(table.food, cell)
    solid = next((key for key, tile in catalog.content("tile").items() if tile.solid), None)
    for cell in hazards:
        is_wall = depths[cell] * damage >= FULL_HEALTH
        if not (is_wall and solid and game.place(solid, cell)):
            game.place(table.hazard, cell)
    return game


def _nearest(asked: Request, cells: Iterable[Cell]) -> list[Cell]:
    ((x, y),) = asked.board.cells(asked.you.body[:1])
    return heapq.nsmallest(MOST_ITEMS, cells, key=lambda at: abs(at[0] - x) + abs(at[1] - y))


def _seated(asked: Request) -> list[Snake]:
    """Give the nearest rivals seats. Any others are appended to the last one, as obstacles."""
    you, head = asked.you, asked.you.body[0]
    rivals = [snake for snake in asked.board.snakes if snake.body != you.body]
    rivals.sort(key=lambda rival: sum(abs(rival.body[0][axis] - head[axis]) for axis in ("x", "y")))
    if rest := rivals[MOST_SEATS - 2 :]:
        body = [point for rival in rest for point in rival.body]
        rivals[MOST_SEATS - 2 :] = [rest[0].model_copy(update={"body": body})]
    return [you, *rivals]
