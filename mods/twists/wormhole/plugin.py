from glowsnake import Canvas, Game, Item, Mod, Snake, hookimpl

COLORS = ("#b06bff", "#3de0ff", "#ff6bd6", "#8dff5a", "#ffa53d")


@hookimpl
def food_spawned(game: Game, mod: Mod, food: Item) -> None:
    if not food.part_of and (other := game.place(food.id, owner=food.owner, part_of=food)):
        taken = [mod.store_for(each).get("color") for each in game.foods]
        color = min(COLORS, key=taken.count)
        mod.store_for(food).update(other=other, color=color)
        mod.store_for(other).update(other=food, color=color)


@hookimpl
def food_eaten(game: Game, mod: Mod, snake: Snake, food: Item) -> None:
    if other := mod.store_for(food).get("other"):
        game.remove(other)
        game.move(snake, other.cell)
        game.show(cell=other.cell, color=mod.store_for(food)["color"])


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    for food in game.foods:
        if color := mod.store_for(food).get("color"):
            canvas.mark(food, "ring.svg", color=color, size=2, opacity=0.2 if food.faint else 1)
