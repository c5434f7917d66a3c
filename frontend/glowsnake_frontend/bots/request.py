"""A game of any ruleset, told in the words of Battlesnake's API."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from glowsnake import DEADLY, Cell, Direction, Game, Snake, View
from glowsnake.internal import shipped_key

USUAL_TIMEOUT_MS = 500
FULL_HEALTH = 100
_MOST_OWED = 100
_SQUAD_SETTINGS = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")
"""No ruleset has squads, but the API always sends these, and some bots require them."""
_WRAPPED_NAMES = {"standard": "wrapped", "constrictor": "wrapped_constrictor"}
Json = dict[str, Any]


class LastAnswer(NamedTuple):
    """What the other bots are told about a bot's last answer."""

    latency_ms: int = 0
    shout: str = ""


def api_rules(rules: Any) -> Any:
    """A ruleset's table of what the API calls its settings, if it has one."""
    return shipped_key(rules, "battlesnake:battlesnake_rules")


def timeout_ms(game: Game) -> int:
    """How long a bot may take over an answer in this game."""
    return shipped_key(game.rules, "battlesnake:bot_timeout_ms") or USUAL_TIMEOUT_MS


def request(game: Game, game_id: str, snake: Snake, said: Mapping[int, LastAnswer]) -> Json:
    """The body of `/start`, `/move` and `/end`."""
    (width, height), view, table = game.size, game.view(snake), api_rules(game.rules)
    colors = game.rules.colors or getattr(game.catalog.get("theme"), "seats", ("#888888",))

    def points(cells: Iterable[Cell]) -> list[Json]:
        return [{"x": x, "y": height - 1 - y} for x, y in cells]

    def described(each: Snake) -> Json:
        # Pending growth is sent as a doubled tail. Bots also assume that every snake has a neck.
        owed = max(min(each.growth, _MOST_OWED), 2 - each.length)
        body, (latency, shout) = (
            points(each.body + [each.tail] * owed),
            said.get(each.seat, LastAnswer()),
        )
        color = colors[each.seat % len(colors)]
        return {
            "id": f"snake-{each.seat + 1}",
            "name": each.name,
            "health": FULL_HEALTH if each.health is None else each.health,
            "body": body,
            "head": body[0],
            "length": len(body),
            "latency": str(latency),
            "shout": shout,
            "squad": "",
            "customizations": {"color": color, "head": "default", "tail": "default"},
        }

    damage = table.hazard_damage if table else FULL_HEALTH
    return {
        "game": {
            "id": game_id,
            "ruleset": {
                "name": _ruleset_name(game),
                "version": "glowsnake",
                "settings": {
                    "foodSpawnChance": table.food_chance if table else 0,
                    "minimumFood": table.least_food if table else 1,
                    "hazardDamagePerTurn": damage,
                    "royale": {"shrinkEveryNTurns": table.shrink_every if table else 0},
                    "squad": dict.fromkeys(_SQUAD_SETTINGS, False),
                },
            },
            "map": "royale" if table and table.shrink_every else "standard",
            "timeout": timeout_ms(game),
            "source": "custom",
        },
        "turn": game.moves,
        "board": {
            "width": width,
            "height": height,
            "food": points(cell for cell, worth in view.foods.items() if worth > 0),
            "hazards": points(_hazards(game, view, damage)),
            "snakes": [described(each) for each in game.snakes if each.alive],
        },
        "you": described(snake),
    }


def _ruleset_name(game: Game) -> str:
    table = api_rules(game.rules)
    name: str = table.name if table else "standard"
    wraps = game.next_cell((0, 0), Direction.LEFT) == (game.size[0] - 1, 0)
    return _WRAPPED_NAMES.get(name, name) if wraps else name


def _hazards(game: Game, view: View, damage: int) -> list[Cell]:
    """A cell is listed once for each time that it does the damage.

    The API has no walls, so each is sent as enough hazards to take all health.
    """
    table, fatal = api_rules(game.rules), math.ceil(FULL_HEALTH / (damage or FULL_HEALTH))
    harms = sorted(view.hazards.items())
    depths = {cell: fatal if worth <= DEADLY / 2 else 1 for cell, worth in harms}
    if table:
        depths |= {cell: depth for cell, depth in table.depths.items() if cell in depths}
    depths |= {tile.cell: fatal for tile in game.tiles if tile.stands}
    return [cell for cell, depth in depths.items() for _ in range(depth)]
