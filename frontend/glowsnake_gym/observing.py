"""The board as an array. Its channels follow from primitives, so any mod's content shows up."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from glowsnake import Game, Snake

CHANNELS = ("head", "body", "rival_heads", "rival_bodies", "solids", "foods", "hazards", "links")
_HEAD, _BODY, _RIVAL_HEADS, _RIVAL_BODIES, _SOLIDS, _FOODS, _HAZARDS, _LINKS = range(len(CHANNELS))
Observation = NDArray[np.float32]


def observation_space(size: tuple[int, int]) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (len(CHANNELS), size[1], size[0]), np.float32)


class Observer:
    """For one snake at a time. A board of another size is cut to fit, or padded with solids.

    While the items stay as they were, it draws only the snakes.
    """

    def __init__(self, size: tuple[int, int], game: Game) -> None:
        self._size = size
        self._items: Observation | None = None
        # All that `_items` depends on, as it was when they were drawn.
        self._stamp: object = None
        self._figures: object = None
        # A mod's own code may change what an item is worth at any time, and for any reason.
        self._may_keep_items = all(
            mod.origin == "built-in" for mod in game.catalog.mods.values() if mod.state == "on"
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_items": None, "_stamp": None, "_figures": None}

    def observe(self, game: Game, snake: Snake) -> Observation:
        # To a snake that is out, items keep the worth that they had.
        figures = _figures_of(snake) if snake.alive else self._figures
        is_current = game.items_stamp is self._stamp and figures == self._figures
        if self._items is None or not (is_current and self._may_keep_items):
            self._items = _draw_items(game, snake)
            self._stamp, self._figures = game.items_stamp, figures
        observation = self._items.copy()
        for other in game.snakes:
            if other.follows is snake and other.alive:  # all of it is more of the agent's body
                _draw_body(observation[_BODY], other)
            elif other is not snake and other.alive:
                _draw_body(observation[_RIVAL_BODIES], other)
                _draw_head(observation[_RIVAL_HEADS], other)
        _draw_body(observation[_BODY], snake)
        _draw_head(observation[_HEAD], snake)
        return observation if game.size == self._size else self._fitted(observation)

    def _fitted(self, observation: Observation) -> Observation:
        height = min(self._size[1], observation.shape[1])
        width = min(self._size[0], observation.shape[2])
        fitted = np.zeros((len(CHANNELS), self._size[1], self._size[0]), np.float32)
        fitted[_SOLIDS] = 1
        fitted[:, :height, :width] = observation[:, :height, :width]
        return fitted


def _figures_of(snake: Snake) -> object:
    return snake.score, snake.length, snake.lives, snake.statuses.copy()


def _draw_body(plane: Observation, snake: Snake) -> None:
    """Each cell shows how long it stays covered. Of segments on one cell, the last to go counts."""
    total = snake.growth + snake.length
    for stays, (x, y) in enumerate(reversed(snake.body), snake.growth + 1):
        plane[y, x] = stays / total


def _draw_head(plane: Observation, snake: Snake) -> None:
    x, y = snake.head
    plane[y, x] = 1.0 if snake.health is None else min(snake.health / 100, 1.0)


def _draw_items(game: Game, snake: Snake) -> Observation:
    width, height = game.size
    planes = np.zeros((len(CHANNELS), height, width), np.float32)
    view = game.view(snake)
    for (x, y), worth in (*view.foods.items(), *view.hazards.items()):
        planes[_FOODS if worth > 0 else _HAZARDS, y, x] = abs(worth) / (abs(worth) + 1)
    for tile in game.tiles:
        x, y = tile.cell
        if tile.faint:
            continue
        if tile.twin:
            planes[_LINKS, y, x] = 1.0
        elif getattr(tile.content, "stands", False):
            planes[_SOLIDS, y, x] = 0.5 if getattr(tile.content, "blocks", False) else 1.0
        elif (worth := game.worth(tile, snake)) > 0:
            planes[_FOODS, y, x] = max(planes[_FOODS, y, x], worth / (worth + 1))
    return planes
