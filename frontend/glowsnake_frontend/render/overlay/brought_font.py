"""A font that a translation brings. Only a worker reads the file, as with every mod's font."""

from collections import Counter
from typing import Any

import msgpack

from glowsnake_frontend.render.icons.raster import WORDS
from glowsnake_frontend.render.icons.raster_pool import DrawingError, RasterPool
from glowsnake_frontend.text.typeface import Ink, Word


class BroughtFont:
    """Answers as a `Typeface` does. Once it has failed, it has no letters."""

    def __init__(self, pool: RasterPool, number: int, file: bytes) -> None:
        self._pool, self._number, self._spent = pool, number, Counter[str]()
        self.failure = ""
        self._letters = frozenset(self._ask(file) or ())

    def has(self, text: str) -> bool:
        return not self.failure and self._letters.issuperset(map(ord, text))

    def width(self, word: Word) -> float:
        return float(self._ask(word) or 0)

    def draw(self, word: Word, size: int) -> Ink:
        return Ink(*(self._ask(word, size) or (0, 0, 0, 0, b"")))

    def _ask(self, *question: object) -> Any:
        """It waits, since text is laid out by the answer."""
        if self.failure:
            return None
        job = WORDS + msgpack.packb([self._number, *question])
        try:
            return msgpack.unpackb(self._pool.draw(job, "", self._spent).result())
        except DrawingError as error:
            self.failure = str(error)
            return None
