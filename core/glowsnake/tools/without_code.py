"""What can be learnt about mods while their code is not run."""

import re
from dataclasses import replace

from glowsnake.api.catalog import Catalog
from glowsnake.api.load import find_and_choose
from glowsnake.files.reading import searchable
from glowsnake.loader import trust
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.mod_info import ModInfo, mod_infos
from glowsnake.loader.build.selection import Choices, select_with_fallback
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem

_NOT_RUN = "has code, which is not run for a list"


def preview(catalog: Catalog) -> tuple[Catalog, dict[str, ModInfo]]:
    """From a `safe` catalog: one that runs only the game's own code, and the mods as in a game.

    A mod whose Python would fail shows as on, since only running it could tell.
    """
    return preview_of(catalog._build.installed, replace(catalog._build.choices, safe=False))


def selected() -> dict[str, ModInfo]:
    """The player's mods as their switches, trust and requirements have them. No content is read."""
    installed, choices = find_and_choose((), (), (), player=True, safe=False, config=True)
    installed, _, selection = select_with_fallback(installed, choices, ())
    return mod_infos(installed, selection, {})


def preview_of(installed: Installed, choices: Choices) -> tuple[Catalog, dict[str, ModInfo]]:
    installed = installed.before_fallback or installed
    unrun = {
        i: m if m.shipped else replace(m, withheld=_NOT_RUN) for i, m in installed.mods.items()
    }
    build = Build(Installed(unrun, installed.problems), choices)
    faulty = [mod for mod in installed.mods.values() if not all(p.warning for p in mod.problems)]
    broken = {*build.errors, *(mod.id for mod in faulty if not trust.refusal(mod))}
    installed, _, selection = select_with_fallback(installed, choices, broken)
    values = {mod.id: build.contents.settings.get(mod.id, mod.defaults) for mod in selection.order}
    missed = [p for mod in faulty if selection.states[mod.id][0] == "broken" for p in mod.problems]
    build.problems = list(dict.fromkeys([*build.problems, *selection.problems, *missed]))
    for reasons in build.contents.left_out.values():
        for full_id in [each for each, why in reasons.items() if _NOT_RUN in why]:
            del reasons[full_id]
    return Catalog(build), mod_infos(installed, selection, values)


def data_only(installed: Installed, mod: FoundMod) -> Build:
    """A build with this mod on, in which each mod whose code is refused has only its data."""
    mods = {i: _stripped(m) if _is_refused(m) else m for i, m in installed.mods.items()}
    built_in = [each.id for each in mods.values() if each.built_in and each.header.enabled]
    return Build(Installed(mods), Choices(wanted=frozenset([*built_in, mod.id])))


def mistakes_in_data(installed: Installed, mod: FoundMod) -> list[Problem]:
    """The mistakes in the TOML of a mod whose code, or a required mod's, may not run.

    Code adds effects, keys and kinds. So a name that the code mentions counts as no mistake.
    """
    refused = [each for each in (mod, *installed.required_by(mod.id)) if _is_refused(each)]
    if not refused:
        return []
    code = "\n".join(searchable(data) for each in refused for data in each.python)
    shaders = {name for each in refused for name in each.tables.get("shader", ())}

    def may_be_added(problem: Problem) -> bool:
        quote = re.search(r'"(.+?)"', problem.message)
        name = quote[1].rpartition(":")[2] if quote else ""
        mention = rf"(?<!\w){re.escape(name)}(?!\w)"
        return bool(name and (name in shaders or re.search(mention, code)))

    errors = data_only(installed, mod).errors.get(mod.id, ())
    return [problem for problem in errors if not may_be_added(problem)]


def _is_refused(mod: FoundMod) -> bool:
    return mod.has_code and bool(trust.refusal(mod))


def _stripped(mod: FoundMod) -> FoundMod:
    tables = {kind: table for kind, table in mod.tables.items() if kind != "shader"}
    if "patch" in tables:
        tables["patch"] = {kind: each for kind, each in tables["patch"].items() if kind != "shader"}
    return replace(mod, plugin=None, names_functions=False, tables=tables)
