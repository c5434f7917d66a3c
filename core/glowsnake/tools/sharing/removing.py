"""Removing a mod, and going back to the copy before. Both keep what they take away."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from glowsnake.content.header import id_from
from glowsnake.files.folder import Folder
from glowsnake.loader.find import old_copies
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.find.mod_folders import mod_folders
from glowsnake.loader.find.same_ids import only_added
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, quoted, unknown
from glowsnake.tools.sharing.breakage import breakages
from glowsnake.tools.sharing.mod_files import are_alike
from glowsnake.tools.sharing.plans import (
    Arrival,
    Departure,
    ModPlan,
    arrival,
    own_path,
    players_mods,
)
from glowsnake.tools.sharing.pruning import delete_copy
from glowsnake.tools.sharing.sets import plan_set


def plan_removal(mod_id: str, *more: str) -> ModPlan:
    """Move the player's mods to `replaced`. Their settings stay, and a rollback brings one back."""
    installed = players_mods()
    ids = list(dict.fromkeys(map(id_from, (mod_id, *more))))
    departures = []
    for mod in (_players_own(installed, each) for each in ids):
        name, path = mod.header.name or mod.id, own_path(mod, installed, ids)
        departures.append(Departure(mod.id, name, mod.header.version, path))
    return ModPlan(departures=tuple(departures), breaks=breakages(installed, (), ids))


def plan_rollback(mod_id: str) -> ModPlan:
    """Put back the copy that was last replaced or removed. A second rollback undoes the first."""
    installed, mod_id = players_mods(), id_from(mod_id)
    present = only_added(installed.mods).get(mod_id)
    for path in old_copies.of(mod_id):
        mod = _read(path, mod_id)
        if mod and not (present and are_alike(mod.folder, present.folder)):
            coming, breaks = _put_back(installed, mod, path), breakages(installed, [mod], ())
            return ModPlan((coming,), breaks=breaks, _finish=partial(_discard, path, mod))
    if mod_id not in installed.mods:
        raise GlowsnakeError(unknown("mod", mod_id, [*installed.mods, *old_copies.ids()]))
    raise GlowsnakeError(f"there is no earlier copy of {quoted(mod_id)} to go back to.")


def plan_undo(done: ModPlan) -> ModPlan:
    """Take back the plan that was carried out last: its mods, and its switch of sets."""
    installed, changed = players_mods(), [mod for mod in done.arrivals if not mod.is_unchanged]
    added = [mod.id for mod in changed if not mod._displaces]
    copies = {}
    displaced = [mod.id for mod in changed if mod._displaces]
    for mod_id in (*displaced, *(mod.id for mod in done.departures)):
        paths = old_copies.of(mod_id)
        if not (mod := _read(paths[0], mod_id) if paths else None):
            raise GlowsnakeError(f"there is no earlier copy of {quoted(mod_id)} to go back to.")
        copies[paths[0]] = mod
    switch = plan_set(done.kept_as) if done.kept_as != done.set_name else ModPlan()

    def finish() -> None:
        for path, mod in copies.items():
            _discard(path, mod)
        if switch._finish:
            switch._finish()

    return replace(
        switch,
        arrivals=tuple(_put_back(installed, mod, path) for path, mod in copies.items()),
        departures=plan_removal(*added).departures if added else (),
        breaks=breakages(installed, list(copies.values()), added) if copies or added else (),
        notes=(),
        _finish=finish,
    )


def earlier_copies() -> dict[str, str]:
    """The version of the last copy that was replaced or removed, by each such mod's id."""
    latest = {each: _read(old_copies.of(each)[0], each) for each in old_copies.ids()}
    return {mod_id: mod.header.version for mod_id, mod in latest.items() if mod}


def _put_back(installed: Installed, mod: FoundMod, path: Path) -> Arrival:
    """The present copy is kept in its turn, so an edit in it is no reason to ask.

    The old one is written even if it looks the same, since only it may have hidden files.
    """
    return replace(arrival(installed, mod), edited=False, is_unchanged=False, _kept=path)


def _players_own(installed: Installed, mod_id: str) -> FoundMod:
    if not (mod := installed.mods.get(mod_id)):
        raise GlowsnakeError(unknown("mod", mod_id, installed.mods))
    if mod.origin != "player":
        origin = "comes with the game" if mod.shipped else "was installed with pip"
        raise GlowsnakeError(
            f"{quoted(mod_id)} {origin}, so it cannot be removed here."
            f" To switch it off: glowsnake mods disable {mod_id}"
        )
    return mod


def _read(path: Path, mod_id: str) -> FoundMod | None:
    found = mod_folders(Folder(path, str(path)), [], path.name)
    mods = (Installed(notes_crashes=True).read(*each, "path") for each in found)
    return next((mod for mod in mods if mod.id == mod_id), None)


def _discard(path: Path, mod: FoundMod) -> None:
    """It is among the player's mods again. A zip stays, since it may hold more than this mod."""
    if mod.folder.keeps:
        return
    with suppress(OSError):
        delete_copy(path)
