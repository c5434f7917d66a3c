"""The simple observation: eight channels that are the same whatever the mods."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from glowsnake import Game, Item, Snake, View

CHANNELS = ("head", "body", "rival_heads", "rival_bodies", "solids", "foods", "hazards", "links")
_HEAD, _BODY, _RIVAL_HEADS, _RIVAL_BODIES, _SOLIDS, _FOODS, _HAZARDS, _LINKS = range(len(CHANNELS))
Planes = NDArray[np.float32]


class Observer:
    """For one snake at a time. A board of another size is cut to fit, or padded with solids.

    It keeps what it has drawn of tiles and foods while they stay as they were.
    """

    channels: tuple[str, ...] = CHANNELS
    stats: tuple[str, ...] = ()

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self.space = spaces.Box(0, 1, (len(CHANNELS), size[1], size[0]), np.float32)
        self._tiles: Planes = np.zeros(0, np.float32)
        self._items: Planes = self._tiles
        self._floors: list[Item] = []
        self._tiles_stamp: object = None
        self._items_stamp: object = None
        self._figures: object = None
        """The snake's when the items were drawn, if their worths depend on those."""
        self._built_in: set[str] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self._size,)

    def observe(self, game: Game, snake: Snake, *, in_the_dark: bool = False) -> Planes:
        """It always sees `in_the_dark`."""
        has_changed = self._figures and self._figures != _figures_of(snake)
        if has_changed or game.items_stamp is not self._items_stamp:
            self._draw_items(game, snake)
        planes = self._items.copy()
        draw_snakes(planes, game, snake)
        return planes if game.size == self._size else fitted(planes, self._size, _SOLIDS)

    def _draw_items(self, game: Game, snake: Snake) -> None:
        if game.tiles_stamp is not self._tiles_stamp:
            self._draw_tiles(game)
        view, self._items = game.view(snake), self._tiles.copy()
        draw_worths(self._items[_FOODS], self._items[_HAZARDS], game, snake, view, self._floors)
        self._items_stamp, self._figures = game.items_stamp, None
        if view.is_steady:
            return
        if self._built_in is None:
            self._built_in = _built_in_items(game)
        if self._built_in and all(i.id in self._built_in for i in (*game.foods, *self._floors)):
            self._figures = _figures_of(snake)
        else:  # a mod may change what an item is worth at any time, and for any reason
            self._items_stamp = None

    def _draw_tiles(self, game: Game) -> None:
        (width, height), tiles = game.size, game.tiles
        self._tiles = planes = np.zeros((len(CHANNELS), height, width), np.float32)
        self._tiles_stamp, self._floors = game.tiles_stamp, floors_that_matter(tiles)
        for tile in tiles:
            x, y = tile.cell
            if tile.faint:
                continue
            if tile.twin:
                planes[_LINKS, y, x] = 1.0
            elif tile.stands:
                planes[_SOLIDS, y, x] = 0.5 if getattr(tile.content, "blocks", False) else 1.0


def _built_in_items(game: Game) -> set[str]:
    """The built-in plugins' foods and tiles, unless another mod has a say in this game."""
    catalog = game.catalog
    plugins = {mod.id for mod in catalog.mods.values() if mod.origin == "built-in"}
    is_changed = any(change.kind not in ("rule", "altered") for change in game.changes)
    if is_changed or game.rules.id.partition(":")[0] not in plugins:
        return set()
    ids = (*catalog.content("food"), *catalog.content("tile"))
    return {each for each in ids if each.partition(":")[0] in plugins}


def _figures_of(snake: Snake) -> object:
    """All that the worth of a built-in food depends on."""
    return snake.score, snake.length, snake.lives, snake.statuses.copy()


def fitted(planes: Planes, size: tuple[int, int], padding: int) -> Planes:
    """Cut or padded to a size. The channel `padding` is 1 where there is no board."""
    height, width = min(size[1], planes.shape[1]), min(size[0], planes.shape[2])
    whole = np.zeros((len(planes), size[1], size[0]), np.float32)
    whole[padding] = 1
    whole[:, :height, :width] = planes[:, :height, :width]
    return whole


def draw_snakes(planes: Planes, game: Game, snake: Snake) -> None:
    """The first four channels of either observation."""
    for other in game.snakes:
        if other.follows is snake and other.alive:  # all of it is more of the agent's body
            _draw_body(planes, _BODY, other)
        elif other is not snake and other.alive:
            _draw_body(planes, _RIVAL_BODIES, other)
            _draw_head(planes, _RIVAL_HEADS, other)
    _draw_body(planes, _BODY, snake)
    _draw_head(planes, _HEAD, snake)


def _draw_body(planes: Planes, channel: int, snake: Snake) -> None:
    """Each cell shows how long it stays covered. Of segments on one cell, the last to go counts."""
    total, plane = snake.growth + snake.length, planes[channel]
    for stays, (x, y) in enumerate(reversed(snake.body), snake.growth + 1):
        plane[y, x] = stays / total


def _draw_head(planes: Planes, channel: int, snake: Snake) -> None:
    x, y = snake.head
    planes[channel, y, x] = 1.0 if snake.health is None else min(snake.health / 100, 1.0)


def floors_that_matter(tiles: Iterable[Item]) -> list[Item]:
    """Those that might help a snake. A view lists only the floors that harm."""
    return [
        tile
        for tile in tiles
        if (tile.content.effects or tile.content.worth)
        and not (tile.faint or tile.twin or tile.stands)
    ]


def draw_worths(
    helps: Planes, harms: Planes, game: Game, snake: Snake, view: View, floors: list[Item]
) -> None:
    for (x, y), worth in view.foods.items():
        if worth > 0:
            helps[y, x] = worth / (worth + 1)
    for (x, y), worth in view.hazards.items():
        harms[y, x] = -worth / (1 - worth)
    for tile in floors:
        if (worth := game.worth(tile, snake)) > 0:
            x, y = tile.cell
            helps[y, x] = max(helps[y, x], worth / (worth + 1))
