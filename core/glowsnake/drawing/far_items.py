"""Keeps the looks of items that are far from every head, so that a wide world is cheap to show.

No camera has such an item in view. It is in the scene for the small map, and for the editor.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from glowsnake.drawing.scene import SceneItem
from glowsnake.engine.state.board import Board, Item
from glowsnake.grid import Cell

NEAR = 40
"""In cells: more than half of a view, unless a mod has widened that."""
MANY = 64
_STRIDE = 8  # a head goes this far before what is near it is worked out again
_IN_TURN = 2


class Surroundings(NamedTuple):
    """The cells near some heads. Distances count across the edges, which may wrap."""

    heads: frozenset[Cell]
    reach: int
    size: tuple[int, int]

    @classmethod
    def of(cls, heads: Iterable[Cell], reach: int, board: Board) -> "Surroundings":
        half = _STRIDE // 2
        rounded = ((x - x % _STRIDE + half, y - y % _STRIDE + half) for x, y in heads)
        return cls(frozenset(rounded), reach + half, (board.width, board.height))

    def among(self, items: Sequence[Item]) -> list[int]:
        """The indexes of the items that are near."""
        reach, (width, height) = self.reach, self.size
        return [
            index
            for x, y in self.heads
            for index, item in enumerate(items)
            if (item._cell[0] - x + reach) % width <= 2 * reach
            and (item._cell[1] - y + reach) % height <= 2 * reach
        ]


class KeptLooks:
    """The scene's items for the foods, or for the tiles."""

    def __init__(self) -> None:
        self._stamp: object = None
        self._items: list[Item] = []
        self._looks: tuple[SceneItem, ...] = ()
        self._known: dict[Item, tuple[bool, SceneItem]] = {}
        self._surroundings: Surroundings | None = None
        self._near: list[int] = []
        self._turn = 0

    def looks(
        self,
        items: Iterable[Item],
        stamp: object,
        surroundings: Surroundings,
        look_of: Callable[[Item], SceneItem],
    ) -> tuple[SceneItem, ...]:
        """Near items are looked at anew, and far ones in turn. A new `stamp` means new items."""
        if stamp is not self._stamp:
            self._stamp, self._surroundings = stamp, None
            self._take(list(items), look_of)
        if surroundings != self._surroundings:
            self._surroundings, self._near = surroundings, surroundings.among(self._items)
        count = len(self._items)
        self._turn += _IN_TURN
        in_turn = [(self._turn + more) % count for more in range(min(_IN_TURN, count))]
        fresh = ((index, look_of(self._items[index])) for index in (*self._near, *in_turn))
        if changed := [(index, look) for index, look in fresh if look != self._looks[index]]:
            looks = list(self._looks)
            for index, look in changed:
                item, looks[index] = self._items[index], look
                self._known[item] = (item._faint, look)
            self._looks = tuple(looks)
        return self._looks

    def _take(self, items: list[Item], look_of: Callable[[Item], SceneItem]) -> None:
        before, self._items, self._known = self._known, items, {}
        for item in items:
            kept = before.get(item)
            is_good = kept and kept[0] == item._faint and kept[1].cell == item._cell
            self._known[item] = kept if kept and is_good else (item._faint, look_of(item))
        self._looks = tuple(look for _, look in self._known.values())
