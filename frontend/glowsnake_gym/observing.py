"""The board as an array. Its channels follow from primitives, so any mod's content shows up."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from glowsnake import Cell, Game, Snake

CHANNELS = ("head", "body", "rival_heads", "rival_bodies", "solids", "foods", "hazards", "links")
_HEAD, _BODY, _RIVAL_HEADS, _RIVAL_BODIES, _SOLIDS, _FOODS, _HAZARDS, _LINKS = range(len(CHANNELS))
Observation = NDArray[np.float32]


def observation_space(size: tuple[int, int]) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (len(CHANNELS), size[1], size[0]), np.float32)


class Observer:
    """For one snake at a time. A board of another size is cut to fit, or padded with solids."""

    def __init__(self, size: tuple[int, int], game: Game) -> None:
        self._size = size
        self._game = game
        self._facts: object = None
        """All that the items' channels depend on, as it was when they were drawn."""
        # A mod's own code may change what an item is worth at any time, and for any reason.
        self._steady = all(
            mod.origin == "built-in" for mod in game.catalog.mods.values() if mod.state == "on"
        )
        self._resize(size)

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self._size, self._game)

    def observe(self, game: Game, snake: Snake) -> Observation:
        if game.size != self._board:
            self._resize(game.size)
        foods, tiles = game.foods, game.tiles
        facts = (foods, tiles, snake.score, snake.length, snake.deaths, snake.lives, snake.statuses)
        if facts != self._facts or not self._steady:
            self._facts = (*facts[:-1], dict(snake.statuses))
            self._draw_items(game, snake)
        observation = self._items.copy()
        cells: Any = observation.data  # far quicker to index than the array
        for each in game.snakes:
            if each.alive or each is snake:
                own = each is snake or each.follows is snake
                head, body = (_HEAD, _BODY) if own else (_RIVAL_HEADS, _RIVAL_BODIES)
                segments = each.body
                segments.reverse()
                stays, total = each.growth, each.growth + len(segments)
                for x, y in segments:
                    stays += 1
                    cells[body, y, x] = stays / total
                if each is snake or not own:  # a head that follows the agent's is only more body
                    health = each.health
                    cells[head, y, x] = 1.0 if health is None else min(health / 100, 1.0)
        return observation if self._board == self._size else self._fitted(observation)

    def _resize(self, board: tuple[int, int]) -> None:
        self._board = board
        self._items = np.zeros((len(CHANNELS), board[1], board[0]), np.float32)
        self._facts = None

    def _draw_items(self, game: Game, snake: Snake) -> None:
        self._items.fill(0)
        cells: Any = self._items.data
        view, tiles = game.view(snake), game.tiles
        worths: list[tuple[Cell, float]] = [*view.foods.items()]
        if tiles:
            worths += view.hazards.items()
        for (x, y), worth in worths:
            cells[_FOODS if worth > 0 else _HAZARDS, y, x] = abs(worth) / (abs(worth) + 1)
        for tile in tiles:
            x, y = tile.cell
            if tile.twin:
                cells[_LINKS, y, x] = 1.0
            elif getattr(tile.content, "stands", False):
                cells[_SOLIDS, y, x] = 0.5 if getattr(tile.content, "blocks", False) else 1.0
            elif (worth := game.worth(tile, snake)) > 0:
                cells[_FOODS, y, x] = max(cells[_FOODS, y, x], worth / (worth + 1))

    def _fitted(self, observation: Observation) -> Observation:
        width, height = map(min, self._size, self._board)
        fitted = np.zeros((len(CHANNELS), self._size[1], self._size[0]), np.float32)
        fitted[_SOLIDS] = 1
        fitted[:, :height, :width] = observation[:, :height, :width]
        return fitted
