"""A tile's `at_bump`."""

from typing import Annotated, Any

from glowsnake import AtHand, Effects, Game, Item, Mod, Registry, Snake, hookimpl

AtBump = Annotated[Effects, AtHand(gives=("source", "placed"))]


def check_tile(value: Any) -> dict[str, str]:
    if value.blocks:
        return {} if value["at_bump"] else {"bump_once": "it needs at_bump."}
    return dict.fromkeys(("at_bump", "bump_once"), "it needs blocks = true.")


@hookimpl
def register(registry: Registry) -> None:
    about = "With `blocks`: run on each move of a snake that it stops."
    registry.field("tile", "at_bump", AtBump, (), about, check=check_tile)
    about = "A snake that goes on pushing against this cell does not bump it again."
    registry.field("tile", "bump_once", bool, False, about)
    registry.only_with("tile", "at_bump")


@hookimpl
def tile_bumped(game: Game, mod: Mod, snake: Snake, tile: Item) -> None:
    store, effects = mod.store_for(snake), tile.content["at_bump"]
    is_still_pushing = store.pop("pushing", None) == (tile.cell, snake.moves - 1)
    if effects and not is_still_pushing:
        if tile.content.sound:
            game.show(sound=tile.content.sound)
        game.apply(effects, snake, tile)
    if is_still_pushing or (effects and tile.content["bump_once"]):
        store["pushing"] = (tile.cell, snake.moves)
