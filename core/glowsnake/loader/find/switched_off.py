"""Keeping the player's switches in a command that otherwise reads none of their config."""

from collections.abc import Collection
from contextlib import suppress

from glowsnake.config.editing import read_config
from glowsnake.content.header import id_from
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.find.renamed_mods import by_todays_ids
from glowsnake.problems import GlowsnakeError


def withhold_switched_off(installed: Installed, named: Collection[str] = ()) -> None:
    """Checking a mod must not run one that it requires, if the player has switched that off."""
    others = [
        mod
        for mod in installed.mods.values()
        if mod.has_code and not (mod.shipped or mod.given or mod.id in named)
    ]
    switches = {}
    with suppress(GlowsnakeError):  # a config that cannot be read switches nothing
        table = read_config().get("mods") if others else None
        if isinstance(table, dict):
            table = by_todays_ids(table, installed.mods)
            switches = {id_from(name): on for name, on in table.items()}
    for mod in others:
        if switches.get(mod.id) is False:
            mod.withheld = "is switched off"
