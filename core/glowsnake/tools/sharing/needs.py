"""Which other mods a mod needs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from glowsnake.content.header import id_from
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import InputError, Problem
from glowsnake.tools.checking import find_mods

_OWNER = re.compile(r"(\w+):\w")
_PROSE = ("name", "description", "board")


class MissingModsError(InputError):
    """What was to be installed needs mods that the player lacks."""

    missing: tuple[str, ...] = ()
    """Their ids."""


def refusal(
    errors: Sequence[Problem], arriving: Sequence[FoundMod], mods: Mapping[str, FoundMod]
) -> InputError:
    """A text may only look like a full name, so a mod counts as missing if an error names it."""
    wanted = {each for mod in arriving for each in (*mod.requires, *_named(mod))}
    known = {*mods, *(alias for mod in arriving for alias in mod.aliases)}
    words = {word for each in errors for word in re.findall(r"\w+", each.message)}
    if not (missing := (wanted - known) & words):
        return InputError(*errors)
    error = MissingModsError(*errors)
    error.missing = tuple(sorted(missing))
    return error


def needs_of(mod: FoundMod, mods: Mapping[str, FoundMod]) -> list[str]:
    """What it requires, what its rulesets switch on, and the mods whose content it names.

    The mods that come with the game are left out.
    """
    present = {mod.aliases.get(each, each) for each in _named(mod)} & mods.keys()
    ids = {*mod.requires, *present} - {mod.id}
    return sorted(each for each in ids if each not in mods or not mods[each].shipped)


def needed_with(target: str | Path | ModInfo) -> list[str]:
    """The ids of the added mods that whoever is sent this mod must have too."""
    installed, mods = find_mods([Path(target) if isinstance(target, str) else target])
    return [each for mod in mods for each in needs_of(mod, installed.mods)]


def _named(mod: FoundMod) -> set[str]:
    """The mods that its rulesets switch on, and those whose content it seems to name."""
    switches = [table.get("mods") for table in mod.tables.get("ruleset", {}).values()]
    borrowed = [
        id_from(name)
        for table in switches
        if isinstance(table, dict)
        for name, value in table.items()
        if value is not False
    ]
    return {*borrowed, *(owner for text in _texts(mod.tables) for owner in _OWNER.findall(text))}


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
