"""What downloads and file managers add to the name of a mod's folder."""

import re
from collections.abc import Iterator, Mapping

from glowsnake.content.header import id_from
from glowsnake.content.versions import parse_version
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem, quoted

_COPY = "(?:copy|copie|copia|cópia|kopie|kopia|kopi|копия|コピー|副本|복사본)"
_OF_A_COPY = re.compile(
    rf"(.+?)(?: ?\(\d+\)|(?: ?[-—–] ?| ){_COPY}(?: \d+)?| \((?:\w+ )?{_COPY}(?: \d+)?\))", re.I
)
_OF_A_DOWNLOAD = re.compile(
    r"(.+?)(?:-(?:main|master|trunk|dev|develop|latest|v?\d+|[0-9a-f]{7,40})"
    r"|[-_ ](?:v\d+|v?\d+(?:\.\d+)+(?:[-+.]?[a-z0-9][\w.+-]*)?))",
    re.I,
)


def plain_ids(mod: FoundMod) -> Iterator[str]:
    """`plum_main` and then `plum`, for the folder `plum-main (1)`. None if it states its id."""
    name = mod.folder_name
    while not (mod.header.id or mod.shipped):
        if not (found := _OF_A_COPY.fullmatch(name) or _OF_A_DOWNLOAD.fullmatch(name)):
            return
        name = found[1]
        yield id_from(name)


def stand_ins(mods: Mapping[str, FoundMod]) -> dict[str, str]:
    """For an id that no mod has, the newest mod that was renamed from it or whose folder has it."""
    named = [
        (name, mod)
        for mod in mods.values()
        for name in (*plain_ids(mod), *mod.header.renamed_from)
        if name not in mods
    ]
    named.sort(
        key=lambda pair: (parse_version(pair[1].header.version), -len(pair[1].id), pair[1].id)
    )
    return {name: mod.id for name, mod in named}


def copies(mods: Mapping[str, FoundMod]) -> Iterator[Problem]:
    """A warning for each mod that seems to be there twice."""
    firsts = {mod.id: mod for mod in mods.values() if not mod.shipped}
    for mod in mods.values():
        for name in plain_ids(mod):
            first = firsts.setdefault(name, mod)
            # `maze-2` may well be a sequel, so more than the name must be alike.
            if first is not mod and (_OF_A_COPY.fullmatch(mod.folder_name) or _alike(mod, first)):
                words = (
                    f"this looks like a second copy of the mod {quoted(first.id)}, in"
                    f" {first.folder.shown}. Delete one, or give this one an id under [mod]."
                )
                yield mod.problem((), words, warning=True)
                break


def _alike(mod: FoundMod, other: FoundMod) -> bool:
    return any(table.keys() & other.tables.get(kind, {}) for kind, table in mod.tables.items())
