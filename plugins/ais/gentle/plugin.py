from typing import Annotated

from pydantic import Field

from glowsnake import Cell, Direction, Game, Option, Registry, Snake, View, hookimpl

SIGHT = 2
ELBOW_ROOM = 3
_Seats = Annotated[tuple[str, ...], Field(max_length=8, strict=False)]


def distance(cell: Cell, others: list[Cell], most: int) -> int:
    return min([most, *(abs(cell[0] - x) + abs(cell[1] - y) for x, y in others)])


def gentle(game: Game, snake: Snake, view: View) -> Direction | None:
    """Wanders, takes only the food that it comes across, and keeps out of your way."""
    foods = [cell for cell, worth in view.foods.items() if worth > 0]
    heads = [rival.head for rival in game.snakes if rival is not snake and rival.body]
    restless = snake.moves % 11 == 0

    def cost(option: Option) -> tuple[bool, int, int, bool]:
        room, straight = distance(option.cell, heads, ELBOW_ROOM), option.direction is snake.heading
        return option.blocked, -room, distance(option.cell, foods, SIGHT), straight == restless

    best = min((option for option in view.options() if not option.deadly), key=cost, default=None)
    return best.direction if best else None


@hookimpl
def register(registry: Registry) -> None:
    registry.ai(gentle)
    about = "Easier rivals in the same seats, until the player has a first score."
    registry.field("ruleset", "first_seats", _Seats, (), about)
