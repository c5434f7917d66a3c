"""Turns the `Saved` annotations of a class into a table in a snapshot, and back."""

import dataclasses
from collections import deque
from collections.abc import Iterator
from functools import cache, cached_property
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic import Field, create_model

from glowsnake import limits
from glowsnake.content.effects import EffectCall
from glowsnake.content.kinds import Food, Status, Tile
from glowsnake.content.table import Table
from glowsnake.engine.board import Item
from glowsnake.engine.chance import Chance
from glowsnake.engine.saved import SavedAs, Whole
from glowsnake.engine.snake import ActiveStatus, Snake
from glowsnake.engine.world import World
from glowsnake.grid import BY_LETTER, Direction
from glowsnake.saves import codecs
from glowsnake.saves.codecs import Codec, GoneError, ImpossibleError, Reader

Shapes = dict[str, tuple[Any, Any]]
"""The type and the default of each key, as `create_model` takes them."""
_OFFSETS = {letter: (each.dx, each.dy) for letter, each in BY_LETTER.items()}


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


class Part:
    """The keys of a table that stand for one attribute."""

    def shapes(self) -> Shapes:
        raise NotImplementedError

    def write(self, owner: Any, world: World, table: dict[str, Any]) -> None:
        raise NotImplementedError

    def read(self, stored: Any, reader: Reader) -> Iterator[tuple[str, Any]]:
        """The attributes to set, with their values."""
        raise NotImplementedError


class Key(Part):
    """An attribute that is one key."""

    def __init__(self, cls: type, field: Declared) -> None:
        self.name, self.always = field.name, field.mark.always
        self.key = field.mark.key or field.name.removeprefix("_")
        options = get_args(field.type) if get_origin(field.type) in (Union, UnionType) else ()
        self.optional = NoneType in options
        kinds = tuple(each for each in options if each is not NoneType) or (field.type,)
        self.codec = codec_for(Union[kinds], field.bounds, field.mark)  # noqa: UP007
        self.make_default = _default_of(cls, field.name)
        self.default = self.make_default()

    def shapes(self) -> Shapes:
        shape = self.codec.shape
        return {self.key: (shape, ...) if self.always else (shape | None, None)}

    def write(self, owner: Any, world: World, table: dict[str, Any]) -> None:
        value = getattr(owner, self.name)
        if value is None or (not self.always and value == self.default):
            return
        if (data := self.codec.write(value, world)) is not None:
            table[self.key] = data

    def read(self, stored: Any, reader: Reader) -> Iterator[tuple[str, Any]]:
        data = getattr(stored, self.key)
        if data is None and self.always:
            raise ImpossibleError(f"the key {self.key} is missing.")
        try:
            yield self.name, self.make_default() if data is None else self.codec.read(data, reader)
        except GoneError:
            if not self.optional:
                raise
            yield self.name, None


def _default_of(cls: type, name: str) -> Any:
    field = getattr(cls, "__dataclass_fields__", {}).get(name)
    if field and field.default_factory is not dataclasses.MISSING:
        return field.default_factory
    default = None if not field or field.default is dataclasses.MISSING else field.default
    return lambda: default


class Body(Part):
    """A snake's cells, as its head and its ways. A cell is only spelt out, as a jump, where the
    body crosses an edge or a link."""

    def shapes(self) -> Shapes:
        longest = 4 * limits.BOARD_SIDE**2
        return {
            "head": (tuple[Whole, Whole], ...),
            "ways": (Annotated[str, Field(pattern="^[UDLR]+$", max_length=longest)], ...),
            "jumps": (list[Annotated[list[Whole], Field(min_length=3, max_length=3)]], ...),
        }

    def write(self, owner: Snake, world: World, table: dict[str, Any]) -> None:
        jumps = []
        expected = owner.head
        for index, ((x, y), way) in enumerate(zip(owner._cells, owner._ways, strict=True)):
            if (x, y) != expected:
                jumps.append([index, x, y])
            dx, dy = _OFFSETS[way]
            expected = (x - dx, y - dy)
        table.update(head=list(owner.head), ways="".join(owner._ways), jumps=jumps)

    def read(self, stored: Any, reader: Reader) -> Iterator[tuple[str, Any]]:
        jumps = {index: (x, y) for index, x, y in stored.jumps}
        if not all(0 < index < len(stored.ways) for index in jumps):
            raise ImpossibleError("a snake has a jump that is not in its body.")
        cells = []
        x, y = stored.head
        for index, way in enumerate(stored.ways):
            if index in jumps:
                x, y = jumps[index]
            cells.append((x, y))
            dx, dy = _OFFSETS[way]
            x, y = x - dx, y - dy
        yield from (("_cells", deque(cells)), ("_ways", deque(stored.ways)))


class Record(Codec):
    """A table of an object's saved attributes."""

    def __init__(self, cls: type, inline: dict[str, Part] | None = None) -> None:
        self.cls = cls
        self.parts: list[Part] = [
            (inline or {})[field.name]
            if field.mark.form == "inline"
            else Body()
            if field.mark.form == "body"
            else Key(cls, field)
            for field in declared(cls)
        ]

    def shapes(self) -> Shapes:
        return {key: shape for part in self.parts for key, shape in part.shapes().items()}

    @cached_property
    def shape(self) -> Any:
        return table_model(self.shapes())

    def write(self, value: Any, world: World) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for part in self.parts:
            part.write(value, world, table)
        return table

    def attributes(self, stored: Any, reader: Reader) -> Iterator[tuple[str, Any]]:
        for part in self.parts:
            yield from part.read(stored, reader)

    def read(self, data: Any, reader: Reader) -> Any:
        return self.cls(**dict(self.attributes(data, reader)))


class ItemRecord(Record):
    """An item written in full, as it may have left the board. Reading gives one object a serial."""

    def read(self, data: Any, reader: Reader) -> Item:
        if data.serial not in reader.items:
            reader.items[data.serial] = super().read(data, reader)
        return reader.items[data.serial]


def table_model(shapes: Shapes) -> type[Table]:
    fields: dict[str, Any] = dict(shapes)
    return create_model("Stored", __base__=Table, **fields)


def codec_for(kind: Any, bounds: tuple[Any, ...], mark: SavedAs) -> Codec:
    """The codec for an attribute's type. A new type of saved attribute gets a case here."""
    shape = Annotated[kind, *bounds] if bounds else kind
    if mark.kind:
        return codecs.EntryId(mark.kind, mark.if_gone)
    if mark.form:
        return codecs.Twin() if mark.form == "twin" else codecs.OnBoard()
    if kind is Item:
        return item_record()
    if kind == list[Direction]:
        return codecs.Letters(bounds)
    if kind == dict[str, ActiveStatus]:
        return codecs.Statuses(Record(ActiveStatus))
    if kind in _BY_TYPE:
        return _BY_TYPE[kind]
    origin = get_origin(kind)
    if origin is list:
        return codecs.ListOf(codec_for(get_args(kind)[0], (), mark))
    if origin is set:
        return codecs.Converted(GenericAlias(list, get_args(kind)), sorted, set)
    if origin is dict:
        return codecs.Converted(shape, lambda table: dict(sorted(table.items())), dict)
    if origin is tuple:
        return codecs.Converted(shape, list, tuple)
    if kind is float:
        return codecs.Converted(shape, float, float)
    if origin is Annotated or kind in (bool, int, str):
        return Codec(shape)
    return Record(kind)


_BY_TYPE: dict[Any, Codec] = {
    Snake: codecs.Seat(),
    Direction: codecs.Letter(),
    Chance: codecs.RandomState(),
    Status: codecs.Entry("status"),
    Food | Tile: codecs.Entry("item"),
    tuple[EffectCall, ...]: codecs.EffectCalls(),
}


@cache
def item_record() -> ItemRecord:
    return ItemRecord(Item)
