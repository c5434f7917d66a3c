"""What a mod keeps in one game."""

import copy
from collections.abc import Iterator, Mapping, MutableMapping
from random import Random
from types import MappingProxyType
from typing import Any

from glowsnake.engine.board import Item
from glowsnake.engine.chance import Chance
from glowsnake.engine.guard import Guard, Mode
from glowsnake.engine.snake import Snake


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
        self._stores: dict[int | None, dict[Any, Any]] = {}

    @property
    def random(self) -> Random:
        """Seeded by the game. Questions and drawing get a copy, so they use up nothing."""
        return copy.copy(self._random) if self._guard.mode >= Mode.ASKING else self._random

    @property
    def store(self) -> MutableMapping[Any, Any]:
        """For the whole game."""
        return self._guarded(self._stores.setdefault(None, {}))

    def store_for(self, snake: Snake | Item) -> MutableMapping[Any, Any]:
        """For one snake; or for one food or tile, with which it goes when that has left play."""
        if isinstance(snake, Item):
            snake._stores = snake._stores or {}
            return self._guarded(snake._stores.setdefault(self.id, {}))
        return self._guarded(self._stores.setdefault(snake.seat, {}))

    def _guarded(self, store: dict[Any, Any]) -> MutableMapping[Any, Any]:
        return _ReadOnly(store, self._guard) if self._guard.mode >= Mode.ASKING else store


class _ReadOnly(MutableMapping[Any, Any]):
    def __init__(self, store: dict[Any, Any], guard: Guard) -> None:
        self._store, self._guard = store, guard

    def __getitem__(self, key: Any) -> Any:
        return _copied(self._store[key])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._store)

    def __len__(self) -> int:
        return len(self._store)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._guard.allow_change("its store")

    def __delitem__(self, key: Any) -> None:
        self._guard.allow_change("its store")


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(part) for key, part in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(_copied, value))
    return value if isinstance(value, Snake | Item) else copy.copy(value)
