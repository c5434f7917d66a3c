from glowsnake import Canvas, Cell, Direction, Game, Item, Mod, Passage, Snake, hookimpl


def is_in_line(snake: Snake, cell: Cell) -> bool:
    return snake.head[1] == cell[1] if snake.heading.dx else snake.head[0] == cell[0]


@hookimpl
def food_spawned(game: Game, mod: Mod, food: Item) -> None:
    """One free side stays open, and so does each that a head is coming straight at."""
    aimed = [snake.heading for snake in game.snakes if is_in_line(snake, food.cell)]
    free = [way for way in Direction if game.is_free(way.opposite.beyond(food.cell))]
    ways = [way for way in free if way not in aimed]
    mod.store_for(food)["plates"] = mod.random.sample(ways, min(max(len(ways) - 1, 0), 2))


@hookimpl(optionalhook=True)
def covers_changed(game: Game, mod: Mod, food: Item, covered: bool) -> None:
    mod.store_for(food).clear() if covered else food_spawned(game, mod, food)


@hookimpl
def food_passage(mod: Mod, food: Item, direction: Direction) -> Passage | None:
    return "kill" if direction in mod.store_for(food).get("plates", ()) else None


@hookimpl
def motion_may_move(game: Game, item: Item, cell: Cell) -> bool | None:
    """A plate never flies into a snake's face."""
    beside_heads = {way.beyond(snake.head) for snake in game.snakes for way in Direction}
    return False if cell in beside_heads else None


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    for food in (food for food in game.foods if not food.faint):
        for way in mod.store_for(food).get("plates", ()):
            icon, offset = "upright.svg" if way.dx else "level.svg", (-0.6 * way.dx, -0.6 * way.dy)
            canvas.mark(food, icon, color="#c9d6ff", size=1.3, offset=offset)
