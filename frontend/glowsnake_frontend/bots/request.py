"""A game of any ruleset, told in the words of Battlesnake's API."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from glowsnake import DEADLY, Cell, Direction, Game, Snake
from glowsnake.internal import shipped_key

TIMEOUT_MS = 500
FULL_HEALTH = 100
_MOST_OWED = 100
Json = dict[str, Any]


class LastAnswer(NamedTuple):
    """What the other bots are told about a bot's last answer."""

    latency_ms: int = 0
    shout: str = ""


def api_rules(rules: Any) -> Any:
    """A ruleset's table of what the API calls its settings, if it has one."""
    return shipped_key(rules, "battlesnake:battlesnake_rules")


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

    # The API has no walls, so each is sent as a hazard that takes all health. A hazard that is
    # listed several times does its damage that many times.
    damage = table.hazard_damage if table else FULL_HEALTH
    deadly = [tile.cell for tile in game.tiles if getattr(tile.content, "stands", False)]
    deadly += [cell for cell, worth in view.hazards.items() if worth <= DEADLY / 2]
    hazards = sorted(view.hazards.keys() - deadly) + deadly * -(-FULL_HEALTH // (damage or 100))
    wraps = game.next_cell((0, 0), Direction.LEFT) == (width - 1, 0)
    name = table.name if table else "standard"
    return {
        "game": {
            "id": game_id,
            "ruleset": {
                "name": "wrapped" if wraps and name == "standard" else name,
                "version": "glowsnake",
                "settings": {
                    "foodSpawnChance": table.food_chance if table else 0,
                    "minimumFood": table.least_food if table else 1,
                    "hazardDamagePerTurn": damage,
                    "royale": {"shrinkEveryNTurns": table.shrink_every if table else 0},
                },
            },
            "map": "royale" if table and table.shrink_every else "standard",
            "timeout": TIMEOUT_MS,
            "source": "custom",
        },
        "turn": game.moves,
        "board": {
            "width": width,
            "height": height,
            "food": points(cell for cell, worth in view.foods.items() if worth > 0),
            "hazards": points(hazards),
            "snakes": [described(each) for each in game.snakes if each.alive],
        },
        "you": described(snake),
    }
