"""Finds the items near the views, so that a frame does not cost by the size of the board."""

import math
from collections import defaultdict
from collections.abc import Iterable

from glowsnake import Cell, SceneItem
from glowsnake_frontend.render.view import View

_SIDE = 8
_MARGIN = 3  # cells; an item just out of view still glows, and joins its neighbours

Patches = frozenset[Cell] | None
"""Squares of the board, each named by a cell of it divided by `_SIDE`. None is the whole board."""


def patches_in(views: Iterable[View]) -> Patches:
    found = frozenset(
        (column, row) for view in views for column in _along(view, 0) for row in _along(view, 1)
    )
    return found or None


def _along(view: View, axis: int) -> set[int]:
    first = math.floor((view.box[axis] - view.board[axis]) / view.cell)
    cells = range(first - _MARGIN, first + math.ceil(view.box[axis + 2] / view.cell) + _MARGIN)
    lap = view.laps[axis]
    return {(each % lap if lap else each) // _SIDE for each in cells}


class ByPatch:
    """Sorts items into patches, again only when it is given other items."""

    def __init__(self) -> None:
        self._items: tuple[SceneItem, ...] = ()
        self._sorted: dict[Cell, list[SceneItem]] = {}

    def near(self, items: tuple[SceneItem, ...], patches: Patches) -> tuple[SceneItem, ...]:
        if patches is None:
            return items
        if items is not self._items:
            self._items, self._sorted = items, defaultdict(list)
            for item in items:
                self._sorted[item.cell[0] // _SIDE, item.cell[1] // _SIDE].append(item)
        return tuple(item for patch in patches for item in self._sorted.get(patch, ()))
