"""What rests on what, and how the rest falls, a cell at a time."""

from glowsnake import Cell, Direction, Game, Item, Mod, Snake

FALL_MS = 70


def is_a(item: Item, name: str) -> bool:
    return item.id.partition(":")[2] == name


def down(game: Game) -> Direction:
    return Direction.UP if game.counter("flips") % 2 else Direction.DOWN


def is_inside(game: Game, cell: Cell) -> bool:
    return 0 <= cell[0] < game.size[0] and 0 <= cell[1] < game.size[1]


def obstacle(game: Game, cell: Cell) -> Item | None:
    """The food or the solid tile on a cell."""
    items = game.items_at(cell) if is_inside(game, cell) else []
    return next((each for each in items if getattr(each.content, "stands", True)), None)


def beneath(game: Game, cells: list[Cell]) -> list[Item]:
    way = down(game)
    return [item for cell in cells if (item := obstacle(game, way.beyond(cell)))]


def loose(game: Game) -> tuple[list[Snake], list[Item]]:
    """The snakes and the crates that nothing holds up. Two cannot hold each other."""
    way = down(game)
    cells: dict[Snake | Item, list[Cell]] = {crate: [crate.cell] for crate in game.find("crate")}
    cells |= {snake: snake.body for snake in game.snakes if snake.alive}
    moving = {cell: thing for thing, own in cells.items() for cell in own}

    def is_held(thing: Snake | Item) -> bool:
        for cell in map(way.beyond, cells[thing]):
            if cell in moving:
                bears = moving[cell] not in falling
            elif ground := obstacle(game, cell):
                bears = isinstance(thing, Item) or not is_a(ground, "thorns")
            else:
                continue
            if bears:
                return True
        return False

    falling = list(cells)
    while held := [thing for thing in falling if is_held(thing)]:
        falling = [thing for thing in falling if thing not in held]
    snakes = [each for each in falling if isinstance(each, Snake)]
    return snakes, [each for each in falling if isinstance(each, Item)]


def drop(game: Game, mod: Mod, snakes: list[Snake], crates: list[Item]) -> None:
    way = down(game)
    for snake in snakes:
        cells = [way.beyond(cell) for cell in snake.body]
        if not all(is_inside(game, cell) for cell in cells):
            game.kill(snake, "a long fall")
        elif any(is_a(item, "thorns") for item in beneath(game, snake.body)):
            game.kill(snake, "thorns")
        else:
            game.set_body(snake, cells)
    for crate in sorted(crates, key=lambda crate: -crate.cell[1] * way.dy):
        if is_inside(game, cell := way.beyond(crate.cell)):
            slide(game, mod, crate, cell, FALL_MS)
        else:
            game.remove(crate)


def slide(game: Game, mod: Mod, crate: Item, cell: Cell, ms: int) -> None:
    """Move a crate, and note its way for `draw`."""
    start = crate.cell
    if game.move(crate, cell):
        mod.store_for(crate)["glide"] = (start, game.now_ms, game.now_ms + ms)
