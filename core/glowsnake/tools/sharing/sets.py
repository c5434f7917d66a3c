"""Named sets: which mods are on, with the player's settings and patches."""

import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from glowsnake.api.load import choose
from glowsnake.config.editing import edit_config, read_config, try_config_edit
from glowsnake.config.player_config import check_config, load_config
from glowsnake.content.header import id_from
from glowsnake.content.source import Source, untag
from glowsnake.files import places
from glowsnake.files.folder import fold
from glowsnake.files.writing import write_atomically
from glowsnake.loader.build.selection import select_with_fallback
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.find.same_ids import only_added, only_shipped
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, printable, quoted, unknown
from glowsnake.tools.checking import check_found
from glowsnake.tools.sharing import packing, set_format
from glowsnake.tools.sharing.breakage import states_in
from glowsnake.tools.sharing.needs import needs_of
from glowsnake.tools.sharing.plans import ModPlan, plan_for, players_mods
from glowsnake.tools.sharing.set_format import LONGEST_NAME, Key, StoredSet

AS_SHIPPED = "vanilla"
_UNSAVED = "unsaved"


@dataclass(frozen=True)
class ModSet:
    """A named choice of mods, settings and patches."""

    name: str
    mods: tuple[str, ...]
    """The ids of its added mods, and of the game's own that it switches on."""
    in_use: bool
    as_shipped: bool
    """It is the game as it ships, which cannot be changed or deleted."""


def named_sets() -> list[ModSet]:
    """The game as it ships, and then the player's sets."""
    installed = players_mods()
    now = _present(installed, _UNSAVED)
    return [
        ModSet(each.name, _mods_on(each), _are_alike(each, now, installed), each.name == AS_SHIPPED)
        for each in _all()
    ]


def save_set(name: str) -> None:
    """Keep the player's switches, settings and patches, in place of any set of that name."""
    name = _usable(name)
    _store(_present(players_mods(), name))


def delete_set(name: str) -> None:
    """Its mods stay installed."""
    name = _usable(_named(name).name)
    with set_format.changing_saved() as sets:
        sets[:] = [each for each in sets if each.name != name]


def plan_set(name: str) -> ModPlan:
    """Switch to a named set. Present choices that no set has are first saved as `kept_as`."""
    chosen, installed = _named(name), players_mods()
    notes = []
    for mod_id, version in chosen.added.items():
        if mod_id not in only_added(installed.mods):
            notes.append(f"{quoted(mod_id)} belongs to this set, but is not installed.")
        elif (now := _version_of(installed.mods[mod_id])) != version:
            notes.append(f"The set was saved with {quoted(mod_id)} {version}, and you have {now}.")
    return _switching(ModPlan(notes=tuple(notes)), chosen, installed, installed)


def export_set(out: Path) -> list[str]:
    """Write a zip with which a friend plays the same games. Returns the ids of the mods in it.

    It has the added mods that are on, those that they need, and the switches, settings and patches.
    """
    out, installed = packing.zip_path(out, "mods"), players_mods()
    mods = _in_play(installed)
    if mods and (errors := check_found(installed, mods, safe=True).errors):
        raise InputError(*errors)
    added = {mod.id: _version_of(mod) for mod in mods}
    known = {*added, *(mod.id for mod in installed.mods.values() if mod.shipped)}
    config = _present(installed, _UNSAVED).config
    for key in (key for key in config if key in ("mods", "settings")):
        config[key] = {mod_id: value for mod_id, value in config[key].items() if mod_id in known}
    stored = StoredSet(name=out.stem[:LONGEST_NAME], added=added, config=config)
    files = {set_format.IN_A_ZIP: set_format.exported(stored), **packing.files_of_mods(mods, out)}
    data = packing.zipped(files)
    if mods:
        packing.check_as_sent(data, str(out), installed)
    write_atomically(out, data)
    return list(added)


def plan_exported(stored: StoredSet, mods: Sequence[FoundMod]) -> ModPlan:
    """Install a set that someone has exported, and switch to it."""
    installed = players_mods()
    plan, after = plan_for(installed, mods), installed.with_mods(mods)
    theirs = {id_from(name): on for name, on in stored.config.get("mods", {}).items()}
    switches = {mod_id: on for mod_id, on in theirs.items() if mod_id in after.mods}
    ours, notes = _present(installed, _UNSAVED).config.get("mods", {}), []
    for mod in only_added(after.mods).values():
        if mod.has_code and ours.get(mod.id) is False:
            if switches.get(mod.id, mod.id in stored.added):
                notes.append(
                    f"{quoted(mod.id)} has code that you have switched off, so it stays off."
                    f" For the same games: glowsnake mods enable {mod.id}"
                )
            switches[mod.id] = False
        if mod.id not in stored.added and mod.id in only_shipped(after.mods):
            notes.append(
                f"Your {quoted(mod.id)} has the id of a mod that comes with the game, so games"
                " may differ from your friend's until you remove it."
            )
    chosen = stored.model_copy(update={"config": stored.config | {"mods": switches}})
    same = (each.name for each in _all() if _are_alike(each, chosen, after))
    wished = " ".join(printable(stored.name).split())[: LONGEST_NAME - 5] or _UNSAVED
    name = wished if wished in same else _free_name(wished)
    chosen = chosen.model_copy(update={"name": name})
    return _switching(replace(plan, notes=tuple(notes)), chosen, installed, after)


def _switching(plan: ModPlan, chosen: StoredSet, before: Installed, after: Installed) -> ModPlan:
    now = _present(before, _free_name(_UNSAVED, chosen.name))
    kept = next((each for each in _all() if _are_alike(each, now, before)), now)
    try_config_edit(_edits(chosen, after))
    was, will = _wanted(now, before), _wanted(chosen, after)
    return replace(
        plan,
        set_name=chosen.name,
        switched_on=tuple(sorted(will - was)),
        switched_off=tuple(sorted(was - will)),
        kept_as=kept.name,
        _finish=partial(_switch, chosen, kept.name, before),
    )


def _switch(chosen: StoredSet, kept_as: str, before: Installed) -> None:
    """The config is read again, so that a change since the plan was made is kept too."""
    now = _present(before, kept_as)
    if not any(_are_alike(each, now, before) for each in _all()):
        _store(now.model_copy(update={"name": _free_name(kept_as, chosen.name)}))
    if chosen.name != AS_SHIPPED:
        _store(chosen)
    edit_config(_edits(chosen, players_mods()))


def _all() -> list[StoredSet]:
    return [StoredSet(name=AS_SHIPPED), *set_format.read_saved()]


def _named(name: str) -> StoredSet:
    sets = {fold(each.name): each for each in _all()}
    if not (found := sets.get(fold(" ".join(name.split())))):
        raise GlowsnakeError(unknown("set", name, [s.name for s in sets.values()], or_list=True))
    return found


def _usable(name: str) -> str:
    name = " ".join(name.split())
    if fold(name) == AS_SHIPPED:
        raise GlowsnakeError(f'the set "{AS_SHIPPED}" is the game as it ships, and stays so.')
    if not 0 < len(name) <= LONGEST_NAME or printable(name) != name:
        raise GlowsnakeError(f"a set's name has 1 to {LONGEST_NAME} ordinary characters.")
    return name


def _free_name(wished: str, *also_taken: str) -> str:
    taken = {fold(name) for name in (*also_taken, *(each.name for each in _all()))}
    names = itertools.chain([wished], (f"{wished}-{n}" for n in itertools.count(2)))
    return next(name for name in names if fold(name) not in taken)


def _store(stored: StoredSet) -> None:
    with set_format.changing_saved() as sets:
        names = [fold(each.name) for each in sets]
        place = names.index(fold(stored.name)) if fold(stored.name) in names else len(sets)
        sets[place : place + 1] = [stored]


def _present(installed: Installed, name: str) -> StoredSet:
    choices = choose(installed, load_config(places.home()), player=True)
    tables = untag(choices.config.tables) | {"mods": dict(choices.switches)}
    tables["settings"] = {id_from(i): values for i, values in tables.get("settings", {}).items()}
    states = select_with_fallback(installed, choices, ())[2].states
    added = only_added(installed.mods).values()
    return StoredSet(
        name=name,
        added={mod.id: _version_of(mod) for mod in added if states[mod.id][0] != "off"},
        config={key: tables[key] for key in get_args(Key) if tables.get(key)},
    )


def _version_of(mod: FoundMod) -> str:
    """A header may have white space round its version, and a set may not."""
    return str(mod.header.version).strip()


def _config_for(stored: StoredSet, installed: Installed) -> dict[Key, Any]:
    """The set's tables, with the added mods that do not belong to it switched off."""
    strangers = {
        mod.id: False
        for mod in only_added(installed.mods).values()
        if mod.header.enabled and not {mod.id, *mod.header.renamed_from} & stored.added.keys()
    }
    tables = stored.config | {"mods": strangers | stored.config.get("mods", {})}
    return {key: tables[key] for key in get_args(Key) if tables.get(key)}


def _are_alike(one: StoredSet, other: StoredSet, installed: Installed) -> bool:
    ours, theirs = _config_for(one, installed), _config_for(other, installed)
    return ours == theirs and _in_order(ours.get("patch")) == _in_order(theirs.get("patch"))


def _in_order(patch: object) -> str:
    return json.dumps(patch or {}, default=str)


def _mods_on(stored: StoredSet) -> tuple[str, ...]:
    switches = dict.fromkeys(stored.added, True) | stored.config.get("mods", {})
    return tuple(sorted(mod_id for mod_id, on in switches.items() if on))


def _wanted(stored: StoredSet, installed: Installed) -> set[str]:
    config = check_config(Source("set"), dict(_config_for(stored, installed).items()))
    selection = select_with_fallback(installed, choose(installed, config, player=True), ())[2]
    return {mod_id for mod_id, (state, _) in selection.states.items() if state != "off"}


def _edits(stored: StoredSet, installed: Installed) -> dict[tuple[str, ...], Any]:
    """Only what differs is changed, so that the rest of the config keeps its comments."""
    old, new = read_config(), _config_for(stored, installed)
    edits: dict[tuple[str, ...], Any] = {}
    for key in ("ruleset", "theme", "mods", "settings"):
        edits |= _differences((key,), old.get(key), new.get(key))
    if _in_order(old.get("patch")) != _in_order(new.get("patch")):
        edits["patch",] = None  # whole, since the order of patches counts
        edits |= {("patch", kind): table for kind, table in new.get("patch", {}).items()}
    return edits


def _differences(
    keys: tuple[str, ...], old: Any, new: Any
) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(old, dict) and (isinstance(new, dict) or (new is None and len(keys) == 1)):
        for key in {**old, **(new or {})}:
            yield from _differences((*keys, key), old.get(key), (new or {}).get(key))
    elif old != new:
        yield keys, new


def _in_play(installed: Installed) -> list[FoundMod]:
    """The added mods that are on, and those that they need, such as one that a mode switches on."""
    added, infos = only_added(installed.mods), states_in(installed)[0]
    ids = [mod_id for mod_id in added if infos[mod_id].state == "on"]
    for mod_id in ids:
        needs = (each for each in needs_of(added[mod_id], installed.mods) if each in added)
        ids += [each for each in needs if each not in ids and infos[each].state == "off"]
    return [added[mod_id] for mod_id in sorted(ids)]
