"""A cache for builds and catalogs, which take megabytes each."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
_KEPT = 4


class Recent(Generic[T]):
    """Holds the last few that were asked for, and finds any other that is still in use."""

    def __init__(self) -> None:
        self._alive = WeakValueDictionary[str, T]()
        self._kept = deque[T](maxlen=_KEPT)

    def get(self, key: str, make: Callable[[], T]) -> T:
        if (value := self._alive.get(key)) is None:
            value = self._alive[key] = make()
        if value in self._kept:
            self._kept.remove(value)
        self._kept.append(value)
        return value
