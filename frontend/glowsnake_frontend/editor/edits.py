"""Changes to a game's board that can be undone. Each is made with the game's own verbs."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from glowsnake import Catalog, Cell, Game, Item
from glowsnake.internal import Tile


@dataclass(frozen=True, slots=True)
class _Piece:
    """An item by id and cell. Unlike an `Item`, this survives removal and a reload of the mods."""

    id: str
    cell: Cell
    seat: int | None = None
    lifetime_ms: int = 0
    twin: Cell | None = None
    """The other end's cell, if both ends of a linked pair are added or removed together."""


_Change = tuple[_Piece | None, _Piece | None]
"""The piece before and after an edit. None means that it is absent."""


def stands(content: object) -> bool:
    return isinstance(content, Tile) and content.stands


def is_linked(content: object) -> bool:
    return isinstance(content, Tile) and content.linked


def items_of(catalog: Catalog) -> tuple[list[Any], list[Any]]:
    """The tiles, walls first, and the foods."""
    tiles = sorted(catalog.content("tile").values(), key=lambda t: (not t.solid, bool(t.icon)))
    return tiles, [*catalog.content("food").values()]


class Edits:
    """Each method that edits returns whether it changed anything."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._done: list[list[_Change]] = []
        self._undone: list[list[_Change]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def top(self, cell: Cell) -> Item | None:
        return next(iter(self.game.items_at(cell)), None)

    def fits(self, name: str, cell: Cell) -> bool:
        """Whether an item can go here. One cell must stay free: a full board ends the game."""
        others = (each for each in self._cells() if each != cell)
        return self.game.fits(name, cell) and any(map(self.game.is_free, others))

    def add(self, name: str, cell: Cell, *, same_stroke: bool = False) -> bool:
        """Place an item. With `same_stroke`, one undo reverts both this and the previous edit."""
        item = self.game.place(name, cell) if self.fits(name, cell) else None
        if item:
            self._note((None, self._piece(item)), same_stroke=same_stroke)
        return item is not None

    def add_random_food(self, chance: random.Random) -> Cell | None:
        """Add a food, picked by weight, to a random free cell. Returns the cell."""
        foods = list(self.game.catalog.content("food").values())
        free = list(filter(self.game.is_free, self._cells()))
        if not foods or not free:
            return None
        weights = [food.weight for food in foods]
        (food,) = chance.choices(foods, weights if any(weights) else None)
        cell = chance.choice(free)
        return cell if self.add(food.id, cell) else None

    def remove(self, item: Item, *, same_stroke: bool = False) -> bool:
        """Remove an item. A linked tile's twin is removed too."""
        change = (self._piece(item, item.twin.cell if item.twin else None), None)
        if done := self._apply(*change):
            self._note(change, same_stroke=same_stroke)
        return done

    def move(self, item: Item, cell: Cell) -> bool:
        change = (_Piece(item.id, item.cell), _Piece(item.id, cell))
        if done := self.fits(item.id, cell) and self._apply(*change):
            self._note(change, same_stroke=False)
        return done

    def undo(self) -> bool:
        if not self._done:
            return False
        self._undone.append(self._done.pop())
        for before, after in reversed(self._undone[-1]):
            self._apply(after, before)
        return True

    def redo(self) -> bool:
        if not self._undone:
            return False
        self._done.append(self._undone.pop())
        for before, after in self._done[-1]:
            self._apply(before, after)
        return True

    def _cells(self) -> Iterator[Cell]:
        width, height = self.game.size
        return ((x, y) for y in range(height) for x in range(width))

    def _note(self, change: _Change, *, same_stroke: bool) -> None:
        if not (same_stroke and self._done):
            self._done.append([])
        self._done[-1].append(change)
        self._undone.clear()

    def _piece(self, item: Item, twin: Cell | None = None) -> _Piece:
        left_ms = 0 if item.expires_ms is None else max(item.expires_ms - self.game.now_ms, 1)
        return _Piece(item.id, item.cell, item.owner.seat if item.owner else None, left_ms, twin)

    def _apply(self, before: _Piece | None, after: _Piece | None) -> bool:
        """Make one change. It is skipped if a mod has since moved or removed the item."""
        if before is None:
            return after is not None and self._put(after)
        item = next((i for i in self.game.items_at(before.cell) if i.id == before.id), None)
        if item is None:
            return False
        if after:
            if (moved := self.game.move(item, after.cell)) and item.spawner:
                # Foods from spawners are not saved, so place this one again as the player's own.
                own = self._piece(item)
                self.game.remove(item)
                self._put(own)
            return moved
        if before.twin and item.twin:
            self.game.remove(item.twin)
        self.game.remove(item)
        return True

    def _put(self, piece: _Piece) -> bool:
        game = self.game
        if not any(piece.id in game.catalog.content(kind) for kind in ("food", "tile")):
            return False
        # A new linked tile pairs with any unpaired one, so lift those while a pair is restored.
        waiting = [item for item in game.find(piece.id) if not item.twin] if piece.twin else []
        for item in waiting:
            game.remove(item)
        owner = None if piece.seat is None else game.snakes[piece.seat]
        for cell in filter(None, (piece.cell, piece.twin)):
            game.place(piece.id, cell, owner=owner, lifetime_ms=piece.lifetime_ms)
        for item in waiting:
            game.place(item.id, item.cell)
        return True
