"""Which mods a change to the player's mods would stop from working. No added code is run."""

from collections.abc import Collection, Iterator, Mapping, Sequence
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
    touched = [*arriving, *(before.mods[each] for each in changed if each in before.mods)]
    rest = [mod for mod in others if mod.id not in found]
    if rest and (
        any(map(reaches_others, touched)) or any(_leans_on(m, changed, before) for m in rest)
    ):
        found |= {each.id: each for each in _failing(rest, before, after)}
    return tuple(found[each] for each in sorted(found))


def reaches_others(mod: FoundMod) -> bool:
    """Whether it does more than add content of its own."""
    header, changes = mod.header, mod.tables.keys() & {"patch", "append"}
    return bool(changes or header.disables or header.replaces or header.conflicts)


def _leans_on(mod: FoundMod, changed: Collection[str], installed: Installed) -> bool:
    return reaches_others(mod) or any(each in changed for each in needs_of(mod, installed.mods))


def _failing(mods: Sequence[FoundMod], before: Installed, after: Installed) -> Iterator[Breakage]:
    """Found by loading all data, which is slow. A new version may lack a food that they use."""
    now, errors = states_in(after)
    failing = [now[mod.id] for mod in mods if now[mod.id].state in ("broken", "left out")]
    was = states_in(before)[0] if failing else {}
    for mod in (mod for mod in failing if was[mod.id].state == "on"):
        own = (f"would have an error: {each.message}" for each in errors if each.mod == mod.id)
        yield Breakage(mod.id, next(own, mod.reason).removesuffix("."), mod.because_of or "")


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
