"""The effect `darken`."""

from typing import Any

from pydantic import Field

from glowsnake import Canvas, Game, Mod, Seconds, Table

FADE_MS = 400


class Darken(Table):
    amount: float = Field(default=0.95, ge=0, le=1, description="1 hides all, and 0 lifts it.")
    radius: float = Field(default=4, ge=0, le=1024, description="Of the light round each player.")
    seconds: Seconds = Field(default=0, description="Default: until the round is over.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if value is True:
            return {}
        return value if isinstance(value, dict | Darken) else {"amount": value}


def darken(game: Game, mod: Mod, value: Darken) -> None:
    """Hides the board, but for a light round each player: `true`, an amount, or a table. When a
    timed darkness is over, the lasting one is back."""
    if value.seconds:
        until_ms = game.now_ms + round(value.seconds * 1000)
        mod.store["timed dark"] = (value.amount, value.radius, until_ms)
    else:
        mod.store.pop("timed dark", None)
        mod.store["dark"] = (value.amount, value.radius)


def lift(mod: Mod) -> None:
    mod.store.pop("dark", None)
    mod.store.pop("timed dark", None)


def draw_darkness(game: Game, mod: Mod, canvas: Canvas) -> None:
    store = mod.store
    amount, radius = store.get("dark", (0, 0))
    if (timed := store.get("timed dark")) and timed[2] > game.now_ms:
        share = min((timed[2] - game.now_ms) / FADE_MS, 1)
        radius = radius + (timed[1] - radius) * share if amount else timed[1]
        amount += (timed[0] - amount) * share
    if not amount or game.over:
        return
    canvas.darken(amount)
    in_play = [snake for snake in game.snakes if snake.alive]
    for snake in [snake for snake in in_play if snake.human] or in_play:
        canvas.light(snake, radius)
    for item in (*game.foods, *game.tiles):
        if item.content["light"]:
            canvas.light(item.cell, item.content["light"])
