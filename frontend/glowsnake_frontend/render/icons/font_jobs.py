"""The worker's side of a translation's font: it keeps the font open, and sets words in it."""

import msgpack

from glowsnake_frontend.text.typeface import Typeface, Word

_open: dict[int, Typeface] = {}


def answer(job: bytes) -> bytes:
    """A job names a font by its number, and has its file, or a word to measure or to draw."""
    result: object
    match msgpack.unpackb(job):
        case [number, bytes(file)]:
            _open[number] = Typeface.of(file)
            result = _open[number].letters()
        case [number, word]:
            result = _open[number].width(Word(*word))
        case [number, word, size]:
            result = _open[number].draw(Word(*word), size)
    packed: bytes = msgpack.packb(result)
    return packed
