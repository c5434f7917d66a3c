"""The way from a crate to its target."""

from glowsnake import Cell, Direction, Game, Item, Snake

SHOVE = -6.0
"""To an AI, the worth of running into a crate from the wrong side."""


def is_open(game: Game, cell: Cell | None) -> bool:
    return cell is not None and not any(
        item.stands and not item.faint for item in game.items_at(cell)
    )


def useful_pushes(game: Game, crate: Item, target: Item) -> dict[Cell, Direction]:
    """The pushes that bring it nearer, by the cell that each is made from. None if it is stuck."""
    dx, dy = target.cell[0] - crate.cell[0], target.cell[1] - crate.cell[1]
    pushes = {}
    for way in (way for way in Direction if way.dx * dx + way.dy * dy > 0):
        if (behind := game.next_cell(crate.cell, way.opposite)) is None:
            return {}
        if is_open(game, behind) and is_open(game, game.next_cell(crate.cell, way)):
            pushes[behind] = way
    return pushes


def advise(
    game: Game, snake: Snake, worths: dict[Cell, float], crate: Item, target: Item, worth: float
) -> None:
    useful = useful_pushes(game, crate, target)
    free = [cell for cell, way in useful.items() if game.fits(crate.id, way.beyond(crate.cell))]
    if snake.head in free and useful[snake.head] is not snake.heading.opposite:
        worths[crate.cell] = worth * 4
        return
    worths[crate.cell] = SHOVE
    for way in useful.values():  # a body laid there would block the push
        if ahead := game.next_cell(crate.cell, way):
            worths.setdefault(ahead, SHOVE)
    # If a body blocks the push, send the snake elsewhere until its body has moved off.
    (x, y), (width, height) = crate.cell, game.size
    for cell in free or [((x + width // 2) % width, (y + height // 2) % height)]:
        if cell != snake.head:
            worths.setdefault(cell, worth)
