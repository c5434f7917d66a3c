"""A JSON Schema for `mod.toml`, from the models that check it and the mods in a catalog.

It is written in draft 7, which is what TOML editors read. No key is required, since `extends` or
the entry under a patch may supply it. `x-needed` lists those that must come from somewhere.
"""

from typing import Any

import webcolors
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from glowsnake.api.catalog import Catalog
from glowsnake.content.code import PYTHON_KINDS
from glowsnake.content.fields import ONE_OR_MANY
from glowsnake.content.header import Header, Setting
from glowsnake.content.table import Table
from glowsnake.loader.build.validation import CodeTable

Schema = dict[str, Any]
_OF_A_STRIP = {
    "frames": "Its picture is a strip of this many frames.",
    "fps": "How many of those frames are shown in a second. Default: 8.",
}
_FALSE = {"const": False}


class _Generator(GenerateJsonSchema):
    """Admits the other ways in which TOML may write a value."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def function_before_schema(
        self, schema: core_schema.BeforeValidatorFunctionSchema
    ) -> JsonSchemaValue:
        made = super().function_before_schema(schema)
        if schema["function"]["function"] is ONE_OR_MANY.func:
            return {"anyOf": [made.get("items", {}), made]}
        return made

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        made = super().dict_schema(schema)
        if isinstance(values := made.get("additionalProperties"), dict):
            made["additionalProperties"] = {"anyOf": [values, _FALSE]}
        return made

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        made, model = super().model_schema(schema), schema["cls"]
        if not issubclass(model, Table) or model.shorthand.__func__ is Table.shorthand.__func__:  # type: ignore[attr-defined]
            return made
        takes_any_table = model.shorthand({"": 0}) != {"": 0}
        return {"anyOf": [made, {} if takes_any_table else {"not": {"type": "object"}}]}

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> JsonSchemaValue:
        return {}  # a mod's own type, which only its validator can judge


def mod_schema(catalog: Catalog) -> Schema:
    """For `mod.toml`. It knows the effects, fields and names of the mods that are switched on."""
    models = catalog._build.contents.models
    effects = catalog.content("effect")
    adapters: dict[str, TypeAdapter[Any]] = {
        **{kind: TypeAdapter(model) for kind, model in models.items()},
        **{"mod": TypeAdapter(Header), "setting": TypeAdapter(Setting)},
        **{"code": TypeAdapter(CodeTable)},
        **{full_id: effect.adapter for full_id, effect in effects.items()},
    }
    for adapter in adapters.values():
        adapter.rebuild()
    made, shared = TypeAdapter.json_schemas(
        [(key, "validation", adapter) for key, adapter in adapters.items()],
        ref_template="#/definitions/{model}",
        schema_generator=_Generator,
    )
    named: set[str] = set()
    parts = {key: _finished(schema, named) for (key, _), schema in made.items()}
    definitions = {key: _finished(part, named) for key, part in shared["$defs"].items()}

    for full_id in effects:
        parts[full_id] = _with_formulas(parts[full_id], definitions, set())
    for kind in models:
        parts[kind] = _with_formulas(parts[kind], definitions, set(), r"settings\.")
    named.add("formula")
    for kind in (*models, "code"):
        table = definitions[parts[kind]["$ref"].rpartition("/")[2]]
        keys = table.get("anyOf", [table])[0]["properties"]  # it may have a shorthand
        for own in ("id", "lineage"):
            keys.pop(own, None)
        keys["enabled"] = {"type": "boolean", "description": "false leaves it out."}
        if kind != "code":
            old = {"type": "array", "items": {"type": "string"}, "description": "Its old names."}
            keys.setdefault("renamed_from", old)
            keys["extends"] = _ref(f"a-{kind}") | {"description": "Starts as a copy of this one."}
            named.add(kind)
            for key, about in _OF_A_STRIP.items() if keys.keys() & {"icon", "hat"} else ():
                keys.setdefault(key, {"type": "integer", "minimum": 1, "description": about})
    definitions |= {f"a-{kind}": _names(catalog, kind) for kind in sorted(named)}

    calls = {
        name: {"description": effect.description, "anyOf": [parts[full_id], _FALSE]}
        for full_id, effect in effects.items()
        for name in (full_id.partition(":")[2], full_id)
    }
    # The effects of a mod that is not loaded yet can still be named in full.
    definitions["effect-table"] = _table(calls) | {"patternProperties": {":": {}}}
    one = _ref("effect-table")
    definitions["effects"] = {"anyOf": [one, {"type": "array", "items": one}]}

    kinds = {kind: _each(parts[kind]) for kind in models}
    patches = _table(kinds | dict.fromkeys(PYTHON_KINDS, _each(parts["code"])))
    top = {"mod": parts["mod"], "settings": _each(parts["setting"]), **kinds, "patch": patches}
    top["append"] = _table(kinds)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Glowsnake mod.toml",
        **_table(top),
        "definitions": definitions,
    }


def _finished(schema: Any, named: set[str]) -> Any:
    """pydantic's schema in draft 7, with our marks made references. Notes the kinds it names."""
    if isinstance(schema, list):
        return [_finished(part, named) for part in schema]
    if not isinstance(schema, dict):
        return schema
    done: Schema = {}
    for key, part in schema.items():
        if key == "properties":
            done[key] = {name: _finished(each, named) for name, each in part.items()}
        elif key == "x-kind":
            named.add(part)
            done |= _ref(f"a-{part}")
        elif key == "x-effects":
            done |= _ref("effects")
        elif key in ("default", "const", "enum"):
            done |= {} if part is None else {key: part}
        elif key == "required":
            done["x-needed"] = part
        elif key != "title":
            done["items" if key == "prefixItems" else key] = _finished(part, named)
    if "$ref" in done:
        done.pop("type", None)
    return done


def _with_formulas(schema: Any, definitions: Schema, seen: set[str], pattern: str = "") -> Any:
    """The schema, in which each number may also be a formula that has this pattern."""
    if isinstance(schema, list):
        return [_with_formulas(part, definitions, seen, pattern) for part in schema]
    if not isinstance(schema, dict):
        return schema
    name = str(schema.get("$ref", "")).rpartition("/")[2]
    if name in definitions and name not in seen:
        seen.add(name)
        definitions[name] = _with_formulas(definitions[name], definitions, seen, pattern)
    if schema.get("type") in ("integer", "number"):
        return (
            schema
            | {"type": [schema["type"], "string"]}
            | ({"pattern": pattern} if pattern else {})
        )
    return {key: _with_formulas(part, definitions, seen, pattern) for key, part in schema.items()}


def _names(catalog: Catalog, kind: str) -> Schema:
    """The names that there are, to complete from. The file may add more, so any text passes."""
    if kind == "icon":
        icons = sorted(catalog._build.installed.assets.icon_names)
        return {"type": "string", "anyOf": [{"enum": icons}, {"pattern": r"\."}]}
    if kind == "formula":
        return {"type": ["string", "number", "boolean"]}
    if kind == "event":
        return {"type": "string", "anyOf": [{"enum": sorted(catalog._build.contents.events)}, {}]}
    if kind == "color":
        return {"type": "string", "anyOf": [{"enum": webcolors.names()}, {}]}
    built_in = catalog._build.contents.names.built_in
    known = {
        entry.key if entry.mod in built_in else entry.id
        for entry in catalog._build.entries.values()
        if entry.kind in (("food", "tile") if kind == "item" else (kind,))
    }
    listed = [{"enum": sorted(map(str, known))}] if known else []
    return {"anyOf": [*listed, {"type": "string"}, _FALSE]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _table(keys: Schema) -> Schema:
    return {"type": "object", "properties": keys, "additionalProperties": False}


def _each(entry: Schema) -> Schema:
    return {"type": "object", "additionalProperties": entry}
