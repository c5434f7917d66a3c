"""Where snakes start, where food appears, and how the hazard closes in."""

from glowsnake import Cell, Direction, Game, Mod

from .rules import rules_of

SMALLEST_SIDE = 7
"""On a smaller board the starting places would touch."""


def has_fixed_starts(game: Game) -> bool:
    return not game.level and min(game.size) >= SMALLEST_SIDE


def centre_of(game: Game) -> Cell:
    return (game.size[0] - 1) // 2, (game.size[1] - 1) // 2


def seat(game: Game, mod: Mod) -> None:
    """Stack each snake on a corner or the middle of a side. One kind is used up first."""
    (x, y), right, bottom = centre_of(game), game.size[0] - 2, game.size[1] - 2
    corners = [(1, 1), (right, 1), (1, bottom), (right, bottom)]
    middles = [(x, 1), (1, y), (right, y), (x, bottom)]
    kinds = mod.random.sample([corners, middles], 2)
    starts = [cell for kind in kinds for cell in mod.random.sample(kind, 4)]
    clear = [cell for cell in starts if not game.items_at(cell)]
    for snake, cell in zip(game.snakes, clear, strict=False):
        inward = max(Direction, key=lambda way: way.dx * (x - cell[0]) + way.dy * (y - cell[1]))
        game.set_body(snake, [cell] * game.rules.length, inward)
        snake.growth = 0


def deal(game: Game, mod: Mod) -> None:
    """A food diagonal to each snake, on the side away from the centre, and one in the centre."""
    food, centre, (width, height) = rules_of(game).food, centre_of(game), game.size
    crowded = len(game.snakes) > 4 and width * height < 11 * 11
    heads = [] if crowded else [snake.head for snake in game.snakes]
    for x, y in heads:
        cells = [
            (x + dx, y + dy)
            for dx in (-1, 1)
            for dy in (-1, 1)
            if (dx * (x - centre[0]) > 0 or dy * (y - centre[1]) > 0)
            and not (x + dx in (0, width - 1) and y + dy in (0, height - 1))
            and game.fits(food, (x + dx, y + dy))
        ]
        if cells:
            game.place(food, mod.random.choice(cells))
    game.place(food, centre)


def add_food(game: Game, mod: Mod) -> None:
    """Food may lie on the hazard, but never appears next to a head."""
    rules, (width, height) = rules_of(game), game.size
    wanted = rules.least_food - len(game.foods)
    if wanted <= 0:
        wanted = int(mod.random.randrange(100) < rules.food_chance)
    if not wanted:
        return
    heads = [snake.head for snake in game.snakes if snake.alive]
    taken = {(x + dx, y + dy) for x, y in heads for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    # Guessing is quick while there is room. Listing every cell is for a board that is nearly full.
    for _ in range(20 * wanted):
        cell = mod.random.randrange(width), mod.random.randrange(height)
        if cell not in taken and game.place(rules.food, cell):
            wanted -= 1
            if not wanted:
                return
    cells = [(x, y) for y in range(height) for x in range(width) if (x, y) not in taken]
    cells = [cell for cell in cells if game.fits(rules.food, cell)]
    for cell in mod.random.sample(cells, min(wanted, len(cells))):
        game.place(rules.food, cell)


def close_in(game: Game, mod: Mod) -> None:
    """The hazard takes the outermost clear row or column of a random side, but not the last."""
    left, top, right, bottom = mod.store.get("clear", (0, 0, game.size[0] - 1, game.size[1] - 1))
    columns, rows = range(left, right + 1), range(top, bottom + 1)
    side = mod.random.choice(list(Direction))
    if len(columns if side.dx else rows) == 1:
        return
    if side.dx:
        columns = range(left, left + 1) if side.dx < 0 else range(right, right + 1)
    else:
        rows = range(top, top + 1) if side.dy < 0 else range(bottom, bottom + 1)
    left, right = left + (side.dx < 0), right - (side.dx > 0)
    top, bottom = top + (side.dy < 0), bottom - (side.dy > 0)
    mod.store["clear"] = (left, top, right, bottom)
    for x in columns:
        for y in rows:
            game.place(rules_of(game).hazard, (x, y))
