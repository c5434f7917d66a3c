"""A view of a dict through which nothing in it can be changed."""

import copy
from collections.abc import Callable, Iterator, MutableMapping
from typing import Any

_PLAIN = frozenset({int, float, str, bool, type(None)})


class ReadOnly(MutableMapping[Any, Any]):
    """Reading gives a copy, except of the `shared` types. Writing only calls `refuse`."""

    def __init__(
        self, store: dict[Any, Any], refuse: Callable[[], None], shared: tuple[type, ...]
    ) -> None:
        self._store, self._refuse, self._shared = store, refuse, shared

    def __getitem__(self, key: Any) -> Any:
        return self._copied(self._store[key])

    def get(self, key: Any, default: Any = None) -> Any:
        return self._copied(self._store[key]) if key in self._store else default

    def __iter__(self) -> Iterator[Any]:
        return iter(self._store)

    def __len__(self) -> int:
        return len(self._store)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._refuse()

    def __delitem__(self, key: Any) -> None:
        self._refuse()

    def _copied(self, value: Any) -> Any:
        if type(value) in _PLAIN or isinstance(value, str):  # a Direction is a str
            return value
        if isinstance(value, dict):
            return {key: self._copied(part) for key, part in value.items()}
        if type(value) in (list, tuple):
            return type(value)([p if type(p) in _PLAIN else self._copied(p) for p in value])
        return value if isinstance(value, self._shared) else copy.copy(value)
