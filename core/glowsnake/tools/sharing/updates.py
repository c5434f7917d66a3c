"""Plans to install and update mods from the player's sources."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from glowsnake import limits
from glowsnake.content.header import id_from
from glowsnake.content.versions import allows, parse_version, preference
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, quoted, unknown
from glowsnake.tools.sharing.packing import mods_in_zip
from glowsnake.tools.sharing.plans import ModPlan, plan_for, players_mods
from glowsnake.tools.sharing.progress import Progress
from glowsnake.tools.sharing.resolving import Candidate, Requirement, not_offered, resolve
from glowsnake.tools.sharing.sources import NO_SOURCES, Sources, read_sources, suits_game, tie_of


def plan_update(
    *ids: str,
    sources: Sources | None = None,
    breaking: bool = False,
    progress: Progress | None = None,
) -> ModPlan:
    """Fetch the newest releases of these mods, or of all that came from a source.

    A mod stays at the newest version that other installed mods allow, unless `breaking`.
    """
    progress, installed = progress or Progress(), players_mods()
    named = [_added_mod(installed, each) for each in ids]
    sources = sources or read_sources(progress=progress)
    if not sources.names:
        raise GlowsnakeError(f"you have no sources to update from. {NO_SOURCES}")
    own = [mod for mod in installed.mods.values() if mod.origin == "player"]
    tied = [mod for mod in own if tie_of(mod) and tie_of(mod) not in sources.problems]
    wanted = [Requirement(mod.id) for mod in named or tied]
    plan = plan_from_sources(wanted, installed, sources, progress, breaking=breaking)
    untied = () if named else _notes_on_untied([m for m in own if not tie_of(m)], sources)
    return replace(plan, notes=(*plan.notes, *untied))


def _added_mod(installed: Installed, name: str) -> FoundMod:
    if not (mod := installed.mods.get(id_from(name))):
        raise GlowsnakeError(unknown("mod", name, installed.mods))
    if mod.shipped:
        raise GlowsnakeError(f"{quoted(mod.id)} comes with the game, and is updated with it.")
    return mod


def plan_from_sources(
    wanted: Sequence[Requirement],
    installed: Installed,
    sources: Sources,
    progress: Progress,
    *,
    given: Sequence[FoundMod] = (),
    breaking: bool = False,
) -> ModPlan:
    """The `given` mods, from zips or codes, are installed with them."""
    present = installed.with_mods(given)
    chosen = resolve(wanted, present, sources, progress, breaking=breaking)
    progress._begin("downloading", total=sum(each.release.size for each in chosen if each.release))
    mods = {mod.id: mod for mod in given}
    mods |= {each.id: _download(each, sources, progress) for each in chosen}
    progress._begin("checking")
    plan = plan_for(installed, list(mods.values()), {each.id: each.source for each in chosen})
    after = present.mods | mods
    notes = (_why_not_newer(each, after, present.mods.get(each.id), sources) for each in wanted)
    return replace(plan, notes=tuple(filter(None, notes)))


def _download(chosen: Candidate, sources: Sources, progress: Progress) -> FoundMod:
    assert chosen.release
    progress._stop_if_cancelled()
    progress.subject, url = chosen.id, chosen.release.url
    data = sources._fetch(chosen.source, chosen.release, limits.ZIP_BYTES, progress)
    shown = f"{chosen.source}/{url}"
    mods = mods_in_zip(data, shown, PurePosixPath(url).stem)
    if [(mod.id, mod.header.version.strip()) for mod in mods] != [
        (chosen.id, chosen.version.strip())
    ]:
        raise GlowsnakeError(
            f"{shown} does not hold just {quoted(chosen.id)} {chosen.version}, as its index says."
        )
    return mods[0]


def _why_not_newer(
    wanted: Requirement, after: dict[str, FoundMod], before: FoundMod | None, sources: Sources
) -> str:
    mod = after[wanted.id]
    source, releases = sources._releases(mod.id, before)
    if not releases:
        if mod.shipped:
            return f"{quoted(mod.id)} comes with the game."
        return not_offered(mod.id, source) if source else f"No source has {quoted(mod.id)}."
    newest = max(releases, key=lambda each: preference(each.version))
    if wanted.versions or parse_version(newest.version) <= parse_version(mod.header.version):
        return ""
    passed_over = f"{quoted(mod.id)} {newest.version} is passed over"
    if not suits_game(newest):
        return f"{passed_over}: it is for another version of Glowsnake."
    if needs := [each for each in after.values() if _rules_out(each, mod.id, newest.version)]:
        asks = f"{quoted(needs[0].id)}, which requires {quoted(mod.id + needs[0].requires[mod.id])}"
        return f"{passed_over}: it would break {asks}."
    return f"{passed_over}: its requirements cannot be met."


def _rules_out(mod: FoundMod, needed: str, version: str) -> bool:
    return not allows(mod.requires.get(needed, ""), version)


def _notes_on_untied(mods: Sequence[FoundMod], sources: Sources) -> Iterator[str]:
    """A mod of the player's own may only share its id with one in a source."""
    for mod in mods:
        for source, offered in sources._mods.items():
            versions = [r.version for r in offered[mod.id].releases] if mod.id in offered else []
            if any(parse_version(each) > parse_version(mod.header.version) for each in versions):
                yield (
                    f"{source} has a newer {quoted(mod.id)}, but yours did not come from there."
                    f" To take it: glowsnake mods update {mod.id}"
                )
                break
