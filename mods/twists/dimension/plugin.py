from glowsnake import Canvas, Cell, Game, Mod, Passage, Snake, hookimpl


@hookimpl
def food_eaten(game: Game, mod: Mod) -> None:
    """Swap the boards. A food from no spawner stays on both, since nothing would replace it."""
    for item in (*game.tiles, *(food for food in game.foods if food.spawner or food.part_of)):
        game.set_faint(item, not item.faint)
    for snake in game.snakes:  # the store has the cells of its segments on the other board
        mod.store[snake.seat] = set(snake.body[1:]) - mod.store.get(snake.seat, set())


@hookimpl
def snake_spawned(mod: Mod, snake: Snake) -> None:
    if not snake.deaths:  # it has joined, perhaps in a seat that another has left
        mod.store.pop(snake.seat, None)


@hookimpl
def step_ended(game: Game, mod: Mod) -> None:
    for snake in game.snakes:
        mod.store.get(snake.seat, set()).discard(snake.head)


@hookimpl
def segment_passage(mod: Mod, other: Snake, index: int, cell: Cell) -> Passage | None:
    return "pass" if index and cell in mod.store.get(other.seat, ()) else None


@hookimpl
def draw(game: Game, mod: Mod, canvas: Canvas) -> None:
    for snake in game.snakes:
        for index, cell in enumerate(snake.body):
            if segment_passage(mod, snake, index, cell):
                canvas.segment(snake, index, opacity=0.4, color="#c77dff")
