from glowsnake import Canvas, Game, Item, Mod, Snake, hookimpl

COLOR = "#ffb030"


def time_left(game: Game, mod: Mod, snake: Snake) -> float:
    """The share of the combo's time that is left: 1 just after a meal, and 0 once it is lost."""
    store = mod.store_for(snake)
    if "fed_ms" not in store:
        return 0
    used: float = (game.now_ms - store["fed_ms"]) / (mod.settings["window_s"] * 1000)
    return max(1 - used, 0)


@hookimpl
def food_eaten(game: Game, mod: Mod, snake: Snake, food: Item, points: int) -> None:
    store = mod.store_for(snake)
    if points > 0:
        streak = store["times"] if time_left(game, mod, snake) else 0
        times = min(streak + 1, mod.settings["most"])
        store.update(times=times, fed_ms=game.now_ms)
        if times > 1:
            game.apply({"score": points * (times - 1)}, snake)
            game.show(f"Combo ×{times}", food.cell, color=COLOR)
    elif points < 0:
        store.clear()


@hookimpl
def snake_died(mod: Mod, snake: Snake) -> None:
    mod.store_for(snake).clear()


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    for snake in game.snakes:
        left = time_left(game, mod, snake)
        times = mod.store_for(snake)["times"] if left else 1
        canvas.hud(f"×{times}", "flame", snake=snake, color=COLOR, fraction=left)
