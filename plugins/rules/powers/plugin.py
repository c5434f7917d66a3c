"""Keys that answer the engine's questions, so that a mod needs no Python for them."""

from typing import Annotated, Any

from glowsnake import (
    AtHand,
    Direction,
    Effects,
    Formula,
    Game,
    Item,
    Passage,
    Registry,
    Snake,
    hookimpl,
)


def check_tile(value: Any) -> dict[str, str]:
    return {} if value.stands else {"pass_if": "it needs solid = true or blocks = true."}


def check_status(value: Any) -> dict[str, str]:
    return {} if value["rescues"] else {"at_rescue": "it needs rescues = true."}


def distance(game: Game, snake: Snake, name: str) -> int:
    """Moves from the head to the nearest such item, with no regard for walls."""
    (x, y), cells = snake.head, [item.cell for item in game.find(name)]
    game.spend(len(cells))
    return min((abs(x - a) + abs(y - b) for a, b in cells), default=sum(game.size))


@hookimpl
def register(registry: Registry) -> None:
    about = "A snake for which this holds crosses it, though it is solid or blocks."
    registry.field("tile", "pass_if", Formula | None, None, about, check=check_tile)
    about = "A snake for which this does not hold passes over it."
    registry.field("food", "eat_if", Formula | None, None, about)
    about = "The snake's head passes through every snake, itself too."
    registry.field("status", "through_snakes", bool, False, about)
    about = "Each turn goes the other way."
    registry.field("status", "swaps_turns", bool, False, about)
    about = "It saves the snake from one death, and then ends."
    registry.field("status", "rescues", bool, False, about)
    about = "Run when it has saved the snake."
    at_rescue = Annotated[Effects, AtHand()]
    registry.field("status", "at_rescue", at_rescue, (), about, check=check_status)
    registry.lookup(distance, "item")
    registry.only_with("tile", "pass_if", tile_passage)
    registry.only_with("food", "eat_if", may_eat)
    registry.only_with("status", "through_snakes", segment_passage)
    registry.only_with("status", "swaps_turns", snake_turns)
    registry.only_with("status", "rescues", prevent_death, death_prevented)


def _status_with(snake: Snake, key: str) -> Any:
    return next((has.status for has in snake.statuses.values() if has.status[key]), None)


@hookimpl
def tile_passage(game: Game, snake: Snake, tile: Item) -> Passage | None:
    condition = tile.content["pass_if"]
    return "pass" if condition is not None and game.calculate(condition, snake, tile) else None


@hookimpl
def may_eat(game: Game, snake: Snake, food: Item) -> bool | None:
    condition = food.content["eat_if"]
    return None if condition is None or game.calculate(condition, snake, food) else False


@hookimpl
def segment_passage(snake: Snake) -> Passage | None:
    return "pass" if _status_with(snake, "through_snakes") else None


@hookimpl
def snake_turns(snake: Snake, direction: Direction) -> Direction | None:
    is_a_turn = direction not in (snake.heading, snake.heading.opposite) and not snake.follows
    return direction.opposite if is_a_turn and _status_with(snake, "swaps_turns") else None


@hookimpl(trylast=True)
def prevent_death(snake: Snake) -> bool | None:
    """Last, so that a charm is not used up while another mod would save the snake for nothing."""
    return True if _status_with(snake, "rescues") else None


@hookimpl
def death_prevented(game: Game, snake: Snake) -> None:
    if status := _status_with(snake, "rescues"):
        game.take(snake, status.id)
        game.apply(status["at_rescue"], snake)
