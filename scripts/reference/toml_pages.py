"""The pages of keys, effects and scenarios, from the models' JSON schemas."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter
from scripts.reference.markdown import doc, table

import glowsnake
from glowsnake import limits
from glowsnake.config.options import Options
from glowsnake.config.player_config import ConfigTable
from glowsnake.content.header import Header, Setting
from glowsnake.content.page_blocks import BLOCKS, BadgeItem, CardItem, StopItem
from glowsnake.content.ruleset import Spawner
from glowsnake.testing.scenario import Expected, ExpectedSnake, Scenario, Start

Schema = dict[str, Any]
WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false", "object": "table"}


def value_words(schema: Schema) -> str:
    """What a key takes, in words."""
    if kind := schema.get("x-kind"):
        return {
            "color": "colour",
            "icon": "icon",
            "item": "food or tile",
            "formula": "formula",
        }.get(kind, f"{kind} name")
    if schema.get("x-effects"):
        return "effects"
    if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        return ", ".join(f"`{json.dumps(choice)}`" for choice in choices)
    if "anyOf" in schema:
        bounds = {key: schema[key] for key in ("minimum", "maximum") if key in schema}
        options = [each | bounds for each in schema["anyOf"] if each.get("type") != "null"]
        return " or ".join(dict.fromkeys(map(value_words, options)))
    if schema.get("type") == "array":
        return f"list: {value_words(schema['items'])}" if schema.get("items") else "list"
    json_type: str = schema.get("type", "object")
    words = WORDS.get(json_type, json_type)
    if "type" not in schema and "$ref" not in schema:
        return "any"
    least, most = schema.get("minimum"), schema.get("maximum")
    if least is not None and most is not None and most < limits.SECONDS:
        return f"{words}, {least:,g} to {most:,g}"
    return f"{words}, from {least:g}" if least is not None and least >= 0 else words


def keys(schema: Schema, *, every: bool = False) -> str:
    """A table of a model's described keys, or of `every` one."""
    rows = []
    for name, key in schema["properties"].items():
        if every or "description" in key or name in schema.get("required", ()):
            default = key.get("default")
            shown = "" if default in (None, "", [], {}) else f"`{json.dumps(default)}`"
            needed = name in schema.get("required", ())
            about = key.get("description", "")
            rows.append([f"`{name}`", value_words(key), "needed" if needed else shown, about])
    return table(["Key", "Takes", "Default", "Meaning"], rows)


def section(heading: str, model: type[BaseModel], without: Iterable[str] = ()) -> Iterator[str]:
    schema = model.model_json_schema()
    for name in without:
        schema["properties"].pop(name)
    yield from (f"## `{heading}`", doc(model), keys(schema))


def toml_page() -> Iterator[str]:
    yield "# TOML keys"
    yield (
        "Every entry of a `mod.toml` may also have `name` and `description`, which the player sees;"
        " `extends`, the name of an entry to start from; `renamed_from`, a list of its old names;"
        " and `enabled = false`."
        " `[patch.KIND.NAME]` takes the same keys, and `*` for a name means every entry."
        " So does `[append.KIND.NAME]`, which adds to a list or to effects."
    )
    yield from section("[mod]", Header)
    yield from section("[settings.NAME]", Setting)
    models = glowsnake.load()._build.contents.models  # with the fields that built-in plugins add
    for kind in models:
        yield from section(f"[{kind}.NAME]", models[kind], ["name", "description"])
    yield from ("## Blocks", "These go in a page's `blocks`. Each is known by its first key.")
    items: dict[str, Any] = {
        "An item of cards": CardItem,
        "An item of badges": BadgeItem,
        "A stop": StopItem,
    }
    for heading, model in {**{f"`{key}`": each for key, each in BLOCKS.items()}, **items}.items():
        yield from (f"### {heading}", doc(model), keys(model.model_json_schema(), every=True))
    yield from section("[ruleset.NAME.spawn.NAME]", Spawner)
    track = get_args(models["music"].model_fields["tracks"].annotation)[1]
    yield from section("[music.NAME.tracks.NAME]", track)
    yield from section("config.toml", ConfigTable)
    yield from section("[options]", Options)


def effects_page() -> Iterator[str]:
    yield "# Effects"
    yield (
        "They go under `effects`, or any other key that takes effects, and run in order."
        " A list of such tables lets one repeat. `false` removes one that is inherited."
        " Any number may be a [formula](../formulas.md)."
    )
    effects = {
        full_id.partition(":")[2]: (effect.description, json_schema(effect.adapter))
        for full_id, effect in glowsnake.load().content("effect").items()
    }
    rows = ([f"`{name}`", value_words(schema), about] for name, (about, schema) in effects.items())
    yield table(["Effect", "Takes", "Does"], rows)
    for name, (_, schema) in effects.items():
        models = [m for m in (schema, *schema.get("$defs", {}).values()) if "properties" in m]
        for place, model in enumerate(models):
            heading = f"### Each {model['title'].lower()} of `{name}`" if place else f"## `{name}`"
            yield from (heading, keys(model))


def json_schema(adapter: TypeAdapter[Any]) -> Schema:
    adapter.rebuild()
    return adapter.json_schema()


def scenarios_page() -> Iterator[str]:
    yield "# Scenario keys"
    yield from section("[[scenario]]", Scenario)
    yield from section("start.A", Start)
    yield from section("expect", Expected)
    yield from section("expect.A", ExpectedSnake)
