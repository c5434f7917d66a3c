from glowsnake import Game, Mod, Snake, hookimpl


@hookimpl
def food_eaten(game: Game, mod: Mod, snake: Snake) -> None:
    store = mod.store_for(snake)  # saved with the game, unlike a global variable
    store["meals"] = store.get("meals", 0) + 1
    if store["meals"] % mod.settings["every"] == 0:
        game.apply({"score": 100, "show": "Bonus!"}, snake)
