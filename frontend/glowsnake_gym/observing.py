"""The board as an array. Its channels follow from primitives, so any mod's content shows up."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from glowsnake import Cell, Game, Snake

CHANNELS = ("head", "body", "rival_heads", "rival_bodies", "solids", "foods", "hazards", "links")
_HEAD, _BODY, _RIVAL_HEADS, _RIVAL_BODIES, _SOLIDS, _FOODS, _HAZARDS, _LINKS = range(len(CHANNELS))
Observation = NDArray[np.float32]
_Array, _FLOAT = np.ndarray, np.dtype(np.float32)


def observation_space(size: tuple[int, int]) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (len(CHANNELS), size[1], size[0]), np.float32)


def _facts_of(snake: Snake) -> object:
    return snake.score, snake.length, snake.lives, snake.statuses.copy()


class Observer:
    """For one snake at a time. A board of another size is cut to fit, or padded with solids.

    While the items stay as they were, it draws only the snakes.
    """

    def __init__(self, size: tuple[int, int], game: Game) -> None:
        self._size = size
        self._game = game
        # All that the items' channels depend on, as it was when they were drawn.
        self._stamp: object = None
        self._facts: object = None
        # A mod's own code may change what an item is worth at any time, and for any reason.
        self._steady = all(
            mod.origin == "built-in" for mod in game.catalog.mods.values() if mod.state == "on"
        )
        self._resize(size)

    def __reduce__(self) -> tuple[Any, ...]:
        return Observer, (self._size, self._game)

    def observe(self, game: Game, snake: Snake, eventful: bool = True) -> Observation:
        """`eventful` is what `Game.step_and_report` has returned."""
        if game.items_stamp is not self._stamp or (eventful and self._has_changed(snake)):
            self._draw_items(game, snake)
        else:
            self._memory[self._snake_channels] = self._no_snakes
        if eventful and len(game.snakes) > 1:
            self._draw_others(game, snake)
        body, bodies, stays = snake.body, self._bodies, snake.growth
        total = stays + len(body)
        body.reverse()  # so that of segments on one cell, the longest to stay counts
        for cell in body:
            bodies[cell] = (stays := stays + 1) / total
        self._heads[cell] = 1.0 if snake.health is None else min(snake.health / 100, 1.0)
        if self._fits:  # quicker than NumPy's own copy
            return _Array(self._shape, _FLOAT, self._memory.copy())
        return self._fitted(self._array)

    def _has_changed(self, snake: Snake) -> bool:
        """Whether the items' worth to this snake may have changed.

        It never does for a snake that is out.
        """
        return snake.alive and self._facts != _facts_of(snake)

    def _draw_others(self, game: Game, snake: Snake) -> None:
        for other in game.snakes:
            if other is snake or not other.alive:
                continue
            own = other.follows is snake  # then its head is only more of the agent's body
            bodies = self._planes[_BODY if own else _RIVAL_BODIES]
            total = other.growth + other.length
            for stays, cell in enumerate(reversed(other.body), other.growth + 1):
                bodies[cell] = stays / total
            if not own:
                health = 1.0 if other.health is None else min(other.health / 100, 1.0)
                self._planes[_RIVAL_HEADS][other.head] = health

    def _resize(self, board: tuple[int, int]) -> None:
        self._board, self._fits = board, board == self._size
        self._shape = (len(CHANNELS), board[1], board[0])
        self._memory = bytearray(np.zeros(self._shape, _FLOAT))
        self._array: Observation = np.ndarray(self._shape, _FLOAT, self._memory)
        # Memory views are far quicker to write to than the array. A plane is indexed by a cell.
        self._planes: list[Any] = [plane.T.data for plane in self._array]
        self._heads, self._bodies = self._planes[_HEAD], self._planes[_BODY]
        self._snake_channels = slice(0, self._array[:_SOLIDS].nbytes)
        self._blank, self._no_snakes = self._memory.copy(), self._memory[self._snake_channels]

    def _draw_items(self, game: Game, snake: Snake) -> None:
        """Draw the items' channels. This also clears the snakes' channels."""
        if game.size != self._board:
            self._resize(game.size)
        self._stamp = game.items_stamp if self._steady else None
        self._facts = _facts_of(snake)
        self._memory[:] = self._blank
        planes, tiles = self._planes, game.tiles
        if tiles or snake.statuses or len(game.snakes) > 1 or not self._steady:
            view = game.view(snake)
            for cell, worth in (*view.foods.items(), *view.hazards.items()):
                self._draw_worth(cell, worth)
        else:  # no built-in plugin hides a food from a lone snake, and a view takes longer
            for food in game.foods:
                if not food.faint:
                    self._draw_worth(food.cell, game.worth(food, snake))
        for tile in tiles:
            if tile.faint:
                continue
            if tile.twin:
                planes[_LINKS][tile.cell] = 1.0
            elif getattr(tile.content, "stands", False):
                planes[_SOLIDS][tile.cell] = 0.5 if getattr(tile.content, "blocks", False) else 1.0
            elif (worth := game.worth(tile, snake)) > 0:
                planes[_FOODS][tile.cell] = max(planes[_FOODS][tile.cell], worth / (worth + 1))

    def _draw_worth(self, cell: Cell, worth: float) -> None:
        self._planes[_FOODS if worth > 0 else _HAZARDS][cell] = abs(worth) / (abs(worth) + 1)

    def _fitted(self, observation: Observation) -> Observation:
        width, height = map(min, self._size, self._board)
        fitted = np.zeros((len(CHANNELS), self._size[1], self._size[0]), np.float32)
        fitted[_SOLIDS] = 1
        fitted[:, :height, :width] = observation[:, :height, :width]
        return fitted
