"""The values that the config and rulesets give to mods' settings."""

from collections.abc import Iterable, Mapping
from typing import Any

from glowsnake.content.header import id_from
from glowsnake.content.source import Raw, dotted
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem, quoted, suggest, unknown


def settings_of(
    in_use: Iterable[FoundMod],
    layers: Iterable[Raw],
    installed: Mapping[str, FoundMod],
    problems: list[Problem],
) -> dict[str, dict[str, Any]]:
    """By mod: its defaults, with each layer on top."""
    settings = {mod.id: mod.defaults for mod in in_use}
    for layer in layers:
        for name, values in layer.items():
            checked = checked_settings(name, values, installed, problems)
            settings.get(id_from(name), {}).update(checked)
    return settings


def checked_settings(
    name: Any, values: Any, installed: Mapping[str, FoundMod], problems: list[Problem]
) -> dict[str, Any]:
    """Those of the values that the named mod takes."""
    mod = installed.get(id_from(name))
    if mod is None:
        problems.append(name.problem(unknown("mod", name, installed), warning=True))
        return {}
    checked = {}
    for key, value in values.items() if isinstance(values, dict) and mod.readable else ():
        if (setting := mod.setting_named(key)) is None:
            hint = suggest(key, mod.settings, or_list=True)
            words = f"{quoted(mod.id)} has no setting {quoted(key)}.{hint}"
            problems.append(key.problem(words, warning=key.source.mod is None))
            continue
        if setting != key and setting in values:  # what is set under the new name wins
            continue
        try:
            checked[str(setting)] = mod.settings[setting].check(value)
        except ValueError as error:
            problems.append(key.problem(f"{dotted(key.path)} {error}"))
    return checked
