from typing import Annotated

from pydantic import Field

from glowsnake import Game, Item, Ref, Registry, Snake, Table, hookimpl


class Quicken(Table):
    food: Annotated[str, Ref("food")] = Field(description="The food that counts.")
    every: int = Field(ge=1, description="Meals for each step up.")
    by: float = Field(ge=0, le=100, description="Each adds this share of the starting speed.")
    times: int = Field(ge=0, le=1000, description="The most steps.")


def quicken(game: Game, snake: Snake, value: Quicken, source: Item | None) -> None:
    """Speeds a snake up in even steps, by how many of one food it has eaten."""
    steps, rest = divmod(snake.eaten.get(value.food, 0), value.every)
    if source and source.id == value.food and not rest:
        interval = game.rules.interval_ms / (1 + value.by * min(steps, value.times))
        game.adjust(snake, interval_ms=int(interval + 0.5) - snake.base_interval_ms)


@hookimpl
def register(registry: Registry) -> None:
    registry.effect(quicken, needs=["food"])
