"""`load`: from paths, switches and the player's config to a catalog."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from glowsnake.api.catalog import Catalog
from glowsnake.config.player_config import Config, load_config
from glowsnake.content.header import id_from
from glowsnake.engine.hooks.watchdog import mod_watchdog
from glowsnake.files import places
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.selection import Choices
from glowsnake.loader.find import old_copies
from glowsnake.loader.find.discovery import Installed, discover
from glowsnake.loader.find.renamed_mods import by_todays_ids
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, unknown


def load(
    mods: Iterable[str | os.PathLike[str]] = (),
    *,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    player: bool = False,
    safe: bool = False,
    config: bool = True,
) -> Catalog:
    """The built-in plugins, and the mods at these paths: each a mod, a folder of mods or a zip.

    `enable` and `disable` switch mods by id. `player` also reads the player's config and mods, and
    those installed by pip; with `config=False`, only the mods. `safe` leaves out mods with code. A
    broken mod is left out too, and named in `Catalog.problems`, as is a wrong key of the config.
    """
    paths = [Path(mods)] if isinstance(mods, str | os.PathLike) else [Path(mod) for mod in mods]
    enable, disable = ([ids] if isinstance(ids, str) else list(ids) for ids in (enable, disable))
    again = partial(
        load, paths, enable=enable, disable=disable, player=player, safe=safe, config=config
    )
    found = find_and_choose(paths, enable, disable, player=player, safe=safe, config=config)
    return Catalog(Build(*found), again)


def watch_given_mods() -> None:
    """Start the watchdog, with the player's limit, for a command that loads mods another way."""
    with suppress(GlowsnakeError):  # a broken config is reported by whatever uses the rest of it
        mod_watchdog.limit_s = load_config(places.home()).options.mod_timeout_s
    mod_watchdog._start()


def find_and_choose(
    mods: Sequence[str | os.PathLike[str]],
    enable: Sequence[str],
    disable: Sequence[str],
    *,
    player: bool,
    safe: bool,
    config: bool,
) -> tuple[Installed, Choices]:
    """The first half of `load`, which runs no mod's code."""
    installed, named = discover([Path(mod) for mod in mods], player=player)
    chosen = load_config(places.home()) if player and config else Config()
    if player:
        mod_watchdog.limit_s = chosen.options.mod_timeout_s
    if any(not m.built_in and (m.given or m.origin != "bundled") for m in installed.mods.values()):
        mod_watchdog._start()
    chosen = _without_removed_mods(chosen, installed)
    choices = choose(installed, chosen, enable, disable, named, player=player)
    return installed, replace(choices, safe=safe)


def _without_removed_mods(config: Config, installed: Installed) -> Config:
    """What it says of a removed mod is kept for a rollback, and is no mistake to warn of."""

    def is_removed(mod_id: str) -> bool:
        is_known = mod_id in installed.mods or mod_id in installed.aliases
        return not is_known and bool(old_copies.of(mod_id))

    kept = {
        key: {name: value for name, value in table.items() if not is_removed(id_from(name))}
        for key, table in config.tables.items()
        if key in ("mods", "settings")
    }
    return replace(config, tables=config.tables | kept)


def choose(
    installed: Installed,
    chosen: Config,
    enable: Sequence[str] = (),
    disable: Sequence[str] = (),
    named: Sequence[FoundMod] = (),
    *,
    player: bool,
) -> Choices:
    """What a config and the switches of one run make of some mods."""
    by_mod = chosen.tables.keys() & {"mods", "settings"}
    followed = {key: by_todays_ids(chosen.tables[key], installed.mods) for key in by_mod}
    chosen = replace(chosen, tables=chosen.tables | followed)
    switches, warnings = {}, list(chosen.warnings)
    for name, on in chosen.tables.get("mods", {}).items():
        switches[id_from(name)] = on
        if id_from(name) not in installed.mods:
            warnings.append(name.problem(unknown("mod", name, installed.mods), warning=True))
    for name in (*enable, *disable):
        if id_from(name) not in installed.mods:
            raise GlowsnakeError(unknown("mod", name, installed.mods))
        switches[id_from(name)] = name not in disable
    wanted = frozenset(
        mod.id
        for mod in installed.mods.values()
        if (mod.header.enabled and (player or mod.given or mod.origin == "built-in"))
        or (mod in named and not player)
    )
    # A mode or a look that is switched on for this run beats the one in the config.
    brought = {
        kind
        for name in enable
        for kind in ("ruleset", "theme")
        for table in installed.mods[id_from(name)].tables.get(kind, {}).values()
        if table.get("default")
    }
    tables = {key: table for key, table in chosen.tables.items() if key not in brought}
    chosen = replace(chosen, tables=tables, warnings=tuple(warnings))
    return Choices(chosen, switches, wanted)
