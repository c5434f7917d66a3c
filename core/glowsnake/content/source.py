"""Where each key and string came from.

Tables from several files are merged before they are validated. Each string keeps its file and
its path in that file. That is how an error finds its line, a bare name is resolved in the right
mod, and `mods explain` can say who set a field.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import tomli

from glowsnake import limits
from glowsnake.problems import InputError, Problem

KeyPath = tuple[str | int, ...]
Raw = dict[Any, Any]
"""A table as TOML gives it. Once it is tagged, its keys and strings are `Text`."""

LITERAL = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)
"""A string or a comment.

A string that is never closed matches too, or the search would begin again at each quote in it.
"""
TOKEN = re.compile(LITERAL.pattern + r"|[\[\]{}\n]", re.DOTALL)
"""The parts of TOML that decide where a statement ends."""
_PIECE = re.compile(LITERAL.pattern + r"""|[][{},=\n]|[^][{},=\s."'#]+""", re.DOTALL)
"""The same with commas, equals signs and bare words, which tell each key and value apart."""
_PLAIN = frozenset({int, float, bool})
_OPENS_BOARD = re.compile(r"""(?:"{3}|'{3})\\?\s*$""")


@dataclass(frozen=True, eq=False)
class Source:
    """A file, or something else that gave a table, such as the command line."""

    file: str
    text: str = ""
    mod: str | None = None
    """Whose content a bare name means. With no mod, it may mean any mod's."""
    first_line: int = 0

    def tag(self, value: Any, path: KeyPath = ()) -> Any:
        """A copy of parsed TOML in which every key and string is a `Text` from here."""
        if len(path) > limits.TOML_DEPTH:
            message = f"tables and lists are nested over the limit of {limits.TOML_DEPTH} deep"
            raise InputError(self.problem(path, message))
        if isinstance(value, str):
            return value if isinstance(value, Text) else Text(value, self, path)
        if type(value) in _PLAIN:
            return value
        if type(value) is dict or isinstance(value, Mapping):
            table = {}
            for key, part in value.items():
                inner = (*path, name := str(key))
                table[Text(name, self, inner)] = self.tag(part, inner)
            return table
        if isinstance(value, list | tuple):
            return [self.tag(part, (*path, index)) for index, part in enumerate(value)]
        return value

    def line(self, path: KeyPath) -> int:
        """The line of a key, or of the nearest table above it."""
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines.get(path, self.first_line)

    def problem(self, path: KeyPath, message: str, *, warning: bool = False) -> Problem:
        return Problem(self.file, self.line(path), message, self.mod, warning, path)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        # tomli keeps no positions, so each statement is read again, by itself.
        lines: dict[KeyPath, int] = {}
        rows: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for line, statement in _statements(self.text):
            if statement.lstrip().startswith("["):
                try:
                    paths = list(_paths(tomli.loads(statement)))
                except tomli.TOMLDecodeError:
                    continue
                table = ()
                for part in paths[-1]:
                    if isinstance(part, int):
                        rows[table] = rows.get(table, -1) + 1
                    if table in rows:
                        table = (*table, rows[table])
                    if isinstance(part, str):
                        table = (*table, part)
                    lines.setdefault(table, line)
                continue
            for path, below in _lines_in(statement):
                lines.setdefault(table + path, line + below)
        return lines


class Text(str):
    """A string that knows where it was written."""

    __slots__ = ("path", "source")
    source: Source
    path: KeyPath

    def __new__(cls, value: str, source: Source, path: KeyPath) -> "Text":
        text = str.__new__(cls, value)
        text.source, text.path = source, path
        return text

    def problem(self, message: str, *, warning: bool = False) -> Problem:
        return self.source.problem(self.path, message, warning=warning)


def place_of_text(text: object) -> tuple[str, int] | None:
    return (text.source.file, text.source.line(text.path)) if isinstance(text, Text) else None


def on_row(problem: Problem, key: Text, row: int) -> Problem:
    """A problem with a board, moved from the line of its key to the line of one row."""
    lines = key.source.text.split("\n")[problem.line - 1 :]
    if not lines or not _OPENS_BOARD.search(lines[0]):
        return problem
    rows = [offset for offset, line in enumerate(lines[: row * 4 + 50]) if offset and line.strip()]
    return replace(problem, line=problem.line + rows[row]) if row < len(rows) else problem


def untag(value: Any) -> Any:
    """Plain data again."""
    if isinstance(value, dict):
        return {str(key): untag(part) for key, part in value.items()}
    if isinstance(value, list):
        return [untag(part) for part in value]
    return str(value) if isinstance(value, str) else value


def without_keys(table: Raw, paths: Iterable[KeyPath]) -> Raw:
    """A copy of a table without some keys.

    Where a path enters a list, or names a key that is missing, what holds it goes whole.
    """
    inside: dict[str | int, list[KeyPath]] = {}
    for head, *rest in paths:
        inside.setdefault(head, []).append(tuple(rest))
    kept = {}
    for key, value in table.items():
        if key not in inside:
            kept[key] = value
        elif isinstance(value, dict) and all(rest and rest[0] in value for rest in inside[key]):
            kept[key] = without_keys(value, inside[key])
    return kept


def dotted(path: KeyPath) -> str:
    """A path as a person would write it: `food.apple.effects[2].score`."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in path)
    return "".join(parts).removeprefix(".")


def _statements(text: str) -> Iterator[tuple[int, str]]:
    start, line, depth = 0, 1, 0
    text += "\n"
    for token in TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and depth == 0:
            statement = text[start : token.end()]
            yield line, statement
            start, line = token.end(), line + statement.count("\n")


def _lines_in(statement: str) -> Iterator[tuple[KeyPath, int]]:
    """Each key and list entry of `key = value`, and how many lines below its start that is."""
    path: KeyPath = ()
    brackets: list[tuple[str, KeyPath]] = []  # those that are open, each with its own path
    expects, line = "key", 0
    for piece in (found[0] for found in _PIECE.finditer(statement)):
        if piece in ("]", "}") and brackets:
            path, expects = brackets.pop()[1], "end"
        elif piece == "," and brackets:
            bracket, outer = brackets[-1]
            index = path[len(outer)] if bracket == "[" else None
            path, expects = (
                ((*outer, index + 1), "entry") if isinstance(index, int) else (outer, "key")
            )
        elif piece == "=":
            expects = "value"
        elif piece[0] not in "#\n":
            if expects == "key":
                if len(path) > limits.TOML_DEPTH:
                    return
                path = (*path, _key_of(piece))
            if expects in ("key", "entry"):
                yield path, line
            if piece in ("[", "{"):
                if len(brackets) > limits.TOML_DEPTH:
                    return
                brackets.append((piece, path))
                path, expects = ((*path, 0), "entry") if piece == "[" else (path, "key")
            elif expects != "key":
                expects = "end"
        line += piece.count("\n")


def _key_of(piece: str) -> str:
    try:
        return str(tomli.loads(f"key = {piece}")["key"]) if piece[0] in "\"'" else piece
    except tomli.TOMLDecodeError:
        return piece


def _paths(value: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    if path:
        yield path
    if isinstance(value, dict | list) and len(path) <= limits.TOML_DEPTH:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(part, (*path, key))
