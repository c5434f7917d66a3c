"""A way to use `lru_cache` on a call whose arguments, such as tables, cannot be hashed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class KeyedCall:
    """Two are equal if their keys are, so `lru_cache(KeyedCall.run)` runs only the first."""

    key: Hashable
    function: Callable[[], Any] = field(compare=False)

    def run(self) -> Any:
        return self.function()
