from typing import Annotated

from pydantic import Field

from glowsnake import Cell, Direction, Game, Item, Mod, Registry, Snake, hookimpl, hookspec

DIAGONALS = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
_Margin = Annotated[int, Field(ge=0, le=8)]


@hookspec(firstresult=True)
def motion_may_move(item: Item, cell: Cell) -> bool | None:
    """May `drift` or `pull` move an item to this free cell?"""


def may_shift(game: Game, item: Item, dx: int, dy: int) -> bool:
    cell = (item.cell[0] + dx, item.cell[1] + dy)
    return (
        game.is_free(cell)
        and all(snake.head != item.cell for snake in game.snakes)  # it is about to be eaten
        and has_margin(game, cell)
        and game.emit(motion_may_move, item=item, cell=cell) is not False
    )


def shift(game: Game, item: Item, dx: int, dy: int) -> bool:
    return may_shift(game, item, dx, dy) and game.move(item, (item.cell[0] + dx, item.cell[1] + dy))


def drift(game: Game, mod: Mod, source: Item | None) -> None:
    """Moves the food or tile one cell along its diagonal. It bounces off what is in its way."""
    if source:
        store = mod.store_for(source)
        dx, dy = store.get("drift") or mod.random.choice(DIAGONALS)
        for turn_x, turn_y in DIAGONALS:
            if shift(game, source, dx * turn_x, dy * turn_y):
                store["drift"] = (dx * turn_x, dy * turn_y)
                return


@hookimpl(optionalhook=True)
def marks_heading(game: Game, mod: Mod, item: Item) -> tuple[int, int] | None:
    """Where `drift` would take it as the board is now. Chance decides its first move."""
    dx, dy = mod.store_for(item).get("drift", (0, 0))
    steps = [(dx * turn_x, dy * turn_y) for turn_x, turn_y in DIAGONALS] if dx else []
    return next((step for step in steps if may_shift(game, item, *step)), None)


def pull(game: Game, snake: Snake, source: Item | None) -> None:
    """Moves the food or tile one cell toward the cell ahead of the snake, unless it would harm."""
    if source and game.worth(source, snake.follows or snake) >= 0:
        x, y = snake.heading.beyond(snake.head)
        dx, dy = (min(max(gap, -1), 1) for gap in (x - source.cell[0], y - source.cell[1]))
        for step in ((dx, dy), (dx, 0), (0, dy)):
            if shift(game, source, *step):
                return


def safe_ways(game: Game, snake: Snake) -> list[Direction]:
    return [o.direction for o in game.view(snake).options() if not (o.deadly or o.blocked)]


def turn(game: Game, snake: Snake, value: Direction) -> None:
    """Decides the snake's next move, unless that would kill it or turn it back."""
    if not snake.follows and value in safe_ways(game, snake):
        game.steer(snake, value)


def stumble(game: Game, mod: Mod, snake: Snake) -> None:
    """Makes the snake's next move a random one, though never one that would kill it."""
    if not snake.follows and (ways := safe_ways(game, snake)):
        game.steer(snake, mod.random.choice(ways))


def bounce() -> None:
    """The edge turns a snake aside."""


def turn_along_edge(game: Game, snake: Snake, direction: Direction) -> Direction:
    """The direction along the edge that has the longer free run."""

    def run(way: Direction) -> int:
        cell, cells = way.beyond(snake.head), 0
        while cells < 8 and (game.is_free(cell) or any(f.cell == cell for f in game.foods)):
            cell, cells = way.beyond(cell), cells + 1
        return cells

    return max((way for way in Direction if way not in (direction, direction.opposite)), key=run)


def has_margin(game: Game, cell: Cell) -> bool:
    (x, y), (width, height), margin = cell, game.size, game.rules["food_margin"]
    lines = [(x + w.dx * n, y + w.dy * n) for n in range(1, margin + 1) for w in Direction]
    items = (item for near in lines for item in game.items_at(near))
    return (margin <= x < width - margin and margin <= y < height - margin) and not any(
        item.stands for item in items
    )


@hookimpl
def may_spawn(game: Game, cell: Cell) -> bool | None:
    return None if has_margin(game, cell) else False


@hookimpl
def register(registry: Registry) -> None:
    registry.hook(motion_may_move)
    for effect in (drift, pull):
        registry.effect(effect, needs=["placed"])
    registry.effect(turn)
    registry.effect(stumble)
    registry.walls(bounce, turn=turn_along_edge)
    about = "Foods land, and stay, this many cells from the edge and from solid tiles."
    registry.field("ruleset", "food_margin", _Margin, 0, about)
    registry.only_with("ruleset", "food_margin", may_spawn)
