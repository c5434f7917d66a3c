"""Effects that lay tiles in a shape."""

from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from glowsnake import Cell, Game, Item, Mod, Ref, Seconds, Snake, Table

TRIES = 60


class Laid(Table):
    name: Annotated[str, Ref("tile")] = Field(description="The tile.")
    lifetime_s: Seconds = Field(default=0, description="Default: the tile's own.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Ring(Laid):
    depth: int = Field(default=0, ge=0, description="Cells in from the edge.")


class Build(Laid):
    clear: int = Field(default=3, ge=0, description="No head is within this many cells.")


class Stamp(Laid):
    reach: int = Field(default=1, ge=0, le=32, description="Cells to each side of the middle.")


class Trace(Laid):
    first: int = Field(default=1, ge=0, description="The first segment. The head is 0.")
    last: int | None = Field(default=None, ge=0, description="The last. Default: the tail.")
    beside: bool = Field(default=False, description="On free cells at both sides, not under it.")
    moving: bool = Field(default=False, description="Take away what it traced last time.")
    owned: bool = Field(default=False, description="The tiles are the snake's, and in its colour.")


def square(cell: Cell, reach: int) -> list[Cell]:
    span = range(-reach, reach + 1)
    return [(cell[0] + dx, cell[1] + dy) for dy in span for dx in span]


def apart(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def ring(game: Game, value: Ring) -> None:
    """Lays a tile on a ring of cells, in place of the foods and tiles there."""
    near, right, bottom = (
        value.depth,
        game.size[0] - 1 - value.depth,
        game.size[1] - 1 - value.depth,
    )
    for y in range(near, bottom + 1) if near <= right else ():
        for x in range(near, right + 1) if y in (near, bottom) else sorted({near, right}):
            for item in game.items_at((x, y)):
                game.remove(item)
            game.place(value.name, (x, y), lifetime_ms=value.lifetime_s * 1000)


def build(game: Game, mod: Mod, value: Build) -> None:
    """Lays a tile at random, away from heads and never making a dead end: a name, or a table."""
    (width, height), heads = game.size, [snake.head for snake in game.snakes if snake.alive]
    for _ in range(TRIES if min(width, height) > 2 else 0):
        cell = mod.random.randrange(1, width - 1), mod.random.randrange(1, height - 1)
        # With an open ring round it, it cuts nothing off, and each cell there keeps two exits.
        if (
            game.is_free(cell)
            and all(apart(cell, head) > value.clear for head in heads)
            and not any(_is_in_the_way(game, near) for near in square(cell, 1))
        ):
            game.place(value.name, cell, lifetime_ms=value.lifetime_s * 1000)
            return


def _is_in_the_way(game: Game, cell: Cell) -> bool:
    """Whether an item is anything but a plain floor.

    Foods and keys need free cells round them, as walls do.
    """
    return any(
        item.twin or item.part_of or getattr(item.content, "stands", True)
        for item in game.items_at(cell)
    )


def stamp(game: Game, value: Stamp, source: Item | None, snake: Snake | None = None) -> None:
    """Lays a square of a tile round the food or tile, or else the head, wherever it fits."""
    for middle, _ in game.places(snake, source):
        for cell in square(middle, value.reach):
            if game.fits(value.name, cell):
                game.place(value.name, cell, lifetime_ms=value.lifetime_s * 1000)


def trace(game: Game, mod: Mod, snake: Snake, value: Trace) -> None:
    """Lays a tile under a snake's segments, or beside them."""
    body, stop = snake.body if snake.alive else [], None if value.last is None else value.last + 1
    cells = body[value.first : stop]
    if value.beside:
        pairs = pairwise(body[max(value.first - 1, 0) : stop])
        cells = [side for ahead, cell in pairs for side in _sides(cell, ahead)]
    kept = set(mod.store_for(snake).pop(value.name, ())) if value.moving else set()
    for cell in sorted(kept.difference(cells)):
        for item in game.items_at(cell):
            if item.id == value.name:
                game.remove(item)
    kept.intersection_update(cells)
    rivals = [each.head for each in game.snakes if each.alive and each is not snake]
    owner, lifetime_ms = snake if value.owned else None, value.lifetime_s * 1000
    for cell in [cell for cell in cells if cell not in kept]:
        fair = not value.beside or (game.is_free(cell) and all(apart(cell, h) > 1 for h in rivals))
        if fair and game.place(value.name, cell, owner=owner, lifetime_ms=lifetime_ms, under=True):
            kept.add(cell)
    if value.moving and kept:
        mod.store_for(snake)[value.name] = sorted(kept)


def check_trace(value: Trace) -> dict[str, str]:
    if value.last is not None and value.last < value.first and not value.moving:
        return {"": "its last segment comes before its first, which is 1 unless it is given."}
    return {}


def _sides(cell: Cell, ahead: Cell) -> list[Cell]:
    """The cells on each side of a segment. Empty where the body jumps an edge or a portal."""
    dx, dy = ahead[0] - cell[0], ahead[1] - cell[1]
    if abs(dx) + abs(dy) != 1:
        return []
    return [(cell[0] + dy, cell[1] + dx), (cell[0] - dy, cell[1] - dx)]
