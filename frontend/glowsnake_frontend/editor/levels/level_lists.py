"""Levels in order, as an entry of a kind that a mod has offered with `editor_lists`."""

import itertools
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

import glowsnake
from glowsnake import Catalog, GlowsnakeError
from glowsnake.blocks import LevelList
from glowsnake_frontend.editor.levels import mod_files
from glowsnake_frontend.editor.levels.level_text import MADE_HERE, as_list, entry_in, mod_of
from glowsnake_frontend.text.language import in_english


class ListFile:
    """Its mod only names the levels, so an edit of a level is an edit of every list that has it."""

    def __init__(self, kind: LevelList, name: str = "") -> None:
        """`name` is the entry's short name, if it has been saved."""
        self.kind, self.name = kind, name
        self.title, self.rulesets = "", list[str]()
        if name:
            entry = entry_in(mod_files.read_document(self._file).unwrap(), kind.kind, name)
            self.title = str(entry.get("name", name))
            self.rulesets = [str(each) for each in _at(entry, kind.place)]
        self._saved = (self.title, [*self.rulesets])

    @property
    def mod(self) -> str:
        return f"{self.kind.kind}_{self.name}"

    @property
    def _file(self) -> Path:
        return mod_files.file_of(self.mod)

    def save(self, catalog: Catalog) -> bool:
        """Returns whether there was anything to write. A list of no levels is not written."""
        if not self.rulesets or self._saved == (self.title, self.rulesets):
            return False
        if self.name:
            document = mod_files.read_document(self._file)
        else:
            document = tomlkit.document()
            document["mod"] = {"name": "", "description": MADE_HERE, "api": 1}
        name = self.name or mod_files.free_name(catalog, self.kind.kind, self.title)
        title = self.title or self.kind.label
        try:
            _put(document, ["mod", "name"], title)
            _put(document, [self.kind.kind, name, "name"], title)
            _put(document, [self.kind.kind, name, *self.kind.place], self.rulesets)
        except (TypeError, AttributeError, LookupError):  # written by hand, in another shape
            raise _misshapen(f"{self.kind.kind}.{name}", self.mod) from None
        file = mod_files.file_of(f"{self.kind.kind}_{name}")
        glowsnake.write_atomically(file, mod_files.as_bytes(document))
        self.name, self._saved = name, (self.title, [*self.rulesets])
        return True

    def write_whole(self, parent: str) -> Path:
        """Write a copy of the mod with its levels in it, to send. Returns its folder."""
        files = mod_files.files_in(self.mod)
        document = mod_files.read_document(self._file)
        named = re.findall(rf"\b({mod_of('')}\w+):", tomlkit.dumps(document))
        levels = [mod for mod in dict.fromkeys(named) if mod_files.file_of(mod).is_file()]
        for mod in levels:
            _take_in(document, files, mod)
        text = tomlkit.dumps(document)
        for mod in levels:
            text = re.sub(rf"\b{mod}:", f"{self.mod}:", text)
        files["mod.toml"] = text.encode(errors="replace")
        return mod_files.write_to(parent, self.mod, files)


def _take_in(document: tomlkit.TOMLDocument, files: dict[str, bytes], mod: str) -> None:
    tables = mod_files.read_document(mod_files.file_of(mod))
    if loose := [key for key, value in tables.items() if not isinstance(value, Mapping)]:
        raise _misshapen(loose[0], mod)
    header = tables.unwrap().get("mod", {})
    for key in "requires", "include":
        if header.get(key):
            own = document.setdefault("mod", {})
            own[key] = [*dict.fromkeys([*as_list(own.get(key)), *as_list(header[key])])]
    for kind, entries in tables.items():
        for name in entries if kind != "mod" else ():
            if name in document.setdefault(kind, tomlkit.table(is_super_table=True)):
                raise _clash(f"{kind}.{name}", mod)
            document[kind][name] = entries[name]
    for name, data in mod_files.files_in(mod).items():
        if name != "mod.toml" and files.setdefault(name, data) != data:
            raise _clash(name, mod)


def _clash(what: str, mod: str) -> GlowsnakeError:
    return GlowsnakeError(
        in_english("Two of the levels have {name}. Rename it in the mod {mod}.", name=what, mod=mod)
    )


def _misshapen(what: str, mod: str) -> GlowsnakeError:
    return GlowsnakeError(
        in_english("There is a mistake at {name}. Mend it in the mod {mod}.", name=what, mod=mod)
    )


def _at(value: Any, place: Sequence[str | int]) -> list[Any]:
    try:
        for step in place:
            value = value[step]
    except (LookupError, TypeError):
        return []
    return value if isinstance(value, list) else []


def _put(table: Any, place: Sequence[str | int], value: object) -> None:
    """Whatever is missing on the way is made."""
    for step, following in itertools.pairwise(place):
        if isinstance(step, int) and step >= len(table):
            table.append(tomlkit.inline_table())
        elif isinstance(step, str) and step not in table:
            table[step] = tomlkit.array() if isinstance(following, int) else {}
        table = table[step]
    table[place[-1]] = value
