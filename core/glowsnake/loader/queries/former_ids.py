"""The ids that entries and mods have had, by their `renamed_from`."""

from contextlib import suppress

from glowsnake.content.names import SwitchedOffError
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.merging import Entry, old_ids

FormerIds = dict[str, tuple[str, ...]]
"""By today's id. What was never renamed is left out."""


def of_mods(build: Build) -> FormerIds:
    """An id that another installed mod has, or has the better claim to, is that mod's."""
    aliases = build.installed.aliases
    former = {
        mod.id: tuple(old for old in mod.header.renamed_from if aliases.get(old) == mod.id)
        for mod in build.installed.mods.values()
        if mod.header.renamed_from
    }
    return {mod_id: ids for mod_id, ids in former.items() if ids}


def of_entries(build: Build, kind: str) -> FormerIds:
    """Those of switched-off mods too. An id that another entry has today is that entry's."""
    mods, former = of_mods(build), {}
    # What was won in `classic:classic` still counts while that is `builtin_classic:classic`.
    mods |= {m.id: (m.usual_id,) for m in build.installed.mods.values() if m.id != m.usual_id}
    is_field = "renamed_from" in getattr(build.contents.models.get(kind), "model_fields", ())
    for entry in _written(build, kind):
        ids = [entry.id, *old_ids(entry, is_field=is_field)]
        parts = [each.partition(":") for each in ids]
        ids += [f"{old}:{name}" for mod_id, _, name in parts for old in mods.get(mod_id, ())]
        if own := [each for each in dict.fromkeys(ids) if each != entry.id]:
            former[entry.id] = tuple(old for old in own if _means(build, kind, old) == entry.id)
    return {full_id: ids for full_id, ids in former.items() if ids}


def _written(build: Build, kind: str) -> list[Entry]:
    absent = (build.installed.mods[each] for each in build.contents.names.absent_mods)
    entries = [*build.entries.values()]
    entries += [entry for mod in absent for entry in build._defined_by(mod, None)]
    return [entry for entry in entries if entry.kind == kind]


def _means(build: Build, kind: str, full_id: str) -> str | None:
    with suppress(ValueError, SwitchedOffError):
        return build.contents.names.find(kind, full_id, None)[1]
    return None
