from typing import Annotated

from pydantic import Field

from glowsnake import Canvas, Game, Mod, Registry, hookimpl

from .rider import rider


@hookimpl
def register(registry: Registry) -> None:
    registry.ai(rider)
    rounds = Annotated[int, Field(ge=0, le=99)]
    registry.field("ruleset", "rounds_to_win", rounds, 0, "Play in rounds. 0: one round.")


@hookimpl
def step_ended(game: Game, mod: Mod) -> None:
    riders = [snake for snake in game.snakes if snake.alive]
    if not game.rules["rounds_to_win"] or len(game.snakes) == 1 or len(riders) > 1:
        return
    for winner in riders:
        store = mod.store_for(winner)
        store["wins"] = store.get("wins", 0) + 1
        game.apply({"score": 1}, winner)
        if store["wins"] == game.rules["rounds_to_win"]:
            game.end([winner], "last_round_won")
    game.show(f"Round to {riders[0].name}" if riders else "A draw")
    game.start_round()


@hookimpl
def draw(game: Game, canvas: Canvas) -> None:
    if goal := game.rules["rounds_to_win"]:
        canvas.hud(f"First to {goal}", "flag")
