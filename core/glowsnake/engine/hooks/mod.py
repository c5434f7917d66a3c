"""What a mod keeps in one game."""

import copy
from collections.abc import Mapping, MutableMapping
from random import Random
from types import MappingProxyType
from typing import Any

from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.guard import Guard, Mode
from glowsnake.engine.hooks.read_only import ReadOnly
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.chance import Chance
from glowsnake.engine.state.snake import Snake

PROFILE = "profile"


class Mod:
    """The `mod` argument of a handler: its own settings, random numbers and stores.

    A store is saved with the game. It may hold numbers, text, None, directions, snakes and items,
    and lists, tuples, sets and dicts of those.
    """

    def __init__(self, mod_id: str, settings: dict[str, Any], seed: str, guard: Guard) -> None:
        self.id = mod_id
        self.settings: Mapping[str, Any] = MappingProxyType(settings)
        self._guard = guard
        self._random = Chance(seed)
        self._first_state = self._random.state
        self._stores: dict[int | str | None, dict[Any, Any]] = {}

    @property
    def random(self) -> Random:
        """Seeded by the game. Questions and drawing get a copy, so they use up nothing."""
        self._guard.work += costs.CHANCE
        return copy.copy(self._random) if self._guard.mode >= Mode.ASKING else self._random

    @property
    def store(self) -> MutableMapping[Any, Any]:
        """For the whole game."""
        return self._guarded(self._stores.setdefault(None, {}))

    @property
    def profile(self) -> MutableMapping[Any, Any]:
        """Kept between games, so only for JSON's types. Only a player's live game changes that."""
        return self._guarded(self._stores.setdefault(PROFILE, {}))

    def store_for(self, snake: Snake | Item) -> MutableMapping[Any, Any]:
        """For one snake; or for one food or tile, with which it goes when that has left play."""
        if isinstance(snake, Item):
            snake._stores = snake._stores or {}
            return self._guarded(snake._stores.setdefault(self.id, {}))
        return self._guarded(self._stores.setdefault(snake.seat, {}))

    def _guarded(self, store: dict[Any, Any]) -> MutableMapping[Any, Any]:
        self._guard.work += costs.LOOK
        if self._guard.mode < Mode.ASKING:
            return store
        return ReadOnly(store, lambda: self._guard.allow_change("its store"), (Snake, Item))
