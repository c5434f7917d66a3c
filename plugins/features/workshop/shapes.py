"""What sort of value a key takes, from the schema of the mods that are on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from glowsnake import Catalog, tools

Schema = dict[str, Any]
_FITTING: dict[str, type | tuple[type, ...]] = {
    "flag": bool,
    "switch": bool,
    "number": (int, float),
    "formula": (int, float, str),
    "list": list,
    "table": dict,
    "map": dict,
    "effects": dict,
}
_OF_A_TYPE = {"boolean": "switch", "integer": "number", "number": "number", "string": "text"}


@dataclass(frozen=True)
class Shape:
    sort: str
    """One of `_FITTING`, or `text`, `choice`, `color`, `icon`, `name` or `any`."""
    schema: Schema

    @property
    def is_whole(self) -> bool:
        return "integer" in self.schema.get("type", ())


class Shapes:
    def __init__(self, catalog: Catalog) -> None:
        schema = tools.mod_schema(catalog)
        self._kinds, self._defined = schema["properties"], schema["definitions"]
        self.effects: dict[str, Schema] = self._defined["effect-table"]["properties"]
        self.icons: list[str] = self._defined["a-icon"]["anyOf"][0]["enum"]

    def of_kind(self, kind: str) -> Schema:
        return dict(self._kinds.get(kind, {}).get("additionalProperties", {}))

    def shape(self, schema: Schema, value: Any = None) -> Shape:
        """Of the ways in which the key may be written, the one in use, or else the first."""
        ways = self._ways(schema, {})
        fitting = (w for w in ways if value is None or isinstance(value, _FITTING.get(w.sort, str)))
        return next(fitting, Shape("any", schema))

    def inside(self, shape: Shape, step: str | int) -> Schema:
        if shape.sort == "effects":
            return self.effects.get(str(step), {})
        if shape.sort == "table":
            return dict(shape.schema["properties"].get(step, {}))
        inner = shape.schema.get("items" if shape.sort == "list" else "additionalProperties")
        return inner if isinstance(inner, dict) else {}

    def _ways(self, schema: Schema, outer: Schema) -> Iterator[Shape]:
        """A key's own description and default count before those of its type."""
        own = {key: part for key, part in schema.items() if key not in ("$ref", "anyOf")} | outer
        name = schema.get("$ref", "").rpartition("/")[2]
        if name == "effect-table":
            yield Shape("effects", own)
        elif name in ("a-color", "a-icon", "a-formula"):
            yield Shape(name[2:], own)
        elif name.startswith("a-"):
            yield Shape("name", own | {"kind": name[2:]})
        elif name:
            yield from self._ways(self._defined[name], own)
        elif "anyOf" in schema:
            for way in schema["anyOf"]:
                yield from self._ways(way, own)
        elif sort := _sort_of(own):
            yield Shape(sort, own)


def _sort_of(schema: Schema) -> str | None:
    types = schema.get("type", "")
    main = types if isinstance(types, str) else types[0]
    if "const" in schema:
        return "flag" if schema["const"] is True else None
    if "enum" in schema:
        return "choice"
    if main == "object":
        return "table" if "properties" in schema else "map"
    if main == "array":
        return "list" if isinstance(schema.get("items"), dict) else None
    return _OF_A_TYPE.get(main)


@lru_cache(maxsize=1)
def shapes_of(catalog: Catalog) -> Shapes:
    return Shapes(catalog)
