"""Which mods a change to the player's mods would stop from working. No added code is run."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from glowsnake.api.load import choose
from glowsnake.config.player_config import Config, load_config
from glowsnake.content.versions import allows
from glowsnake.files import places
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, Problem, quoted
from glowsnake.tools.sharing.needs import needs_of
from glowsnake.tools.without_code import preview_of


@dataclass(frozen=True)
class Breakage:
    """A mod that would stop working."""

    id: str
    reason: str
    """The end of a sentence that begins with the mod's name."""
    because_of: str = ""
    """The id of the mod that it needs or conflicts with, if that is the cause."""


def breakages(
    before: Installed, arriving: Sequence[FoundMod], leaving: Collection[str]
) -> tuple[Breakage, ...]:
    """Mods that are switched off count too, since they could not be switched on again."""
    changed = {*leaving, *(mod.id for mod in arriving)}
    others = [mod for mod in before.mods.values() if not (mod.shipped or mod.id in changed)]
    if not others:
        return ()
    # Taken as trusted, or all that requires one would seem to break. `preview_of` runs none.
    agreed = [replace(mod, agreed=True, withheld="") for mod in arriving]
    after = before.without(leaving).with_mods(agreed)
    found = {
        mod.id: breakage for mod in others if (breakage := _unmet(mod, before.mods, after.mods))
    }
    broken = list(found)
    for needed in broken:
        for mod in others:
            if needed in mod.requires and mod.id not in found:
                reason = f"requires {quoted(needed)}, which would not work"
                found[mod.id] = Breakage(mod.id, reason, needed)
                broken.append(mod.id)
    was, _ = states_in(before)
    now, errors = states_in(after)
    for mod in others:
        stops = was[mod.id].state == "on" and now[mod.id].state in ("broken", "left out")
        if stops and mod.id not in found:
            own = (f"would have an error: {p.message}" for p in errors if p.mod == mod.id)
            reason = next(own, now[mod.id].reason).removesuffix(".")
            found[mod.id] = Breakage(mod.id, reason, now[mod.id].because_of or "")
    return tuple(found[each] for each in sorted(found))


def states_in(installed: Installed) -> tuple[dict[str, ModInfo], list[Problem]]:
    """The mods as the player's config would have them, and their errors."""
    try:
        config = load_config(places.home())
    except GlowsnakeError:  # a config that cannot be read switches nothing
        config = Config()
    catalog, infos = preview_of(installed, choose(installed, config, player=True))
    return infos, [problem for problem in catalog.problems if not problem.warning]


def _unmet(
    mod: FoundMod, before: Mapping[str, FoundMod], after: Mapping[str, FoundMod]
) -> Breakage | None:
    for needed, versions in mod.requires.items():
        if _meets(before, needed, versions) and not _meets(after, needed, versions):
            return Breakage(mod.id, f"requires {quoted(needed + versions)}", needed)
    for needed in needs_of(mod, before):
        if needed in before and needed not in after:
            return Breakage(mod.id, f"uses the content of {quoted(needed)}", needed)
    return None


def _meets(mods: Mapping[str, FoundMod], mod_id: str, versions: str) -> bool:
    return mod_id in mods and allows(versions, mods[mod_id].header.version)
