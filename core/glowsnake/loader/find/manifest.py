"""Reading one mod's `mod.toml`. Its content is validated later, once all mods are merged."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from glowsnake.content.header import Header, Setting, id_from
from glowsnake.content.raw_tables import TOML_KINDS, checked, entry_tables, patch_tables
from glowsnake.content.source import Raw, Source, Text
from glowsnake.files.folder import MANIFEST, Folder, fold
from glowsnake.files.toml_files import read_toml
from glowsnake.loader.find.includes import read_included, unread
from glowsnake.loader.found_mod import FoundMod, Origin
from glowsnake.problems import InputError, Problem, quoted


def read_mod(
    folder: Folder, name: str, origin: Origin, aliases: Mapping[str, str] | None = None
) -> FoundMod:
    """Never raises for a broken mod: it comes back with its problems."""
    mod_id = id_from(name)
    mod = FoundMod(mod_id, folder, origin, Source((folder / MANIFEST).shown, "", mod_id, 1))
    mod.folder_name, mod.aliases = name, aliases or {}
    try:
        manifest = folder.need(MANIFEST)
        mod.plugin = folder.find("plugin.py")
        source, plain = read_toml(manifest.path, manifest.shown, mod_id, trusted=folder.trusted)
        declared = plain["mod"].get("id") if isinstance(plain.get("mod"), dict) else None
        mod.id = id_from(declared) if isinstance(declared, str) and declared else mod_id
        mod.id = mod.aliases.get(mod.id, mod.id)
        mod.source = Source(source.file, source.text, mod.id, 1)
        tagged = mod.source.tag(plain)
    except ValueError as error:
        mod.problems.append(mod.problem((), str(error)))
    except InputError as error:
        mod.problems += error.problems
    else:
        mod.readable = True
        mod.included = read_included(folder, tagged, mod.problems)
        _read_tables(mod, tagged)
        mod.names_functions = _names_functions(mod)
        if aliases:
            _switch_on_by_alias(mod)
        if not mod.shipped:
            _notice_unused_python(mod)
            _notice_unused_toml(mod)
    return mod


def read_shipped_mod(path: Path, origin: Origin) -> FoundMod:
    """Its files are read again only when one has changed. Each caller gets a copy to mark."""
    folder = Folder(path, str(path), trusted=True)
    return replace(_read_once(folder, origin, folder.stamp()))


@lru_cache(maxsize=256)
def _read_once(folder: Folder, origin: Origin, _stamp: object) -> FoundMod:
    return read_mod(folder, folder.path.name, origin)


def _switch_on_by_alias(mod: FoundMod) -> None:
    """A shipped ruleset's `mods` are shipped ones too, whatever their ids are now."""
    for ruleset in mod.tables.get("ruleset", {}).values():
        if "mods" in ruleset:
            ruleset["mods"] = {
                Text(mod.aliases.get(name, name), name.source, name.path): settings
                for name, settings in ruleset["mods"].items()
            }


def _read_tables(mod: FoundMod, tagged: Raw) -> None:
    problems = mod.problems
    for key, table in tagged.items():
        assert isinstance(key, Text)
        if key == "mod":
            mod.header = checked(Header, table, key, problems) or _valid_part(table, key)
        elif key == "settings" and isinstance(table, dict):
            settings = {str(name): checked(Setting, table[name], name, problems) for name in table}
            mod.settings = {name: setting for name, setting in settings.items() if setting}
        elif key in ("patch", "append"):
            mod.tables[key] = patch_tables(table, key, problems)
        elif key in TOML_KINDS:
            mod.tables[key] = entry_tables(table, key, problems)
        elif isinstance(table, dict | list):
            mod.tables[key] = table  # a mod's own kind, perhaps. Those are known once code has run.
        else:
            in_header = key in Header.model_fields and key != "icon"
            heading = "[mod]" if in_header else "a heading such as [food.my_food]"
            problems.append(key.problem(f"{quoted(key)} must be under {heading}."))


def _names_functions(mod: FoundMod) -> bool:
    """A mod with no Python files does not, though another mod's kind may have the same name."""
    groups = [
        entries
        for tables in (mod.tables, mod.tables.get("patch", {}))
        for kind, entries in tables.items()
        if kind.rpartition(":")[2] in ("command", "flag") and isinstance(entries, dict)
    ]
    runs = any(isinstance(each, dict) and "run" in each for g in groups for each in g.values())
    return runs and any(mod.folder.path.rglob("*.[pP][yY]"))


def _valid_part(table: Any, key: Text) -> Header:
    """A `[mod]` table without its bad keys, so that one typo does not hide the other mistakes."""
    items = table.items() if isinstance(table, dict) else ()
    return Header.model_validate(
        {
            name: value
            for name, value in items
            if name in Header.model_fields and checked(Header, {name: value}, key, [])
        }
    )


def _notice_unused_toml(mod: FoundMod) -> None:
    if any(not problem.warning for problem in mod.problems):
        return
    read = {source.file for source in (mod.source, *mod.included)}
    for name, file in unread(mod.folder, read):
        if not any(b".toml" in code for code in mod.python):  # else it may read the file itself
            message = f"this file is never read. Add include = [{quoted(name)}] under [mod]."
            mod.problems.append(Problem(file.shown, 1, message, mod.id, True))


def _notice_unused_python(mod: FoundMod) -> None:
    for name in () if mod.plugin or mod.names_functions else mod.folder.names():
        if re.search(r"\.py(\.txt)?$", fold(name)) and not name.startswith(
            ("__", "test_", "conftest")
        ):
            message = 'this file never runs. A mod\'s Python starts in a file named "plugin.py".'
            mod.problems.append(Problem((mod.folder / name).shown, 1, message, mod.id, True))
