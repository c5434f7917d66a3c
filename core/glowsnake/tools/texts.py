"""Finding the texts that a mod shows to players."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.files.reading import searchable
from glowsnake.loader.code.registry import title
from glowsnake.loader.found_mod import FoundMod

_TEXT_KEYS = {"description", "text", "title", "motto", "show"}
_NO_TEXT_KEYS = {"board", "color", "icon", "file", "if", "font", "logo", "floor_picture"}
"""Under any other key, a string is a text if it reads as a sentence."""
_NOT_SHOWN = {"sound", "shader", "music", "effect", "save", "trigger", "command", "flag"}
"""Kinds whose entries have names and descriptions for modders only."""
_NO_TEXTS = {"music", "sound", "command", "flag"}
"""The command line is in English."""
_PAGE_TEXT_KEYS = {
    *("name", "description", "note", "subtitle", "corner", "blocks", "side", "details"),
    *("text", "aside", "caption", "hint", "bar", "button", "switch", "chooser", "options"),
    *("chart", "labels", "table", "headings"),
}
_TEXT_ARGUMENTS = {
    **dict.fromkeys(("hud", "show", "notify", "celebrate", "translate"), (0,)),
    **dict.fromkeys(("Text", "Bar", "Button", "Switch", "Chart", "Table", "Page"), (0,)),
    **dict.fromkeys(("Stop", "Stretch", "MenuEntry", "TextField", "Number", "ColorChooser"), (0,)),
    **dict.fromkeys(("Card", "Badge", "Chooser"), (0, 1)),
    **dict.fromkeys(("offer", "Series"), (1,)),
    **dict.fromkeys(("mark", "Picture", "Preview"), ()),
}
"""For each call that shows texts, their places among its arguments."""
_TEXT_KEYWORDS = {
    *_PAGE_TEXT_KEYS,
    *("title", "label", "message", "warning", "rows", "placeholder", "unit"),
}
_PROSE = re.compile(r"[A-Z][a-z]|[A-Z] [a-z]|\{\w+\}.* [a-z]{2}")


def texts_of(catalog: Catalog, mod: FoundMod) -> list[str | tuple[str, str]]:
    """Where Python builds a text, its parts become placeholders: `Level {number}`.

    A text with a plural is a pair.
    """
    header = mod.header
    texts = [header.name or mod.id, header.description, header.group]
    for key, setting in mod.settings.items():
        texts += [setting.name or title(key), setting.description]
        texts += [each for each in setting.choices if isinstance(each, str)]
    for kind, entries in catalog._build.contents.entries.items():
        for full_id, entry in entries.items() if kind not in _NOT_SHOWN else ():
            if full_id.startswith(f"{mod.id}:"):
                texts += [getattr(entry, "name", ""), getattr(entry, "description", "")]
    tables = {kind: table for kind, table in mod.tables.items() if kind not in _NO_TEXTS}
    texts += _in_toml(tables, "")
    plugin = catalog._build.plugins.get(mod.id)
    for_modders = {field.description for *_, field in plugin.registry._fields} if plugin else ()
    only_commands = mod.names_functions and not any(b"hookimpl" in code for code in mod.python)
    files = [] if only_commands else [ast.parse(searchable(code)) for code in mod.python]
    for statement in _without_checks(files):
        texts += [each for each in _in_python(statement) if each not in for_modders]
    plurals = {form: pair for file in files for pair in _plurals(file) for form in pair}
    return list(dict.fromkeys(plurals.get(each, str(each)) for each in texts if _is_wordy(each)))


def _is_wordy(text: str) -> bool:
    """A text needs a letter of its own, or two placeholders to put in order."""
    rest = re.sub(r"\{[^{}]+\}", "\0", text)
    return bool(re.search(r"[^\W\d_]|\0.+\0", rest)) and not re.fullmatch(r"#\w+", text)


def _plurals(file: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(file):
        match node:
            case ast.Call(
                ast.Attribute(attr="translate"), [ast.Constant(str(one)), ast.Constant(str(many))]
            ):
                yield one, many


def _on_page(value: Any, key: str) -> Iterator[str]:
    if key == "effects":
        yield from _in_toml(value, key)
    elif isinstance(value, str):
        yield from [value] if key in _PAGE_TEXT_KEYS else ()
    elif isinstance(value, Mapping):
        for inner, part in value.items():
            yield from _on_page(part, inner)
    elif isinstance(value, list):
        for part in value:
            yield from _on_page(part, key)


def _in_toml(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, str):
        if key == "die":
            yield value.replace("_", " ")  # as the window words a cause of death
        elif key in _TEXT_KEYS or (key not in _NO_TEXT_KEYS and _PROSE.match(value)):
            yield value
    elif isinstance(value, Mapping):
        if key == "page" and all(isinstance(page, Mapping) for page in value.values()):
            yield from (text for page in value.values() for text in _on_page(page, ""))
            return
        if key == "show" and "number" in value:
            yield f"{value.get('text', '')}{{number}}"
            return
        yield from value if key == "presets" else ()
        for inner, part in value.items():
            yield from _in_toml(part, inner)
    elif isinstance(value, list):
        for part in value:
            yield from _in_toml(part, key)


def _without_checks(files: list[ast.Module]) -> Iterator[ast.stmt]:
    """The statements of a mod's files, less its `check` functions, which speak only to modders."""
    keywords = (node for file in files for node in ast.walk(file) if isinstance(node, ast.keyword))
    checks = {_last_name(keyword.value) for keyword in keywords if keyword.arg == "check"}
    for file in files:
        for statement in file.body:
            if not (isinstance(statement, ast.FunctionDef) and statement.name in checks):
                yield statement


def _last_name(node: ast.expr) -> str:
    """`show`, of both `show` and `game.show`."""
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _in_python(node: ast.AST, *, shown: bool = False) -> Iterator[str]:
    """The texts given to verbs that show them, and any other string that reads as a sentence."""
    if isinstance(node, ast.Raise | ast.Assert | ast.Compare | ast.arg):
        return
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if (text := _pattern(node)) is not None:
        yield from [text] if shown or _PROSE.match(text) else ()
        return
    given: list[ast.expr] = []
    if isinstance(node, ast.Call):
        called = _last_name(node.func)
        if called in ("field", "Field", "print", "TypeVar"):
            return
        if called in _TEXT_ARGUMENTS:
            given += [node.args[n] for n in _TEXT_ARGUMENTS[called] if n < len(node.args)]
            # The keywords of `translate` are its placeholders.
            keywords = node.keywords if called != "translate" else ()
            given += [each.value for each in keywords if each.arg in _TEXT_KEYWORDS]
        if called == "kill":
            yield from (each.replace("_", " ") for each in _strings(node.args[1:2]))
        if called == "end":  # as the scene words a reason
            reasons = [*node.args[1:], *(k.value for k in node.keywords if k.arg == "reason")]
            yield from (each.replace("_", " ").capitalize() for each in _strings(reasons))
            return
    annotations = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in (each for each in ast.iter_child_nodes(node) if each not in annotations):
        passes = shown and isinstance(node, ast.IfExp | ast.BoolOp | ast.List | ast.Tuple)
        yield from _in_python(child, shown=passes or child in given)


def _strings(nodes: list[ast.expr]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.IfExp):
            yield from _strings([node.body, node.orelse])
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def _pattern(node: ast.AST) -> str | None:
    """A string, an f-string, or such joined by `+` or filled by `%` or `format`; else None."""
    if (parts := _parts(node)) is None:
        return None
    text, used = "", list[str]()
    for part in parts:
        if isinstance(part, str):
            text += part
        else:
            used.append(name := _name_of(part))
            text += f"{{{name}{used.count(name) if used.count(name) > 1 else ''}}}"
    return text


def _parts(node: ast.AST) -> list[str | ast.expr] | None:
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(values):
            return [each for value in values for each in _parts(value) or [value]]
        case ast.BinOp(left, ast.Add(), right) if _parts(left) or _parts(right):
            return [*(_parts(left) or [left]), *(_parts(right) or [right])]
        case ast.BinOp(ast.Constant(str(text)), ast.Mod(), _):
            return _split(text, r"%[-+0-9.]*[dfgis]")
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
            return _split(text, r"\{[^{}]*\}")
    return None


def _split(text: str, field: str) -> list[str | ast.expr]:
    first, *rest = re.split(field, text)
    return [first, *(part for each in rest for part in (ast.Name("value"), each))]


def _name_of(value: ast.expr) -> str:
    match value:
        case ast.FormattedValue(inner) | ast.Call(ast.Name("str"), [inner]):
            return _name_of(inner)
        case ast.Call(ast.Name("len" | "sum")):
            return "count"
        case ast.Call(ast.Name("int" | "round")) | ast.BinOp(op=ast.Sub() | ast.FloorDiv()):
            return "number"
        case (
            ast.Name(name)
            | ast.Attribute(attr=name)
            | ast.Call(ast.Name(name))
            | ast.Subscript(slice=ast.Constant(str(name)))
        ) if name.isascii() and name.isidentifier():
            # A translation takes only numbers for these, and the mod may not have meant that.
            return "value" if name.startswith(("count", "number")) and len(name) > 6 else name
    return "value"
