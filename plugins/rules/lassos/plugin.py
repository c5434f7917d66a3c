"""`at_circled` of a food, a tile or a creature."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from glowsnake import AtHand, Cell, Effects, Game, Item, Registry, Snake, hookimpl

AT_HAND = {
    "food": ("source", "placed", "food"),
    "tile": ("source", "placed"),
    "creature": ("creature",),
}
FIRST_CLOSING_SEGMENT = 6
"""The smallest loop is seven segments, whose ends touch at a corner."""


@hookimpl
def register(registry: Registry) -> None:
    about = "For a snake, as its body closes a loop round this. Touching at a corner closes one."
    for kind, gives in AT_HAND.items():
        registry.field(kind, "at_circled", Annotated[Effects, AtHand(gives=gives)], (), about)
    registry.only_with("food", "at_circled", circle_foods)
    registry.only_with("tile", "at_circled", circle_tiles)
    registry.only_with("creature", "at_circled", circle_creatures)


def _inside(body: list[Cell], box: set[Cell]) -> set[Cell]:
    """The cells of the box that cannot be reached from its corner without crossing the body."""
    left, ring = box - set(body), [min(box)]
    while ring:
        x, y = ring.pop()
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in left:
                left.remove(near)
                ring.append(near)
    return left


def _circled(game: Game, snake: Snake, things: Callable[[], Iterable[Any]]) -> list[Any]:
    """Those with `at_circled` that the snake's last move has shut in."""
    body, (x, y) = snake.body, snake.head
    if not any(abs(a - x) <= 1 and abs(b - y) <= 1 for a, b in body[FIRST_CLOSING_SEGMENT:]):
        return []
    waiting = [thing for thing in things() if thing.content["at_circled"]]
    columns, rows = (range(min(each) - 1, max(each) + 2) for each in zip(*body, strict=True))
    if not (waiting and game.spend(2 * len(columns) * len(rows), waiting[0].content)):
        return []
    box = {(column, row) for column in columns for row in rows}
    cells = _inside(body, box) - _inside(body[1:], box)
    return [thing for thing in waiting if thing.cell in cells]


def _circle_items(game: Game, snake: Snake, items: Callable[[], list[Item]]) -> None:
    for item in _circled(game, snake, items):
        if not item.faint and item in game.items_at(item.cell):  # an earlier one may remove it
            game.apply(item.content["at_circled"], snake, item)


@hookimpl(specname="snake_moved")
def circle_foods(game: Game, snake: Snake) -> None:
    _circle_items(game, snake, lambda: game.foods)


@hookimpl(specname="snake_moved")
def circle_tiles(game: Game, snake: Snake) -> None:
    _circle_items(game, snake, lambda: game.tiles)


@hookimpl(specname="snake_moved")
def circle_creatures(game: Game, snake: Snake) -> None:
    for creature in _circled(game, snake, lambda: game.emit("creatures_all") or ()):
        creature.apply(creature.content["at_circled"], snake)
