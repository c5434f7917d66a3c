"""The Python of the built-in plugins runs once, and again only when a file of it changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from glowsnake.loader.code.importer import Importer
from glowsnake.loader.code.plugins import Plugin, run_plugin
from glowsnake.loader.found_mod import FoundMod


class SharedPlugins:
    """Their modules, and what each registers under its default settings, for all catalogs."""

    def __init__(self, mods: Mapping[str, FoundMod]) -> None:
        self.importer = Importer(mods)
        self._usual: dict[str, Plugin] = {}

    def plugin(self, mod: FoundMod, settings: Mapping[str, Any]) -> Plugin:
        if settings != mod.defaults:
            return run_plugin(mod, self.importer, settings)
        plugin = self._usual.get(mod.id) or run_plugin(mod, self.importer, settings)
        if not plugin.failed:
            self._usual[mod.id] = plugin
        return replace(plugin, mod=mod)


@dataclass(frozen=True)
class _BuiltIns:
    """Two are equal if importing them gives the same modules."""

    stamps: tuple[object, ...]
    mods: Mapping[str, FoundMod] = field(compare=False)


def shared_plugins(mods: Mapping[str, FoundMod]) -> SharedPlugins | None:
    """None where an added mod replaces what a plugin imports, or can import one and change it."""
    ours = {mod.id: mod for mod in mods.values() if mod.origin == "built-in"}
    if any(needed not in ours for mod in ours.values() for needed in mod.requires):
        return None
    added_code = (mod for mod in mods.values() if mod.plugin and not mod.shipped)
    if any(needed in ours for mod in added_code for needed in mod.requires):
        return None
    return _shared(_BuiltIns(tuple(map(_stamp, ours.values())), ours))


def _stamp(mod: FoundMod) -> object:
    return mod.id, tuple(mod.aliases.items()), mod.plugin and mod.folder.stamp()


@lru_cache(maxsize=1)
def _shared(built_ins: _BuiltIns) -> SharedPlugins:
    return SharedPlugins(built_ins.mods)
