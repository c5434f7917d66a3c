"""An entry's `frames` and `fps`, which say that its pictures are strips."""

from typing import Any

from glowsnake.assets.store import PIXEL_SUFFIXES
from glowsnake.content.source import Raw, Text
from glowsnake.content.table import Mistake, failure

KEYS = ("frames", "fps")
_NOT_PICTURES = ("name", "description")


def with_strips(table: Raw, *, written_here: bool) -> Raw:
    """The table without those keys, and with each picture named as in `walk.png#4@12`.

    Inherited keys may find no picture, since an entry may have replaced its parent's.
    """
    given = {key: table[key] for key in KEYS if key in table}
    for key, value in given.items():
        if type(value) is not int or not 0 < value < 10**9:
            raise failure([Mistake((key,), " must be a whole number, from 1.")])
    if "frames" not in given:
        raise failure([Mistake(("fps",), " needs frames. A GIF or a WebP has its own timing.")])
    ending = "#" + "@".join(map(str, given.values()))
    rest = {key: value for key, value in table.items() if key not in KEYS}
    marked = {k: v if k in _NOT_PICTURES else _marked(v, ending) for k, v in rest.items()}
    if marked == rest and written_here:
        words = ' needs a picture file to cut up, such as icon = "strip.png".'
        raise failure([Mistake(("frames",), words)])
    return marked


def _marked(value: Any, ending: str) -> Any:
    if isinstance(value, list):
        return [_marked(each, ending) for each in value]
    if isinstance(value, Text) and value.lower().endswith(PIXEL_SUFFIXES):
        return Text(value + ending, value.source, value.path)
    return value
