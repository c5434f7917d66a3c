"""A hash of what an added mod does, by which a save tells that the mod has changed.

Comments, layout, descriptions, shown names and pictures are left out of it.
"""

import ast
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from glowsnake.content.header import Header, Setting
from glowsnake.content.source import Raw

_ONLY_SHOWN = ("name", "icon")
"""Keys of an entry. A `description` is left out at any depth."""


def fingerprint(
    header: Header, settings: Mapping[str, Setting], tables: Raw, python: Iterable[bytes]
) -> str:
    facts = [
        header.requires,
        header.after,
        {name: [each.default, each.min, each.max, each.choices] for name, each in settings.items()},
        {kind: _plain(tables[kind], 2 if kind in ("patch", "append") else 1) for kind in tables},
        [code for source in python if (code := _code(source))],
        *header.before,
    ]
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:16]


def _plain(value: Any, above_entry: int) -> Any:
    """Without what is only shown. `above_entry` counts the tables down to an entry's own."""
    if isinstance(value, list):
        return [_plain(part, -1) for part in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _plain(part, above_entry - 1)
        for key, part in value.items()
        if not (above_entry == 0 and key in _ONLY_SHOWN)
        and not (key == "description" and isinstance(part, str))
    }


def _code(source: bytes) -> list[str]:
    try:
        return [word for node in ast.parse(source).body for word in _words(node)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [source.hex()]


def _words(node: Any) -> Iterator[str]:
    """Like `ast.dump`, but the same in every version of Python, since empty parts are left out."""
    if isinstance(node, list):
        for part in node:
            yield from _words(part)
    elif not isinstance(node, ast.AST):
        yield ascii(node)
    elif not _is_description(node):
        yield type(node).__name__
        for name, part in ast.iter_fields(node):
            if isinstance(node, ast.JoinedStr):
                part = [each for each in part if getattr(each, "value", None) != ""]
            if part is not None and (words := list(_words(part))):
                yield from (name, "(", *words, ")")


def _is_description(node: ast.AST) -> bool:
    """A docstring, or a `description="..."` in a call."""
    is_docstring = isinstance(node, ast.Expr)
    is_argument = isinstance(node, ast.keyword) and node.arg == "description"
    return (is_docstring or is_argument) and isinstance(vars(node)["value"], ast.Constant)
