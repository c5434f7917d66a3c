from typing import Annotated

from glowsnake import Canvas, Game, Item, Ref, Registry, Snake, hookimpl

QUICKER_MS = 7
"""Each level takes this much off the time between moves."""


def number(game: Game) -> int:
    """This level's number in the campaign, or 0 outside it."""
    return int(game.level["number"]) if game.level else 0


def is_gem(game: Game, food: Item) -> bool:
    """The short name finds the gem of `keys`, since this mod requires that one."""
    return food.content is game.catalog.get("food", "gem")


@hookimpl
def register(registry: Registry) -> None:
    following = Annotated[str | None, Ref("level", optional=True)]
    registry.field("level", "number", int, 0, "Its place in the campaign, which sets the pace.")
    registry.field("level", "next", following, None, "The level that follows it.")


@hookimpl
def round_started(game: Game) -> None:
    if game.level and number(game):
        game.show(f"{game.level.name}: {game.level.description}")
        for snake in game.snakes:
            snake_spawned(game, snake)


@hookimpl
def snake_spawned(game: Game, snake: Snake) -> None:
    if number(game):
        game.apply({"interval_ms": -QUICKER_MS * (number(game) - 1)}, snake)


@hookimpl
def keys_door_opened(game: Game, snake: Snake) -> None:
    if number(game):
        game.apply({"score": 25}, snake)


@hookimpl
def food_eaten(game: Game, snake: Snake, food: Item) -> None:
    if game.level and number(game) and is_gem(game, food) and not game.find("gem"):
        game.apply({"score": 50 * number(game)}, snake)
        if game.level["next"]:
            game.start_round(game.level["next"])
        else:
            game.end([snake], "campaign_complete")


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    if number(game):
        canvas.hud(f"Level {number(game)}", "flag")
        canvas.hud(f"{len(game.find('gem'))} left", "gem", color="#7dffe8")
