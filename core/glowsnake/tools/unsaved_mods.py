"""Tries a mod that is being made, before it is among the player's mods."""

from collections.abc import Mapping
from dataclasses import replace

from glowsnake.api.catalog import Catalog
from glowsnake.loader.build.build import Build
from glowsnake.problems import InputError
from glowsnake.tools.sharing.packing import mods_in_zip, zipped


def with_unsaved(catalog: Catalog, mod_id: str, files: Mapping[str, bytes]) -> Catalog:
    """A catalog with these files as a mod, in place of any with its id. Its errors are raised."""
    mods = mods_in_zip(zipped({f"{mod_id}/{name}": data for name, data in files.items()}), mod_id)
    build = catalog._build
    choices = replace(build.choices, switches={**build.choices.switches, mod_id: True})
    made = Catalog(Build(build.installed.with_mods(mods), choices))
    if errors := [each for each in made.problems if each.mod == mod_id and not each.warning]:
        raise InputError(*errors)
    return made
