"""The mods' stores and random states in a snapshot."""

import marshal
from collections import defaultdict
from typing import Annotated, Any

from pydantic import Field

from glowsnake import limits
from glowsnake.engine.hooks.mod import PROFILE, Mod
from glowsnake.engine.rules.board.items import Expiry
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.saved import Whole, Word
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError, Problem, quoted
from glowsnake.saves import values
from glowsnake.saves.codecs import ImpossibleError, RandomState, Reader
from glowsnake.saves.records import table_model

_ITEMS = "items"
"""Beside None and the seats, the key of the stores that go with items."""
_MAY_HOLD_ITEMS = frozenset({dict, list, set, tuple, Item})
_MUTABLE = (dict, list, set)
_UNORDERED = (
    "has a set of text, snakes or items, whose order differs from run to run. If that order"
    " matters, saves and replays will stray: use sorted(), a list or a dict."
)


class Stores:
    """The random state and the stores of each mod that has used either."""

    def __init__(self) -> None:
        keys = {
            "mod": (Word, ...),
            "random": (RandomState, ...),
            "store": (Annotated[str, Field(max_length=limits.STORE_BYTES)], ...),
            "aliases": (list[Annotated[list[Whole], Field(min_length=2, max_length=2)]], []),
        }
        records = Annotated[list[table_model(keys)], Field(max_length=2 * limits.MODS)]  # type: ignore[misc, valid-type]
        self.shapes: dict[str, tuple[Any, Any]] = {"stores": (records, ...)}

    def write(self, owner: World, world: World) -> dict[str, Any]:
        records, keys = [], (None, PROFILE, *range(len(world.snakes)))
        by_item = _stores_of_items(world) if owner.mods else {}
        for _, mod in sorted(owner.mods.items()):
            stores: dict[Any, Any] = {key: s for key in keys if (s := mod._stores.get(key))}
            if mod.id in by_item:
                stores[_ITEMS] = by_item[mod.id]
            if stores or mod._random.state != mod._first_state:
                random = f"{mod._random.state:016x}"
                records.append({"mod": mod.id, "random": random, **_record_of(world, mod, stores)})
        return {"stores": records}

    def read(self, stored: Any, reader: Reader) -> dict[str, Any]:
        world = reader.world
        for each in stored.stores:
            if each.mod not in world.contents.settings:
                continue
            stores = _table_of_tables(values.loads(each.store, reader), each.mod)
            if each.aliases:
                try:
                    _rejoin_aliases(stores, dict(each.aliases), [])
                except RecursionError:
                    raise ImpossibleError(f"the store of {each.mod} is damaged.") from None
            for item, store in _table_of_tables(stores.pop(_ITEMS, {}), each.mod).items():
                if isinstance(item, Item):  # else its kind has gone
                    item._stores = {**(item._stores or {}), each.mod: store}
            mod = world.mod(each.mod)
            mod._random.state, mod._stores = int(each.random, 16), stores
        return {}


def _table_of_tables(stores: Any, mod_id: str) -> dict[Any, Any]:
    if type(stores) is not dict or any(type(store) is not dict for store in stores.values()):
        raise ImpossibleError(f"the store of {mod_id} is not a table.")
    return stores


def _may_hold_items(stores: dict[Any, Any]) -> bool:
    """`marshal` takes only the built-in types, and looks through them far faster than Python."""
    try:
        marshal.dumps(stores)
    except ValueError:
        return True
    return False


def _stores_of_items(world: World) -> dict[str, dict[Item, Any]]:
    """By mod, for each item that a mod can still meet: on the board, in a timer or in a store."""
    tasks = (timer.task for timer in world.clock.timers if not isinstance(timer.task, Expiry))
    waiting: list[Any] = [
        *(item for item in world.board.items() if item._stores),
        *(value for task in tasks for value in vars(task).values() if type(value) is Item),
        *(mod._stores for mod in world.mods.values() if _may_hold_items(mod._stores)),
    ]
    seen: dict[int, Any] = {}
    while waiting:
        if id(value := waiting.pop()) not in seen:
            seen[id(value)] = value
            parts = (value._stores,) if type(value) is Item else value
            parts = (*value, *value.values()) if type(value) is dict else parts
            waiting += [part for part in parts if type(part) in _MAY_HOLD_ITEMS]
    found = defaultdict[str, dict[Item, Any]](dict)
    for item in sorted((v for v in seen.values() if type(v) is Item), key=lambda v: v.serial):
        for mod_id, store in (item._stores or {}).items():
            if store:
                found[mod_id][item] = store
    return found


def _record_of(world: World, mod: Mod, stores: dict[Any, Any]) -> dict[str, Any]:
    file, whose = world.contents.mods[mod.id].code_file, f"the store of the mod {quoted(mod.id)}"
    survey = _Survey()
    try:
        # Lists that share lists can be small in memory and endless as text, so measure first.
        if (
            survey.size_of(stores) > limits.STORE_BYTES
            or len(text := values.dumps(stores, world)) > limits.STORE_BYTES
        ):
            raise GlowsnakeError(f"it is over the limit of {limits.STORE_BYTES // limits.MB} MB.")
    except (GlowsnakeError, RecursionError) as error:
        why = error if isinstance(error, GlowsnakeError) else GlowsnakeError("it is too deep.")
        world.guard.report(Problem(file, 1, f"{whose} is left out of saves: {why}", mod.id), why)
        return {"store": values.dumps({}, world)}
    if survey.unordered:
        world.guard.report(Problem(file, 1, f"{whose} {_UNORDERED}", mod.id, warning=True))
    return {"store": text, **({"aliases": survey.aliases} if survey.aliases else {})}


class _Survey:
    """Numbers a store's lists, dicts and sets in the order that they are met."""

    def __init__(self) -> None:
        self.aliases: list[list[int]] = []
        """Pairs of numbers: the first is the same object as the second."""
        self.unordered = False
        self._numbers: dict[int, int] = {}
        self._sizes: dict[int, int] = {}

    def size_of(self, value: Any) -> int:
        """At most the length of its text."""
        kind, key = type(value), id(value)
        if kind in _MUTABLE:
            number = len(self._numbers) + len(self.aliases)
            if key in self._numbers:
                if key not in self._sizes:
                    raise GlowsnakeError("it has a list or a dict that holds itself.")
                self.aliases.append([number, self._numbers[key]])
                return self._sizes[key]
            self._numbers[key] = number
        elif kind is not tuple:
            return len(value) if kind is str else 1
        size = 1
        for part in value.values() if kind is dict else value:
            size += 1 if type(part) is int else self.size_of(part)
            if size > limits.STORE_BYTES:
                break
        if kind is set and len(value) > 1 and any(map(_hash_varies, value)):
            self.unordered = True
        if kind is not tuple:
            self._sizes[key] = size
        return size


def _hash_varies(value: Any) -> bool:
    if type(value) is tuple:
        return any(map(_hash_varies, value))
    return value is None or isinstance(value, str | Snake | Item)


def _rejoin_aliases(value: Any, aliases: dict[int, int], met: list[Any]) -> Any:
    """Make one object again of each pair of aliases, counting as `_Survey` does."""
    if type(value) is tuple:
        return tuple(_rejoin_aliases(part, aliases, met) for part in value)
    if type(value) in _MUTABLE:
        earlier = aliases.get(len(met), len(met))
        first = met[earlier] if earlier < len(met) else None
        if first == value:  # they may differ once a mod's items have gone
            met.append(first)
            return first
        met.append(value)
        if type(value) is not set:  # which can hold no list, dict or set
            for key in value if type(value) is dict else range(len(value)):
                value[key] = _rejoin_aliases(value[key], aliases, met)
    return value
