"""A shipped mod steps aside, under another id, for a user's mod that has its id.

The user's mod keeps the id, since its saves, its config and other mods already use it.
"""

import ast
from collections.abc import Collection, Mapping
from dataclasses import replace

from glowsnake.content.header import free_id
from glowsnake.loader.code.importer import Importer
from glowsnake.loader.code.plugins import run_plugin
from glowsnake.loader.find.manifest import FoundMod, read_mod

Mods = dict[str, FoundMod]


def steps_aside(shipped: FoundMod, mod: FoundMod) -> bool:
    """Whether a shipped mod loads beside a user's with its id. If not, the user's replaces it."""
    if not shipped.shipped or mod.shipped or shipped.is_at(mod.folder):
        return False
    if shipped.newer or shipped.id != shipped.folder_name:
        return True
    return shipped.origin == "built-in" and not mod.header.id and not _overlaps(mod, shipped)


def with_room_for(mods: Mods, mod_id: str) -> Mods:
    """The mods, with the shipped one that has this id under another."""
    return _renamed(mods, {mods[mod_id].folder_name: free_id(mod_id, mods)})


def as_saved(mods: Mods, shipped_ids: Collection[str], other_ids: Collection[str]) -> Mods:
    """The mods under the ids that a save has for them, which its state and its digests contain."""
    shipped = {mod.folder_name: mod for mod in mods.values() if mod.shipped}
    ids = {}
    for saved in shipped_ids:
        if name := max((n for n in shipped if _is_id_for(saved, n)), key=len, default=None):
            ids[name] = saved
    for name, mod in shipped.items():
        # The user's mod of that id has gone. A bundled mod of 1.0.0 is told by its fingerprint.
        if name not in ids and mod.id in other_ids and (mod.newer or mod.id != name):
            ids[name] = free_id(mod.id, {*mods, *shipped_ids, *other_ids})
    if all(shipped[name].id == mod_id for name, mod_id in ids.items()):
        return mods
    return _renamed(mods, ids)


def _is_id_for(mod_id: str, name: str) -> bool:
    while len(name) < len(mod_id):
        name = free_id(name, [name])
    return name == mod_id


def _renamed(mods: Mods, ids: Mapping[str, str]) -> Mods:
    """Each shipped mod is read again, as any of them may name one whose id changes."""
    ids = {mod.folder_name: mod.id for mod in mods.values() if mod.shipped} | dict(ids)
    aliases = {name: mod_id for name, mod_id in ids.items() if name != mod_id}
    shipped = [
        replace(read_mod(mod.folder, mod.folder_name, mod.origin, aliases), given=mod.given)
        for mod in mods.values()
        if mod.shipped
    ]
    others = {mod.id: mod for mod in mods.values() if not mod.shipped}
    return others | {mod.id: mod for mod in shipped}


def _overlaps(mod: FoundMod, built_in: FoundMod) -> bool:
    """Whether the mod defines an entry or a field that the built-in plugin has."""
    entries = {(kind, name) for kind, table in built_in.tables.items() for name in table}
    if built_in.plugin:
        importer = Importer({built_in.id: built_in})
        registry = run_plugin(built_in, importer, built_in.defaults).registry
        entries |= {(kind, code.id.partition(":")[2]) for kind, code in registry._code}
        entries |= {(kind, name) for kind, name, _ in registry._tables}
        entries |= {("field", name) for _, name, *_ in registry._fields}
    calls, words = _calls_and_words(mod)
    return any(
        name in mod.tables.get(kind, {})
        or (name in words and not calls.isdisjoint([kind, f"{kind}_format", "content"]))
        for kind, name in entries
        if kind not in ("patch", "append")
    )


def _calls_and_words(mod: FoundMod) -> tuple[set[str], set[str]]:
    """The methods that a mod's Python calls, and the names that it could give them.

    The code is only parsed: it must not run before the mod is known to be on.
    """
    calls, words = set(), set()
    for code in mod.python:
        try:
            tree = ast.parse(code)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue  # reported when it is run
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                words.add(node.name)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                words.add(node.value)
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
                calls.add(node.func.attr)
    return calls, words
