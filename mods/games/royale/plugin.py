from pydantic import Field

from glowsnake import Cell, Game, Registry, Seconds, Table, hookimpl

WARNING_S = 2.5
LAST_SIDE = 4


class Storm(Table):
    first_s: Seconds = Field(description="Until the first warning.")
    every_s: float = Field(ge=WARNING_S, le=3600, description="Between two rings.")


def cover(game: Game, depth: int, tile: str) -> None:
    """Put a floor on the ring of cells so far in from the edge, in place of all that is there."""
    right, bottom = game.size[0] - 1 - depth, game.size[1] - 1 - depth
    ring: list[Cell] = [(x, y) for x in range(depth, right + 1) for y in (depth, bottom)]
    ring += [(x, y) for y in range(depth + 1, bottom) for x in (depth, right)]
    for cell in ring:
        for item in game.items_at(cell):
            game.remove(item)
        game.place(tile, cell)


def warn(game: Game, value: int) -> None:
    """Marks the ring that the storm takes next."""
    if min(game.size) - 2 * value > LAST_SIDE:
        cover(game, value, "warning")
        game.after(WARNING_S * 1000, {"close_in": value})
        game.after(game.rules["storm"].every_s * 1000, {"warn": value + 1})


def close_in(game: Game, value: int) -> None:
    """The storm takes a ring."""
    cover(game, value, "storm")
    game.show(sound="hurt")


@hookimpl
def register(registry: Registry) -> None:
    registry.effect(warn)
    registry.effect(close_in)
    registry.field("ruleset", "storm", Storm | None, None, "The board closes in.")
    registry.field("ruleset", "last_snake_wins", bool, False, "The game ends with one snake left.")


@hookimpl
def round_started(game: Game) -> None:
    if game.rules["storm"]:
        game.show("Keep eating, and keep out of the storm")
        game.after(game.rules["storm"].first_s * 1000, {"warn": 0})


@hookimpl
def step_ended(game: Game) -> None:
    left = [snake for snake in game.snakes if snake.alive]
    if game.rules["last_snake_wins"] and len(game.snakes) > 1 and len(left) == 1:
        game.end(left, "last_snake_standing")
