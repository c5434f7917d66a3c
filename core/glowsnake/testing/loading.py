"""The catalog for testing one mod: with all the built-ins, or only those that it names."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.content.header import id_from
from glowsnake.content.kinds import Content
from glowsnake.content.raw_tables import TOML_KINDS
from glowsnake.files.folder import MANIFEST, Folder, fold
from glowsnake.files.reading import searchable
from glowsnake.loader import trust
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.selection import Choices
from glowsnake.loader.find.discovery import add_neighbours, discover
from glowsnake.loader.find.switched_off import withhold_switched_off
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, quoted, unknown


def mod_folder_of(path: Path) -> Path | None:
    """The mod that a test file is in."""
    candidates = path.absolute().parents[:3]
    return next((p for p in candidates if MANIFEST in map(fold, Folder(p, "").names())), None)


def catalog_for(
    folder: Path | None,
    mods: Collection[str],
    given: Sequence[Path] | None = None,
    *,
    notes_crashes: bool = False,
) -> tuple[Catalog, str | None]:
    """The built-ins, the mod in a folder and these others; and the id of the mod in the folder.

    Code runs without trust if its mod holds, or is under, a `given` path: by default, the folder.
    """
    installed, named = discover([folder] if folder else [], player=False)
    asked = [*(mod.id for mod in named), *map(id_from, mods)]
    if folder:
        add_neighbours(installed, folder, asked)
    for mod_id in asked:
        if mod_id not in installed.mods:
            raise GlowsnakeError(unknown("mod", mod_id, installed.mods))
    for mod in installed.mods.values():
        mod.notes_crashes = notes_crashes
        if given is not None and not mod.shipped:
            mod.given = _is_given(mod, given)
    withhold_switched_off(installed, [mod.id for mod in named])
    wanted = frozenset({*asked, *(mod.id for mod in installed.mods.values() if mod.built_in)})
    catalog = _without_errors(Catalog(Build(installed, Choices(wanted=wanted))))
    for mod_id, (state, reason) in catalog._build.selection.states.items():
        if state == "left out" and reason == trust.refusal(installed.mods[mod_id]):
            raise GlowsnakeError(f"the mod {quoted(mod_id)} is left out: it {reason}.")
    return catalog, named[0].id if named else None


def _is_given(mod: FoundMod, given: Sequence[Path]) -> bool:
    folder = mod.folder.path.resolve()
    paths = (path.resolve() for path in given)
    return any(folder.is_relative_to(path) or path.is_relative_to(folder) for path in paths)


def isolate(catalog: Catalog, mods: Iterable[str], words: Iterable[str]) -> Catalog:
    """These mods, what they require, and the built-ins that they or the words name."""
    build = catalog._build
    owners: dict[str, set[str]] = {}
    for entry in build.entries.values():
        if entry.mod in build.contents.names.built_in:
            for name in (entry.id, entry.key, entry.table.get("glyph", entry.id)):
                owners.setdefault(name, set()).add(entry.mod)
    for plugin in build.plugins.values():
        if plugin.mod.id in build.contents.names.built_in:
            for _, name, *_ in plugin.registry._fields:
                owners.setdefault(name, set()).add(plugin.mod.id)
    keep = [*mods, *(owner for word in words for owner in sorted(owners.get(word, ())))]
    for mod_id in keep:
        mod = build.installed.mods[mod_id]
        named = set(mod.requires)
        if not mod.built_in or mod_id in mods:
            named.update(owner for word in _words_of(mod) for owner in owners.get(word, ()))
        for key, entry in build.entries.items():
            if entry.mod == mod_id:
                # Names that other mods' patches added don't count.
                used = build.validation.uses.get(key, ())
                owned = (full_id.partition(":")[0] for _, full_id, by in used if by == mod_id)
                named.update(owner for owner in owned if owner in build.installed.mods)
                named.update(owner.id for k, owner in build.kinds.owners.items() if k == entry.kind)
                named.update(link.mod for link in entry.lineage())
                added = entry.table.keys() - TOML_KINDS.get(entry.kind, Content).model_fields.keys()
                named.update(owner for name in added for owner in owners.get(name, ()))
                if entry.kind == "level":
                    named.update(
                        o for glyph in set(entry.table["board"]) for o in owners.get(glyph, ())
                    )
        keep += sorted(named.difference(keep))
    choices = replace(build.choices, wanted=frozenset(keep))
    return _without_errors(Catalog(build.variant(choices, ["isolated", sorted(keep)])))


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from strings_in(part)


def _words_of(mod: FoundMod) -> Iterator[str]:
    """What a mod's patches and the strings in its Python may be naming."""
    yield from strings_in([mod.tables.get("patch", {}), mod.tables.get("append", {})])
    for code in mod.python:
        yield from re.findall(r"""["']([\w:]+)["']""", searchable(code))


def _without_errors(catalog: Catalog) -> Catalog:
    if errors := [problem for problem in catalog.problems if not problem.warning]:
        raise InputError(*errors)
    return catalog
