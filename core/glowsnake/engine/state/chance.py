"""Seeded random numbers whose whole state is one integer, so they are cheap to save and fork."""

import hashlib
import random
from functools import lru_cache
from typing import Any

_MASK = 2**64 - 1
_STRIDE = 0x9E3779B97F4A7C15


def _first_state(seed: str) -> int:
    """Hashing the text keeps the seeds -1 and 1 apart."""
    return int.from_bytes(hashlib.sha256(seed.encode()).digest()[:8])


_known_state = lru_cache(maxsize=64)(_first_state)  # forks use the same seeds over and over


class Chance(random.Random):
    """The SplitMix64 generator behind the methods of `random.Random`."""

    __slots__ = ("state",)
    state: int

    def __init__(self, x: Any = None) -> None:
        self.state = _known_state(repr(x))

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.state = _first_state(repr(a))

    def getstate(self) -> tuple[int]:
        return (self.state,)

    def setstate(self, state: tuple[Any, ...]) -> None:
        (self.state,) = state

    def getrandbits(self, k: int, /) -> int:
        if k > 64:
            return self.getrandbits(64) << (k - 64) | self.getrandbits(k - 64)
        self.state = bits = (self.state + _STRIDE) & _MASK
        bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
        return (bits ^ bits >> 31) >> (64 - k)

    def below(self, stop: int) -> int:
        """What `randrange(stop)` gives, without its checks."""
        bits = stop.bit_length()
        while (number := self.getrandbits(bits)) >= stop:
            pass
        return number

    def skip(self) -> None:
        """Use up one number."""
        self.state = (self.state + _STRIDE) & _MASK

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # The inherited method keeps half of each pair for the next call, outside `state`.
        return self.normalvariate(mu, sigma)
