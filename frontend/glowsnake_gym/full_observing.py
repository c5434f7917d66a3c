"""The full observation. Its channels follow from the catalog and from the engine's questions, so
any mod's content shows up, and two cells that look alike treat the agent alike."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from glowsnake import Cell, Direction, Drawn, Game, Item, Option, Snake, View
from glowsnake_gym.controls import ACTIONS, Controls
from glowsnake_gym.observing import (
    CHANNELS,
    Planes,
    draw_snakes,
    draw_worths,
    fitted,
    floors_that_matter,
)
from glowsnake_gym.stats import Stats, soon

HIDING = 0.75
"""Darkness hides a cell from this depth. A person can still make out what lies in less."""
_FAINT = 0.5
_ALWAYS = (
    *CHANNELS[:4],
    *("helps", "harms", "links", "owned", "owned_by_rival", "food_expires", "tile_expires"),
    *(f"{outcome}/{way}" for outcome in ("kills", "blocks") for way in ACTIONS),
    *("next_move", "next_move/kills", "next_move/blocks", "next_move/contested"),
    *("next_move/harms", "next_move/tile_expires"),
    *("marks", "dark", "outside"),
)
_KILLS, _BLOCKS = _ALWAYS.index("kills/up"), _ALWAYS.index("blocks/up")


class FullObserver:
    """For one snake at a time. A board of another size is cut to fit, or padded with `outside`."""

    def __init__(self, size: tuple[int, int], game: Game, controls: Controls) -> None:
        self._size = size
        kinds = [f"{kind}/{name}" for kind in ("food", "tile") for name in _ids(game, kind)]
        self.channels = (*_ALWAYS, *kinds, *sorted(game.view(game.snakes[0]).channels))
        self._index = {name: index for index, name in enumerate(self.channels)}
        self._stats = Stats(game, controls)
        self.stats = self._stats.names
        self.space = spaces.Dict(
            board=spaces.Box(0, 1, (len(self.channels), size[1], size[0]), np.float32),
            stats=spaces.Box(-1, 1, (len(self.stats),), np.float32),
        )
        self._tiles: _Layer | None = None
        self._items: _Layer | None = None
        self._floors: list[Item] = []

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_tiles": None, "_items": None, "_floors": []}

    def observe(self, game: Game, snake: Snake, *, in_the_dark: bool = False) -> dict[str, Planes]:
        view, drawn, index = game.view(snake), game.drawn(), self._index
        planes = self._planes_of_items(game, snake)
        draw_snakes(planes, game, snake)
        draw_worths(planes[index["helps"]], planes[index["harms"]], game, snake, view, self._floors)
        self._draw_what_mods_show(planes, view, drawn)
        options = [view.option(way) for way in view.directions()] if snake.alive else []
        if snake.alive:
            _draw_barriers(planes, view)
            self._draw_next_move(planes, game, snake, options)
        if drawn.darkness >= HIDING and not in_the_dark:
            lit = _lit_cells(game, snake, drawn)
            planes *= lit
            planes[index["dark"]] = ~lit
            options = [each for each in options if lit[_beside(game, snake, each.direction)[::-1]]]
        if game.size != self._size:
            planes = fitted(planes, self._size, index["outside"])
        return {"board": planes, "stats": self._stats.of(game, snake, options)}

    def _planes_of_items(self, game: Game, snake: Snake) -> Planes:
        """Tiles are drawn again only when one has changed, and foods when any item has."""
        if not self._tiles or self._tiles.stamp is not game.tiles_stamp:
            tiles, (width, height) = game.tiles, game.size
            blank = np.zeros((len(self.channels), height, width), np.float32)
            self._tiles = self._layer(blank, "tile", tiles, snake, game.tiles_stamp)
            self._floors = floors_that_matter(tiles)
        if not self._items or self._items.stamp is not game.items_stamp:
            below = self._tiles.planes.copy()
            self._items = self._layer(below, "food", game.foods, snake, game.items_stamp)
        planes = self._items.planes.copy()
        for name, layer in (("tile_expires", self._tiles), ("food_expires", self._items)):
            plane = planes[self._index[name]]
            for item in layer.timed:
                x, y = item.cell
                plane[y, x] = max(plane[y, x], soon(item.expires_ms or 0, snake))
        return planes

    def _layer(
        self, planes: Planes, kind: str, items: list[Item], snake: Snake, stamp: object
    ) -> "_Layer":
        index = self._index
        for item in items:
            x, y = item.cell
            planes[index[f"{kind}/{item.id}"], y, x] = _FAINT if item.faint else 1
            if item.twin and not item.faint:
                planes[index["links"], y, x] = 1
            if item.owner:
                planes[index["owned" if item.owner is snake else "owned_by_rival"], y, x] = 1
        return _Layer(stamp, planes, [item for item in items if item.expires_ms is not None])

    def _draw_what_mods_show(self, planes: Planes, view: View, drawn: Drawn) -> None:
        """A channel that a mod did not give at first has no room, and counts among the marks."""
        marks = planes[self._index["marks"]]
        for name, cells in view.channels.items():
            plane = planes[self._index[name]] if name in self._index else marks
            for (x, y), share in cells.items():
                plane[y, x] = share
        height, width = marks.shape
        for mark in drawn.marks:
            x, y = round(mark.at[0]), round(mark.at[1])
            if mark.seat is None and 0 <= x < width and 0 <= y < height:
                marks[y, x] = max(marks[y, x], mark.opacity)

    def _draw_next_move(
        self, planes: Planes, game: Game, snake: Snake, options: Iterable[Option]
    ) -> None:
        """It shows what no one cell can tell: what lies beyond a portal, or before a follower."""
        index = self._index
        first, harms, expires = index["next_move"], index["harms"], index["tile_expires"]
        followers = [
            game.view(each) for each in game.snakes if each.follows is snake and each.alive
        ]
        for option in options:
            if (cell := _beside(game, snake, option.direction)) != snake.head:
                is_open = snake.next_turn in (None, option.direction)
                reached = [option.cell, *(each.option(option.direction).cell for each in followers)]
                facts = (
                    *(is_open, option.deadly, option.blocked, option.contested),
                    max(planes[harms, y, x] for x, y in reached),
                    max(planes[expires, y, x] for x, y in reached),
                )
                planes[first : first + len(facts), cell[1], cell[0]] = facts


class _Layer(NamedTuple):
    stamp: object
    planes: Planes
    timed: list[Item]
    """Those that expire."""


def _ids(game: Game, kind: str) -> list[str]:
    return sorted(game.catalog.content(kind))


def _beside(game: Game, snake: Snake, way: Direction) -> Cell:
    """The cell that the head would step onto. At a closed edge, its own."""
    (x, y), (width, height) = way.beyond(snake.head), game.size
    if 0 <= x < width and 0 <= y < height:
        return x, y
    return game.next_cell(snake.head, way) or snake.head


def _draw_barriers(planes: Planes, view: View) -> None:
    sides, width = len(ACTIONS), planes.shape[2]
    flat = planes.reshape(len(planes), -1)
    barriers = [barrier for barrier in view.barriers() if barrier.cells]
    for cells, kills, blocks in barriers:
        columns = _columns(cells, width)
        for row in _rows(kills, blocks):
            flat[row][columns] = 1
    if any(barrier.blocks for barrier in barriers):
        flat[_KILLS : _KILLS + sides] *= 1 - flat[_BLOCKS : _BLOCKS + sides]


@lru_cache(maxsize=256)
def _rows(kills: tuple[Direction, ...], blocks: tuple[Direction, ...]) -> list[int]:
    rows = [_KILLS + ACTIONS.index(way) for way in kills]
    return rows + [_BLOCKS + ACTIONS.index(way) for way in blocks]


@lru_cache(maxsize=64)
def _columns(cells: tuple[Cell, ...], width: int) -> NDArray[np.intp]:
    """Cached for the walls, which are the same at each step."""
    return np.array([y * width + x for x, y in cells])


def _lit_cells(game: Game, snake: Snake, drawn: Drawn) -> NDArray[np.bool_]:
    """Mods light people's snakes, so a policy in an AI's seat gets a light like theirs."""
    lights = [(light.at, light.radius) for light in drawn.lights]
    carried = {light.seat: light.radius for light in drawn.lights if light.seat is not None}
    if carried and not snake.human and snake.seat not in carried:
        lights.append((snake.head, max(carried.values())))
    width, height = game.size
    xs, ys, lit = np.arange(width), np.arange(height)[:, None], np.zeros((height, width), np.bool_)
    for (x, y), radius in lights:
        lit |= (xs - x) ** 2 + (ys - y) ** 2 <= radius**2
    return lit
