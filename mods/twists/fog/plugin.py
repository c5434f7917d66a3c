from glowsnake import Canvas, Game, Mod, hookimpl

GLINT_MS = 900


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    if game.over:
        return
    canvas.darken(0.97)
    in_play = [snake for snake in game.snakes if snake.alive]
    for snake in [snake for snake in in_play if snake.human] or in_play:
        canvas.light(snake, mod.settings["radius"])
    for food in game.foods:  # a new food glints, so there is somewhere to head for
        if (age := game.now_ms - food.born_ms) < GLINT_MS:
            canvas.light(food.cell, 1.5 * (1 - age / GLINT_MS))
