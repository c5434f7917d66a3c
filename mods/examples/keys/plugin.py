from typing import Annotated

from glowsnake import Game, Item, Mod, Passage, Ref, Registry, Snake, Status, hookimpl


def keys_door_opened(game: Game, snake: Snake, door: Item) -> None:
    """A snake has opened all the doors of one colour. Other mods can hear this hook."""


@hookimpl
def register(registry: Registry) -> None:
    registry.hook(keys_door_opened)
    key = Annotated[str | None, Ref("status")]
    registry.field("tile", "opened_by", key, None, "The status that opens this door.")
    registry.field("ruleset", "restock_vaults", bool, False, "A new round once the gems are gone.")


def opens_a_door(game: Game, key: str) -> bool:
    return any(tile.content["opened_by"] == key for tile in game.tiles)


@hookimpl
def tile_passage(snake: Snake, tile: Item) -> Passage | None:
    return "pass" if tile.content["opened_by"] in snake.statuses else None


@hookimpl
def tile_entered(game: Game, snake: Snake, tile: Item) -> None:
    key = tile.content["opened_by"]
    if key and tile in game.items_at(tile.cell):
        for door in game.find(tile.id):
            game.remove(door)
            game.show(cell=door.cell, color=door.content.color)
        game.take(snake, key)
        game.emit(keys_door_opened, snake=snake, door=tile)


@hookimpl
def food_eaten(game: Game, mod: Mod, food: Item) -> None:
    if opens_a_door(game, food.id):  # a key has the same name as its status
        mod.store[food.id] = food.cell
    elif food.id == f"{mod.id}:gem" and game.rules["restock_vaults"] and not game.find("gem"):
        game.start_round()


@hookimpl
def status_ended(game: Game, mod: Mod, status: Status) -> None:
    """A key that is lost with a life goes back to where it was found."""
    home = mod.store.pop(status.id, None)
    if home and opens_a_door(game, status.id):
        game.place(status.id, home if game.is_free(home) else None)


@hookimpl
def game_started(game: Game) -> None:
    if game.rules["restock_vaults"]:
        game.show("A key opens the vault of its colour")
