"""Recording the player's yes to a mod's code, and taking it back."""

import os
from collections.abc import Iterable
from pathlib import Path

from glowsnake.api.catalog import Catalog
from glowsnake.content.header import id_from
from glowsnake.loader.consent import crashes, trust_store
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, quoted, suggest


def trust(catalog: Catalog, names: Iterable[str], *, editing: bool = False) -> dict[str, bool]:
    """Trust the code of mods, given by id or folder, as this catalog found it. None is run.

    With `editing`, each folder is trusted whatever is edited in it. Catalogs that are loaded from
    now on are affected. Returns, by id, whether each mod had any code to trust.
    """
    mods = [_found(catalog, name) for name in names]
    for mod in mods:
        if editing and mod.folder.keeps:
            raise GlowsnakeError(f"{mod.folder.shown} is in a zip. Unpack it to edit it.")
    added = [mod for mod in mods if not (mod.shipped or mod.origin == "pip")]
    chosen = [mod for mod in added if editing or mod.has_code or mod.code.hashes]
    with trust_store.changing() as store:
        for mod in chosen:
            _drop(store, mod)
            if editing:
                store.editing.add(trust_store.folder_key(mod.folder.path))
            else:
                store.code[mod.id] = mod.code.digest
    retry(mod.id for mod in mods)
    return {mod.id: mod in chosen for mod in mods}


def untrust(catalog: Catalog, names: Iterable[str]) -> list[str]:
    """Take back `trust`, also for a mod that has gone since. Returns the ids."""
    ids = []
    with trust_store.changing() as store:
        for name in names:
            if id_from(name) in store.code.keys() - catalog.mods.keys():
                del store.code[id_from(name)]
                ids.append(id_from(name))
                continue
            mod = _found(catalog, name)
            if mod.shipped or mod.origin == "pip":
                source = "comes with the game" if mod.shipped else "was installed with pip"
                raise GlowsnakeError(
                    f"{quoted(mod.id)} {source}, and needs no trust."
                    f" To switch it off: glowsnake mods disable {mod.id}"
                )
            _drop(store, mod)
            ids.append(mod.id)
    return ids


def retry(ids: Iterable[str]) -> list[str]:
    """Let mods load again after they have crashed the game. Returns those that had."""
    return [mod_id for mod_id in map(id_from, ids) if crashes.forget(mod_id)]


def _drop(store: trust_store.TrustStore, mod: FoundMod) -> None:
    store.code.pop(mod.id, None)
    store.editing.discard(trust_store.folder_key(mod.folder.path))


def _found(catalog: Catalog, name: str) -> FoundMod:
    """An installed mod's id comes before a folder of that name."""
    mods = catalog._build.installed.mods
    is_path = os.path.exists(name)  # noqa: PTH110  # Path.exists raises on a name that is too long
    if name in mods or (not is_path and id_from(name) in mods):
        return mods.get(name) or mods[id_from(name)]
    if not is_path:
        raise GlowsnakeError(f"there is no mod or folder {quoted(name)}.{suggest(name, mods)}")
    found = Installed().add(Path(name), "path")
    if len(found) != 1:
        raise GlowsnakeError(f"{name} holds {len(found)} mods. Name one mod's own folder.")
    return found[0]
