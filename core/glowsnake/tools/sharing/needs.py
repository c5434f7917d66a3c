"""Which other mods a mod needs."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from glowsnake.content.header import id_from
from glowsnake.loader.found_mod import FoundMod

_OWNER = re.compile(r"(\w+):\w")
_PROSE = ("name", "description", "board")


def needs_of(mod: FoundMod, mods: Mapping[str, FoundMod]) -> list[str]:
    """What it requires, what its rulesets switch on, and the mods whose content it names.

    The mods that come with the game are left out.
    """
    switches = [table.get("mods") for table in mod.tables.get("ruleset", {}).values()]
    borrowed = [
        id_from(name)
        for table in switches
        if isinstance(table, dict)
        for name, value in table.items()
        if value is not False
    ]
    named = {owner for text in _texts(mod.tables) for owner in _OWNER.findall(text)}
    present = {mod.aliases.get(each, each) for each in (*borrowed, *named)} & mods.keys()
    ids = {*mod.requires, *present} - {mod.id}
    return sorted(each for each in ids if each not in mods or not mods[each].shipped)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for part in value:
            yield from _texts(part)
    elif isinstance(value, dict):
        for key, part in value.items():
            if not (key in _PROSE and isinstance(part, str)):
                yield from _texts([key, part])
