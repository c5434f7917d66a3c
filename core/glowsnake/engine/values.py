"""Python values as JSON text that gives back the same types: for stores and commands.

Lists and scalars stand as they are. Anything else is a table with one key, which names its type.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from glowsnake.content.effects import EffectCall
from glowsnake.engine.board import Item
from glowsnake.engine.snake import Snake
from glowsnake.grid import Direction
from glowsnake.problems import GlowsnakeError

if TYPE_CHECKING:
    from glowsnake.engine.world import World

FindItem = Callable[[Mapping[str, Any]], Item | None]


def dumps(value: Any) -> str:
    try:
        return json.dumps(_encode(value), separators=(",", ":"))
    except (RecursionError, ValueError):
        raise GlowsnakeError("a value that is so deep or so huge cannot be saved.") from None


def loads(text: str, world: World, find_item: FindItem) -> Any:
    def decode(table: dict[str, Any]) -> Any:
        if len(table) != 1:
            return table  # the record of an item
        ((kind, value),) = table.items()
        if kind == "snake":
            return world.snakes[value]
        makers: dict[str, Callable[[Any], Any]] = {
            "tuple": tuple,
            "set": set,
            "dict": dict,
            "direction": Direction,
            "item": find_item,
        }
        return makers[kind](value)

    return json.loads(text, object_hook=decode)


def item_record(item: Item) -> dict[str, Any]:
    record = {
        "id": item.id,
        "cell": list(item.cell),
        "serial": item.serial,
        "born_ms": item.born_ms or None,
        "expires_ms": item.expires_ms,
        "owner": item.owner and item.owner.seat,
        "twin": item.twin and item.twin.serial,
        "spawner": item._spawner,
    }
    return {key: value for key, value in record.items() if value is not None}


def _encode(value: Any) -> Any:
    kind = type(value)
    if value is None or kind in (bool, int, float):
        return value
    if isinstance(value, str):
        return {"direction": value.value} if isinstance(value, Direction) else value
    if kind is list:
        return [_encode(part) for part in value]
    if kind is tuple:
        return {"tuple": [_encode(part) for part in value]}
    if kind is set:
        return {"set": sorted((_encode(part) for part in value), key=json.dumps)}
    if kind is dict:
        return {"dict": [[_encode(key), _encode(part)] for key, part in value.items()]}
    if kind is Snake:
        return {"snake": value.seat}
    if kind is Item:
        return {"item": item_record(value)}
    if kind is EffectCall:
        return _encode(value.table())
    raise GlowsnakeError(
        f"a value of the type {kind.__name__} cannot be saved. Use numbers, text, None,"
        " snakes and items, and plain lists, tuples, sets and dicts."
    )
