"""Python values as JSON text that gives back the same types: for stores and commands.

Lists and scalars stand as they are. Anything else is a table with one key, which names its type.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any

from glowsnake.content.effects import EffectCall
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction
from glowsnake.problems import GlowsnakeError
from glowsnake.saves.codecs import GoneError, ImpossibleError, Reader
from glowsnake.saves.records import ITEM, read_item

_as_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_PLAIN = frozenset({type(None), bool, int, float, str})


def dumps(value: Any, world: World) -> str:
    try:
        return _as_text(_encode(value, world))
    except (RecursionError, ValueError):
        raise GlowsnakeError("a value that is so deep or so huge cannot be saved.") from None


def loads(text: str, reader: Reader) -> Any:
    def item(table: Any) -> Item | None:
        try:
            return read_item(ITEM.adapter.validate_python(table), reader)
        except GoneError:
            return None

    makers: dict[str, Callable[[Any], Any]] = {
        "tuple": tuple,
        "set": set,
        "dict": dict,
        "direction": Direction,
        "snake": reader.world.snakes.__getitem__,
        "item": item,
    }

    def decode(table: dict[str, Any]) -> Any:
        if len(table) != 1:
            return table  # the record of an item
        ((kind, value),) = table.items()
        return makers[kind](value)

    try:
        return json.loads(text, object_hook=decode)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise ImpossibleError("a stored value is damaged.") from None


def _parts(values: Iterable[Any], world: World) -> list[Any]:
    return [each if type(each) in _PLAIN else _encode(each, world) for each in values]


def _encode(value: Any, world: World) -> Any:
    kind = type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, str):
        return {"direction": value.value} if isinstance(value, Direction) else value
    if kind is list:
        return _parts(value, world)
    if kind is tuple:
        return {"tuple": _parts(value, world)}
    if kind is set:
        return {"set": sorted((_encode(part, world) for part in value), key=json.dumps)}
    if kind is dict:
        return {"dict": [_parts(pair, world) for pair in value.items()]}
    if kind is Snake:
        return {"snake": value.seat}
    if kind is Item:
        return {"item": ITEM.write(value, world)}
    if kind is EffectCall:
        return _encode(value.table(), world)
    raise GlowsnakeError(
        f"a value of the type {kind.__name__} cannot be saved. Use numbers, text, None,"
        " snakes and items, and plain lists, tuples, sets and dicts."
    )
