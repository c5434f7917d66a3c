"""The Python of the built-in plugins is imported once, and again only when a file of it changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from glowsnake.loader.code.importer import Importer
from glowsnake.loader.found_mod import FoundMod


@dataclass(frozen=True)
class _BuiltIns:
    """Two are equal if importing them gives the same modules."""

    stamps: tuple[object, ...]
    mods: Mapping[str, FoundMod] = field(compare=False)


def shared_importer(mods: Mapping[str, FoundMod]) -> Importer | None:
    """None where an added mod replaces what a plugin imports, or can import one and change it."""
    ours = {mod.id: mod for mod in mods.values() if mod.origin == "built-in"}
    if any(needed not in ours for mod in ours.values() for needed in mod.requires):
        return None
    added_code = (mod for mod in mods.values() if mod.plugin and not mod.shipped)
    if any(needed in ours for mod in added_code for needed in mod.requires):
        return None
    return _importer(_BuiltIns(tuple(map(_stamp, ours.values())), ours))


def _stamp(mod: FoundMod) -> object:
    return mod.id, tuple(mod.aliases.items()), mod.plugin and mod.folder.stamp()


@lru_cache(maxsize=1)
def _importer(built_ins: _BuiltIns) -> Importer:
    return Importer(built_ins.mods)
