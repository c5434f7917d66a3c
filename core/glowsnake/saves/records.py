"""Turns the `Saved` annotations of a class into a table in a snapshot, and back."""

from collections.abc import Mapping
from dataclasses import MISSING
from functools import cache, cached_property, partial
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Protocol, Union, get_args, get_origin, get_type_hints

from pydantic import GetPydanticSchema, TypeAdapter, create_model

from glowsnake.content.effects import EffectCall
from glowsnake.content.kinds import Food, Status, Tile
from glowsnake.content.table import Table
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.chance import Chance
from glowsnake.engine.state.saved import SavedAs
from glowsnake.engine.state.snake import ActiveStatus, Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction
from glowsnake.saves import codecs
from glowsnake.saves.codecs import Codec, GoneError, ImpossibleError, Reader

Shapes = dict[str, tuple[Any, Any]]
"""The type and the default of each key, as `create_model` takes them."""


class Declared(NamedTuple):
    """A saved attribute."""

    name: str
    type: Any
    bounds: tuple[Any, ...]
    mark: SavedAs


@cache
def declared(cls: type) -> tuple[Declared, ...]:
    found = []
    for name, hint in get_type_hints(cls, include_extras=True).items():
        kind, *extras = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        for mark in [each for each in extras if isinstance(each, SavedAs)]:
            found.append(Declared(name, kind, tuple(e for e in extras if e is not mark), mark))
    return tuple(found)


class Part(Protocol):
    """The keys of a table that stand for one attribute which is too big for a single key."""

    shapes: Shapes

    def write(self, owner: Any, world: World) -> dict[str, Any]: ...

    def read(self, stored: Any, reader: Reader) -> dict[str, Any]:
        """The attributes to set, with their values."""


class Key:
    """An attribute that is one key."""

    def __init__(self, cls: type, field: Declared) -> None:
        self.name, self.always = field.name, field.mark.always
        self.key = field.mark.key or field.name.removeprefix("_")
        options = get_args(field.type) if get_origin(field.type) in (Union, UnionType) else ()
        self.optional = NoneType in options
        kinds = tuple(each for each in options if each is not NoneType) or (field.type,)
        self.codec = codec_for(Union[kinds], field.bounds, field.mark)  # noqa: UP007
        shape = self.codec.shape
        self.shapes: Shapes = {self.key: (shape, ...) if self.always else (shape | None, None)}
        self._make_default = partial(_default_of, cls, field.name)
        self.default = None if self.always else self._make_default()

    def value(self, data: Any, reader: Reader) -> Any:
        if data is None:
            if self.always:
                raise ImpossibleError(f"the key {self.key} is missing.")
            # A new one, since a copy would share what is inside it with every restored game.
            return None if self.default is None else self._make_default()
        try:
            return self.codec.read(data, reader)
        except GoneError:
            if self.optional:
                return None
            raise


def _default_of(cls: type, name: str) -> Any:
    if issubclass(cls, tuple):
        return getattr(cls, "_field_defaults", {}).get(name)
    field = getattr(cls, "__dataclass_fields__", {}).get(name)
    if field and field.default_factory is not MISSING:
        return field.default_factory()
    return None if not field or field.default is MISSING else field.default


class Record:
    """A table of an object's saved attributes."""

    def __init__(self, cls: type, inline: Mapping[str, Part] = {}) -> None:
        self.cls = cls
        self.parts: list[Key | Part] = [
            inline[field.name] if field.mark.form == "inline" else Key(cls, field)
            for field in declared(cls)
        ]
        self.shapes = {key: shape for part in self.parts for key, shape in part.shapes.items()}
        self._inline = [part for part in self.parts if not isinstance(part, Key)]
        self._keys = [part for part in self.parts if isinstance(part, Key)]

    @cached_property
    def shape(self) -> Any:
        return table_model(self.shapes)

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.shape)

    def write(self, owner: Any, world: World) -> dict[str, Any]:
        table = {}
        for key in self._keys:
            value = getattr(owner, key.name)
            if value is None or value == key.default:
                continue
            if key.codec.write:
                value = key.codec.write(value, world)
            if value is not None:
                table[key.key] = value
        for part in self._inline:
            table.update(part.write(owner, world))
        return table

    def read(self, stored: Any, reader: Reader) -> Any:
        assert not self._inline
        data = vars(stored)
        return self.cls(**{key.name: key.value(data[key.key], reader) for key in self._keys})

    def fill(self, owner: object, stored: Any, reader: Reader) -> None:
        """Set an existing object's attributes, in the order of their declaration."""
        data = vars(stored)
        for part in self.parts:
            if isinstance(part, Key):
                setattr(owner, part.name, part.value(data[part.key], reader))
            else:
                for name, value in part.read(stored, reader).items():
                    setattr(owner, name, value)


def table_model(shapes: Mapping[str, Any]) -> Any:
    """The type of a table with these keys. Its model is made on first use, for a quicker start."""
    model = cache(lambda: create_model("Stored", __base__=Table, **shapes))
    return Annotated[Any, GetPydanticSchema(lambda _, handler: handler.generate_schema(model()))]


def read_item(stored: Any, reader: Reader) -> Item:
    """An item is written in full, as it may have left the board. One serial gives one object."""
    if stored.serial not in reader.items:
        reader.items[stored.serial] = ITEM.read(stored, reader)
    return reader.items[stored.serial]


def codec_for(kind: Any, bounds: tuple[Any, ...], mark: SavedAs) -> Codec:
    """The codec for an attribute's type. A new type of saved attribute gets a case here."""
    shape, origin = Annotated[kind, *bounds] if bounds else kind, get_origin(kind)
    if mark.kind:
        return codecs.entry_id(mark.kind, mark.if_gone)
    if known := _BY_FORM_OR_TYPE.get(mark.form or kind):
        return known
    if kind is Item:
        return Codec(ITEM.shape, ITEM.write, read_item)
    if kind == list[Direction]:
        return codecs.directions(bounds)
    if kind == dict[str, ActiveStatus]:
        return codecs.statuses(codec_for(ActiveStatus, (), mark))
    if origin is list:
        return codecs.list_of(codec_for(get_args(kind)[0], (), mark))
    if origin is set:
        return codecs.converted(GenericAlias(list, get_args(kind)), sorted, set)
    if origin is dict:
        return codecs.converted(shape, lambda table: dict(sorted(table.items())), dict)
    if origin is tuple or kind is float:
        return codecs.converted(shape, list if origin else float, origin or float)
    if origin is Annotated or kind in (bool, int, str):
        return Codec(shape)
    record = Record(kind)
    return Codec(record.shape, record.write, record.read)


_BY_FORM_OR_TYPE: dict[Any, Codec] = {
    "twin": codecs.TWIN,
    "on_board": codecs.ON_BOARD,
    Snake: codecs.SEAT,
    Direction: codecs.DIRECTION,
    Chance: codecs.CHANCE,
    Status: codecs.entry("status"),
    Food | Tile: codecs.entry("item"),
    tuple[EffectCall, ...]: codecs.EFFECTS,
}
ITEM = Record(Item)
