"""An added mod that has the id of a shipped one.

The added mod keeps the id, since its saves, its config and other mods already use it. The shipped
mod loads beside it as `builtin_ID`, unless the added one replaces it.
"""

import copy
from collections.abc import Collection, Mapping
from dataclasses import replace

from glowsnake.content.name_rule import BUILTIN_PREFIX, free_id
from glowsnake.loader.find.manifest import read_mod
from glowsnake.loader.found_mod import FoundMod

Mods = dict[str, FoundMod]


def only_shipped(mods: Mods) -> Mods:
    """By their usual ids, with those that have been replaced."""
    found = (mod.replaces or mod for mod in mods.values())
    return {mod.usual_id: mod for mod in found if mod.shipped}


def only_added(mods: Mods) -> Mods:
    return {mod.id: mod for mod in mods.values() if not mod.shipped}


def without_prefix(mod_id: str) -> str:
    """The usual id of a shipped mod."""
    while mod_id.startswith(BUILTIN_PREFIX):
        mod_id = mod_id.removeprefix(BUILTIN_PREFIX)
    return mod_id


def side_by_side(shipped: Mods, added: Mods, ids: Mapping[str, str] | None = None) -> Mods:
    """All by id, except the shipped mods that are replaced. `ids` fixes some of the shipped ids."""
    replaced = {mod.id for mod in added.values() if mod.replaces}
    all_ids = {name: free_id(name, added) for name in shipped if name not in replaced}
    all_ids |= ids or {}
    aliases = {name: mod_id for name, mod_id in all_ids.items() if mod_id != name}
    mods = {mod_id: _with_aliases(shipped[name], aliases) for name, mod_id in all_ids.items()}
    return mods | {mod_id: mod for mod_id, mod in added.items() if mod_id not in mods}


def falling_back(mods: Mods, unused: Collection[str]) -> Mods:
    """The mods, with the shipped ones standing in for these replacements, which are not in use."""
    added = {mod_id: copy.copy(mod) for mod_id, mod in only_added(mods).items()}
    stand_ins = {mod_id: free_id(mod_id, mods) for mod_id in unused}
    for mod in added.values():
        mod.aliases = {**mod.aliases, **stand_ins}
        if mod.id in unused:
            mod.replaces = None
    ids = {mod.usual_id: mod.id for mod in mods.values() if mod.shipped}
    return side_by_side(only_shipped(mods), added, ids | stand_ins)


def as_saved(
    mods: Mods, shipped_ids: Collection[str], added_ids: Collection[str], replaced: Collection[str]
) -> Mods:
    """The mods under the ids that a save has for them, which its state and its digests contain."""
    shipped, added = only_shipped(mods), only_added(mods)
    for mod_id, mod in added.items():
        if bool(mod.replaces) != (mod_id in replaced):
            added[mod_id] = copy.copy(mod)
            added[mod_id].replaces = shipped.get(mod_id) if mod_id in replaced else None
    # An added mod that has gone still holds its id, so that ours is not taken for it.
    gone = set(added_ids) - added.keys()
    ids = {name: free_id(name, {*added, *gone}) for name in gone}
    ids |= {without_prefix(mod_id): mod_id for mod_id in shipped_ids}
    return side_by_side(shipped, added, {name: ids[name] for name in ids if name in shipped})


def _with_aliases(shipped: FoundMod, aliases: Mapping[str, str]) -> FoundMod:
    if shipped.aliases == aliases:
        return shipped
    keeps_its_id = shipped.id == aliases.get(shipped.usual_id, shipped.usual_id)
    switches_mods_on = any("mods" in each for each in shipped.tables.get("ruleset", {}).values())
    if keeps_its_id and not switches_mods_on:
        return replace(shipped, aliases=aliases)
    # It is read again, since each of its keys and strings knows the id of its mod.
    mod = read_mod(shipped.folder, shipped.folder_name, shipped.origin, aliases)
    return replace(mod, given=shipped.given)
