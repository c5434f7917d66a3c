"""Write docs/reference/ from the models and docstrings. Run it after changing either."""

import ast
import inspect
import json
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel, TypeAdapter

import glowsnake
from glowsnake import blocks, hookspecs, limits, testing, tools, window_hooks
from glowsnake.config.options import Options
from glowsnake.config.player_config import ConfigTable
from glowsnake.content.header import Header, Setting
from glowsnake.content.page_blocks import BLOCKS, BadgeItem, CardItem, StopItem
from glowsnake.content.ruleset import Spawner
from glowsnake.engine.hooks.dispatch import CORE_SPECS
from glowsnake.engine.state.snake import ActiveStatus
from glowsnake.files.reading import size
from glowsnake.testing import Harness
from glowsnake.testing.pages import HarnessWindow
from glowsnake.testing.scenario import Expected, ExpectedSnake, Scenario, Start
from glowsnake_frontend.bots import client, incoming, server
from glowsnake_frontend.render.icons import raster_pool

FOLDER = Path(__file__).parent.parent / "docs" / "reference"
NOTICE = "<!-- Written by scripts/write_reference.py. Change the code, and run that. -->"
Schema = dict[str, Any]
WORDS = {"string": "text", "integer": "whole number", "boolean": "true or false", "object": "table"}


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    headings = list(headings)
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def doc(thing: object) -> str:
    return inspect.cleandoc(thing.__doc__ or "")


def own_doc(thing: object) -> str:
    """Only a class of ours has one: an alias would give that of `Annotated` or `tuple`."""
    ours = inspect.isclass(thing) and thing.__module__.startswith("glowsnake")
    return doc(thing) if ours else ""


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


def hooks_page() -> Iterator[str]:
    yield from ("# Hooks", doc(hookspecs))
    sorts: dict[str, list[list[str]]] = {"Load": [], "Events": [], "Questions": [], "Drawing": []}
    for name, function in vars(hookspecs).items():
        if hasattr(function, "glowsnake_spec"):
            sort = {"register": "Load", "draw": "Drawing"}.get(name)
            sort = sort or ("Questions" if CORE_SPECS[name].question else "Events")
            sorts[sort].append([f"`{name}{parameters(function)}`", doc(function)])
    for sort, rows in sorts.items():
        yield from (f"## {sort}", table(["Hook", "Meaning"], rows))
    yield from ("## The window", doc(window_hooks))
    yield table(
        ["Hook", "Meaning"],
        (
            [f"`{name}{parameters(function)}`", doc(function)]
            for name, function in vars(window_hooks).items()
            if hasattr(function, "glowsnake_spec")
        ),
    )


def parameters(function: Any) -> str:
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    bare = [each for each in bare if each.name not in ("self", "cls")]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def assigned(body: list[ast.stmt]) -> Iterator[tuple[str, str, str]]:
    """Each name that these statements assign to, its type if given, and the docstring below it."""
    for statement, below in pairwise([*body, ast.Pass()]):
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            text = below.value if isinstance(below, ast.Expr) else None
            about = str(text.value) if isinstance(text, ast.Constant) else ""
            if re.fullmatch(r"(self\.)?[a-zA-Z]\w*", name := ast.unparse(target)):
                yield name, written(getattr(statement, "annotation", None)), about
        elif isinstance(statement, ast.FunctionDef) and statement.name == "__init__":
            yield from (each for each in assigned(statement.body) if each[0].startswith("self."))


def written(annotation: ast.expr | None) -> str:
    text = ast.unparse(annotation).strip("'") if annotation else "None"
    return "" if text == "None" else f"`{text}`"


def plain_type(hint: Any) -> str:
    """Without the bounds that an annotation may have, and without modules' names."""
    text = re.sub(r"(\w+\.)+", "", inspect.formatannotation(hint))
    return re.sub(r"^Optional\[(.*)]$", r"\1 | None", text)


def members(cls: type) -> Iterator[list[str]]:
    """A row for each attribute and method that is typed or described; the rest share a row."""
    plain = []
    for base in reversed([each for each in cls.__mro__ if each.__module__.startswith("glowsnake")]):
        (node,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
        assert isinstance(node, ast.ClassDef)
        hints = get_type_hints(base)
        for name, annotation, about in assigned(node.body):
            if name in hints and annotation:
                annotation = f"`{plain_type(hints[name])}`"
            if annotation or about:
                yield [f"`{name.removeprefix('self.')}`", annotation, about]
            else:
                plain.append(f"`{name.removeprefix('self.')}`")
        methods = {each.name: each for each in node.body[::-1] if isinstance(each, ast.FunctionDef)}
        for name, member in vars(base).items():
            if name in methods and not name.startswith("_"):
                call = "" if isinstance(member, property | cached_property) else parameters(member)
                yield [f"`{name}{call}`", written(methods[name].returns), doc(member)]
    if plain:
        yield [", ".join(plain), "", ""]


def block_rows() -> Iterator[list[str]]:
    for name in blocks.__all__:
        if inspect.isclass(cls := getattr(blocks, name)):
            notes = [f"{field}: {about}" for field, _, about in members(cls) if about]
            yield [f"`{name}{parameters(cls)}`", " ".join([doc(cls), *notes])]


def python_page() -> Iterator[str]:
    yield "# Python API"
    yield (
        "Mods import from `glowsnake`. `Harness` is in `glowsnake.testing`."
        " An entry of the catalog has `id`, and its [TOML keys](toml.md), as attributes."
    )
    public = {name: getattr(glowsnake, name) for name in glowsnake.__all__}
    functions = {name: each for name, each in public.items() if inspect.isfunction(each)}
    yield table(
        ["Function", "Does"], ([f"`{n}{parameters(f)}`", doc(f)] for n, f in functions.items())
    )
    first = ["Game", "Snake", "Item", "Direction", "Mod", "Registry", "View", "Option", "Canvas"]
    first += ["Catalog", "ModInfo", "Change", "Replay", "Problem", "Player"]
    for cls in (*(public[name] for name in first), ActiveStatus, Harness, HarnessWindow):
        yield from (
            f"## {cls.__name__}",
            doc(cls),
            table(["Member", "Gives", "Meaning"], members(cls)),
        )
    yield from ("## Blocks and actions", "These are in `glowsnake.blocks`.")
    yield table(["Name", "Meaning"], block_rows())
    yield "## Other names"
    described = {
        name: about
        for file in sorted(Path(glowsnake.__file__).parent.rglob("*.py"))
        for name, _, about in assigned(ast.parse(file.read_text("utf-8")).body)
        if about
    }
    described |= {
        "Passage": '`"pass"`, `"block"` or `"kill"`: what a tile does to a snake.',
        "hookimpl": "Marks a handler. It takes pluggy's `tryfirst`, `trylast` and `wrapper`.",
        "hookspec": "Marks a mod's own hook as a question: `@hookspec(firstresult=True)`.",
    }
    rest = {name: each for name, each in public.items() if name not in (*functions, *first)}
    yield table(
        ["Name", "Meaning"],
        ([f"`{name}`", described.get(name) or own_doc(each)] for name, each in rest.items()),
    )
    yield from (
        "## For programs that manage mods or play games",
        "What `glowsnake mods`, `test` and `sim` do.",
    )
    yield table(
        ["Name", "Meaning"],
        (
            [
                f"`{module.__name__}.{name}{parameters(each) if inspect.isfunction(each) else ''}`",
                doc(each),
            ]
            for module in (tools, testing)
            for name in module.__all__
            if (each := getattr(module, name)) is not Harness
        ),
    )
    plans = ("ModPlan", "Arrival", "Departure", "Breakage", "Progress")
    for name in (*plans, "ShareCode", "ModSet", "Sources", "Listing"):
        yield f"### tools.{name}"
        yield table(["Member", "Gives", "Meaning"], members(getattr(tools, name)))


def scenarios_page() -> Iterator[str]:
    yield "# Scenario keys"
    yield from section("[[scenario]]", Scenario)
    yield from section("start.A", Start)
    yield from section("expect", Expected)
    yield from section("expect.A", ExpectedSnake)


def rule_plugin(module: str) -> ModuleType:
    """A plugin keeps its own limits, since the core knows no feature by name."""
    if (root := str(FOLDER.parents[1])) not in sys.path:
        sys.path.append(root)
    return import_module(f"plugins.rules.{module}")


def limits_page() -> Iterator[str]:
    yield "# Limits"
    yield (
        "Input past a limit is refused with a message that names it. A mod that passes one in play"
        " is silenced for that game. No number may be `nan` or `inf`."
    )
    talking, strikes = rule_plugin("stories.talking"), rule_plugin("strikes.plugin")
    herd, creature_formulas = rule_plugin("creatures.herd"), rule_plugin("creatures.formulas")
    side, png = limits.BOARD_SIDE, limits.PICTURE_SIDE
    rows = {
        "Board": f"{side}×{side}",
        "A page": (
            f"{limits.BLOCKS:,} blocks, {limits.PAGE_PARTS:,} with their items, and"
            f" {limits.PAGE_BUTTONS} buttons along its foot"
        ),
        "Rows, cards, badges, stops or options of a block": f"{limits.BLOCK_ITEMS:,}",
        "Columns of a table, or series of a chart": f"{limits.TABLE_COLUMNS}",
        "Values of a chart's series": f"{limits.CHART_POINTS:,}",
        "Text of a block": f"{limits.BLOCK_TEXT:,} characters; {limits.LABEL} in a label or a cell",
        "All the text blocks of a page": f"{limits.PAGE_TEXT:,} characters",
        "Height of a picture block": f"{limits.LOWEST_PICTURE} to {limits.TALLEST_PICTURE}",
        "Entries that one handler adds to a menu": f"{limits.MENU_ENTRIES}",
        "Seats": f"{limits.SEATS}",
        "Time between moves": f"1 to {limits.INTERVAL_MS:,} ms",
        "Speed factor": f"{limits.SLOWEST} to {limits.FASTEST}",
        "Any time": f"{limits.SECONDS:,} s",
        "One change to a score, a length or lives": f"{limits.AMOUNT:,}",
        "Files that a mod includes": (
            f"{limits.INCLUDED_FILES:,}, of {limits.TOML_BYTES // limits.MB} MB in all"
        ),
        "Formula": f"{limits.FORMULA_LENGTH} characters, {limits.FORMULA_DEPTH} deep",
        "Counters of a snake, the game or a profile": f"{limits.COUNTERS:,}",
        "Foods of one spawner": f"{limits.SPAWNER_COUNT:,}",
        "Tiles of one kind in `scatter`": f"{limits.SPAWNER_COUNT:,}; fewer if 50 tries for each"
        " find no room",
        "Effects and hooks inside each other": f"{limits.CALL_DEPTH}",
        "Effects and hooks in one instant": f"{limits.CALLS_AN_INSTANT:,}",
        "Effects looked at to judge one worth": f"{limits.CALLS_A_JUDGEMENT:,}",
        "A mod's work in a second of game time": f"{limits.WORK_A_SECOND:,} units. Effects,"
        " triggers and creatures pay for all that the engine does for them: a plain effect costs"
        " about 25, a period 250 and a creature's move 90, and more where they go through many"
        " items or segments, or search a crowded board. In a mod's own hook, looking is free and a"
        " verb costs 1, or more if it lays a whole snake or searches. An item that lasts, or a"
        f" spawner's beat, under {limits.BRIEF_MS // 1000} s costs"
        f" {limits.WORK_OF_A_BRIEF_THING} more. Judging an effect costs {limits.WORK_OF_JUDGING},"
        f" but an AI or a hook has the first {limits.FREE_JUDGING} of each judgement free. Past the"
        f" limit, the mod's briefer spawners and foods slow to {limits.BRIEF_MS // 1000} s, and its"
        " creatures leave",
        "One call of a hook, an AI or an import": f"{limits.CODE_SECONDS} s, or the player's"
        " `mod_timeout_s`; none under a debugger",
        "Timers pending": f"{limits.TIMERS:,}",
        "Choices": f"{limits.OPTIONS} options in each, {limits.CHOICES} waiting",
        "With no play between them": f"{limits.ROUNDS_AN_INSTANT} levels, and"
        f" {limits.CHOICES_AN_INSTANT} lines of dialogue and offers",
        "One `say`": f"{talking.MOST_LINES} lines, of {talking.LONGEST_LINE} characters each",
        "Creatures; more are not released": f"{herd.MOST_CREATURES:,}",
        "Counters of a creature": f"{creature_formulas.MOST_COUNTERS}",
        "Cells that strikes mark; a strike past this does not happen": f"{strikes.MOST_CELLS:,}",
        "Clicks of one action; more are ignored": f"{limits.CLICKS_A_SECOND} a second for a snake",
        "Presses waiting in a turn-based game; more are ignored": f"{limits.PRESSES}",
        "Moves to undo; the oldest are forgotten": f"{limits.UNDO_MOVES:,}, of"
        f" {size(limits.UNDO_BYTES)} in all",
        "Cells put to `may_spawn` for one item; then it lands anyway": f"{limits.SPAWN_TRIES}",
        "Drawn in one frame; the rest is left out": f"{limits.MARKS:,} marks,"
        f" {limits.LIGHTS} lights, {limits.HUD_ENTRIES} entries on each card,"
        f" {limits.PANELS} panels and meters",
        "A panel, and what guests see of a result": f"{limits.PANEL_LINES} blocks; of the lines"
        f" that they make, the first {limits.PANEL_LINES} are shown",
        "A text with formulas in braces": f"{limits.FILLED_TEXT:,} characters, or its key's limit",
        "TOML": f"{size(limits.TOML_BYTES)}, {limits.TOML_DEPTH} deep",
        "A line of TOML": size(limits.TOML_LINE),
        "Added mods": f"{limits.MODS:,}",
        "Share code": f"{limits.CODE_LENGTH:,} characters; {limits.CODE_FILES} files and"
        f" {size(limits.CODE_BYTES)} unpacked",
        "A source's index": f"{size(limits.INDEX_BYTES)};"
        f" {size(limits.INDEX_PICTURE_BYTES)} for each picture",
        "A download from a source": f"{limits.SOURCE_SECONDS} s of silence, or as far behind"
        f" {size(limits.SOURCE_BYTES_A_SECOND)} a second",
        "Zip": f"{limits.ZIP_ENTRIES:,} entries, {size(limits.ZIP_BYTES)} unpacked",
        "Not in a zip": "`..`, a link, a name that Windows reserves, a password,"
        " or compression other than deflate",
        "SVG": f"{size(limits.SVG_BYTES)}, or {size(limits.SVG_FILE_BYTES)} with its embedded"
        f" pictures; {limits.SVG_DEPTH} deep",
        "Elements that an SVG draws": f"{limits.SVG_ELEMENTS:,}",
        "Not in an SVG": "a picture or an `href` in another file, or an entity that is not a"
        " short, plain text",
        "PNG, JPEG, GIF or WebP": f"{png}×{png}; {limits.JPEG_SCANS} scans in a JPEG",
        "An animation; past this it stays still": f"{limits.FRAMES} frames, and"
        f" {limits.ANIMATION_PIXELS:,} pixels in all of them",
        "A mod's animations": f"{limits.MOD_ANIMATION_PIXELS:,} pixels; a frame counts as at"
        " least 192×192",
        "A camera's JPEG, which is shrunk": f"{limits.PHOTO_SIDE}×{limits.PHOTO_SIDE}",
        "Drawing a mod's picture; past this it is a dot": f"{raster_pool.PICTURE_SECONDS} s of"
        f" processor time, {raster_pool.MEMORY_MB} MB",
        f"Drawing all of a mod's SVGs that take over {raster_pool.SLOW_SECONDS} s": (
            f"{raster_pool.MOD_SECONDS} s"
        ),
        "Font file": f"{limits.FONT_BYTES // limits.MB} MB; drawn within a picture's limits",
        "Sound": f"{limits.SOUND_SECONDS} s",
        "Picture, sound or shader file": size(limits.ASSET_BYTES),
        "A mod's files other than SVG, PNG and plain WAV": f"{size(limits.DECODED_BYTES)} decoded,"
        " at a byte a pixel and 10 MB a minute",
        "A bot's answer": size(client.ANSWER_BYTES),
        "A request to `serve`": f"{size(server.REQUEST_BYTES)}, with a board of"
        f" {incoming.MOST_SIDE}×{incoming.MOST_SIDE}",
        "A translation": f"{size(limits.TRANSLATION_BYTES)} a file,"
        f" {size(limits.LANGUAGE_BYTES)} a language, {limits.TRANSLATED_TEXT:,} characters a text;"
        f" the last {limits.TRANSLATED_PATTERNS:,} with placeholders are tried on content",
        "Placeholders in a translated text": f"{limits.PLACEHOLDERS},"
        f" and each at most {limits.PLACEHOLDER_USES} times",
        "Translations that a host sends a guest": size(limits.LENT_TRANSLATION_BYTES),
        "Save": size(limits.SAVE_BYTES),
        "A mod's store": size(limits.STORE_BYTES),
    }
    yield table(["Input", "Limit"], rows.items())


def pages() -> dict[str, str]:
    writers = [toml_page, effects_page, hooks_page, python_page, scenarios_page, limits_page]
    parts = {write.__name__.removesuffix("_page"): filter(None, write()) for write in writers}
    return {f"{name}.md": "\n\n".join([NOTICE, *each]) + "\n" for name, each in parts.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")
