"""The board as an array. Its channels follow from primitives, so any mod's content shows up."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from glowsnake import Cell, Game, Item, Snake

CHANNELS = ("head", "body", "rival_heads", "rival_bodies", "solids", "foods", "hazards", "links")
_HEAD, _BODY, _RIVAL_HEADS, _RIVAL_BODIES, _SOLIDS, _FOODS, _HAZARDS, _LINKS = range(len(CHANNELS))
_MOST_REMEMBERED = 10_000
Observation = NDArray[np.float32]


def observation_space(size: tuple[int, int]) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (len(CHANNELS), size[1], size[0]), np.float32)


class Observer:
    """For one snake at a time. A board of another size is cut to fit, or padded with solids.

    It keeps one array, and redraws only the snakes while the items stay as they were.
    """

    def __init__(self, size: tuple[int, int], game: Game) -> None:
        self._size = size
        self._game = game
        self._facts: object = None
        """All that the items' channels depend on, as it was when they were drawn."""
        self._statuses: object = None
        # A mod's own code may change what an item is worth at any time, and for any reason.
        self._steady = all(
            mod.origin == "built-in" for mod in game.catalog.mods.values() if mod.state == "on"
        )
        self._worths: dict[object, list[float]] = {}
        """Those of some foods to a snake. Each episode's first is the same."""
        self._resize(size)

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self._size, self._game)

    def observe(self, game: Game, snake: Snake) -> Observation:
        body, snakes = snake.body, game.snakes
        facts = (game.items_stamp, snake.score, len(body), snake.lives)
        if facts != self._facts or snake.statuses != self._statuses or not self._steady:
            self._facts, self._statuses = facts, dict(snake.statuses)
            self._draw_items(game, snake)
        cells, drawn, (width, height) = self._cells, self._drawn, self._board
        for index in drawn:
            cells[index] = 0.0
        drawn.clear()
        plane = width * height
        for each in snakes:
            if each is snake:
                segments, heads = body, _HEAD * plane
            elif each.alive:
                segments, heads = (
                    each.body,
                    (_HEAD if each.follows is snake else _RIVAL_HEADS) * plane,
                )
            else:
                continue
            stays = each.growth
            total = stays + len(segments)
            bodies = heads + plane
            for x, y in reversed(segments):
                stays += 1
                cells[index := bodies + y * width + x] = stays / total
                drawn.append(index)
            if each.follows is snake:  # a head that follows the agent's is only more body
                continue
            health = each.health
            cells[index := index - plane] = 1.0 if health is None else min(health / 100, 1.0)
            drawn.append(index)
        return self._array.copy() if self._fits else self._fitted(self._array)

    def _resize(self, board: tuple[int, int]) -> None:
        self._board, self._fits = board, board == self._size
        self._array = np.zeros((len(CHANNELS), board[1], board[0]), np.float32)
        self._cells: Any = self._array.reshape(-1).data  # far quicker to index than the array
        self._drawn: list[int] = []
        """Where the snakes are in it."""

    def _draw_items(self, game: Game, snake: Snake) -> None:
        if game.size != self._board:
            self._resize(game.size)
        self._array.fill(0)
        cells, (width, height), tiles = self._cells, self._board, game.tiles
        plane = width * height
        for (x, y), worth in self._judged(game, snake, tiles):
            channel = _FOODS if worth > 0 else _HAZARDS
            cells[channel * plane + y * width + x] = abs(worth) / (abs(worth) + 1)
        for tile in tiles:
            if tile.faint:
                continue
            x, y = tile.cell
            at = y * width + x
            if tile.twin:
                cells[_LINKS * plane + at] = 1.0
            elif getattr(tile.content, "stands", False):
                cells[_SOLIDS * plane + at] = 0.5 if getattr(tile.content, "blocks", False) else 1.0
            elif (worth := game.worth(tile, snake)) > 0:
                cells[_FOODS * plane + at] = max(cells[_FOODS * plane + at], worth / (worth + 1))

    def _judged(self, game: Game, snake: Snake, tiles: list[Item]) -> Iterable[tuple[Cell, float]]:
        if tiles or snake.statuses or len(game.snakes) > 1 or not self._steady:
            view = game.view(snake)
            return [*view.foods.items(), *view.hazards.items()]
        kinds, cells = [], []
        for food in game.foods:
            kinds.append((food.id, food.faint))
            cells.append(food.cell)
        key = (*kinds, snake.score, snake.length, snake.lives)
        if (worths := self._worths.get(key)) is None:
            found = game.view(snake).foods
            if list(found) == cells and len(self._worths) < _MOST_REMEMBERED:
                self._worths[key] = list(found.values())
            return found.items()
        return zip(cells, worths, strict=True)

    def _fitted(self, observation: Observation) -> Observation:
        width, height = map(min, self._size, self._board)
        fitted = np.zeros((len(CHANNELS), self._size[1], self._size[0]), np.float32)
        fitted[_SOLIDS] = 1
        fitted[:, :height, :width] = observation[:, :height, :width]
        return fitted
