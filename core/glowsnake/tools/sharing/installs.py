"""Plans to install what the player has been given: zips, folders, codes, sets and names."""

import os
from collections.abc import Sequence
from pathlib import Path

from glowsnake import limits
from glowsnake.content.header import split_requirement
from glowsnake.content.requirements import checked_requirement
from glowsnake.files.folder import Folder
from glowsnake.files.reading import read_bytes, searchable
from glowsnake.loader.find.archive import read_entry
from glowsnake.problems import GlowsnakeError
from glowsnake.tools.sharing import set_format
from glowsnake.tools.sharing.codes import codes_in, mod_in_code
from glowsnake.tools.sharing.packing import mods_at
from glowsnake.tools.sharing.plans import Arrival, ModPlan, carry_out, plan_for, players_mods
from glowsnake.tools.sharing.progress import Progress
from glowsnake.tools.sharing.resolving import Requirement
from glowsnake.tools.sharing.sets import plan_exported
from glowsnake.tools.sharing.sources import NO_SOURCES, Sources, read_sources
from glowsnake.tools.sharing.updates import plan_from_sources


def plan_install(
    what: str | Path,
    *more: str | Path,
    sources: Sources | None = None,
    progress: Progress | None = None,
) -> ModPlan:
    """Fetch and check what is to be installed. None of its code is run.

    A `Path` is a zip, a folder or an exported set. A text holds share codes, or else is a name
    from the player's sources, such as `plum` or `plum<2`. Only a name contacts them.
    """
    progress = progress or Progress()
    progress._begin("checking")
    paths, codes, names = [], [], []
    for each in (what, *more):
        if found := codes_in(_text_in(each) if isinstance(each, Path) else each):
            codes += found
        elif isinstance(each, Path):
            paths.append(_place(each))
        else:
            names.append(_requirement(each))
    for place in paths:
        if stored := _set_in(place):
            if more:
                raise GlowsnakeError(f"{place.shown} is a set. Install it by itself.")
            return plan_exported(stored, mods_at([place]) if stored.added else ())
    mods = list({mod.id: mod for mod in (*mods_at(paths), *map(mod_in_code, codes))}.values())
    if not names:
        return plan_for(players_mods(), mods)
    sources = sources or read_sources(progress=progress)
    if not sources.names:
        missing = _no_file(Path("".join(names[0])))
        raise GlowsnakeError(f"{missing} To install by name, you need a source. {NO_SOURCES}")
    return plan_from_sources(names, players_mods(), sources, progress, given=mods)


def unpacked(source: Path, *more: Path) -> list[Arrival]:
    """The mods of zips or folders, and what each would replace. None of their code is run."""
    mods = mods_at([_place(path) for path in (source, *more)])
    return list(plan_for(players_mods(), mods).arrivals)


def install(arrivals: Sequence[Arrival], *, trust: bool = False) -> list[Path]:
    """Install what `unpacked` has found, as `carry_out` does."""
    return carry_out(ModPlan(tuple(arrivals)), trust=trust)


def _text_in(path: Path) -> str:
    """Empty unless it is a text file, which is what a chat app may turn a long message into."""
    is_text = path.suffix.lower() == ".txt" and os.path.isfile(path)  # noqa: PTH113
    return searchable(read_bytes(path, str(path), limits.MB)) if is_text else ""


def _requirement(text: str) -> Requirement:
    try:
        return Requirement(*split_requirement(checked_requirement(text)))
    except ValueError as error:
        raise GlowsnakeError(str(error)) from None


def _place(path: Path) -> Folder:
    if os.path.isfile(path) and path.suffix.lower() != ".zip":  # noqa: PTH113
        raise GlowsnakeError(f"{path} is not a .zip or a folder, nor a .txt with a share code.")
    if not os.path.exists(path):  # noqa: PTH110  # Path.exists raises on a name that is too long
        raise GlowsnakeError(_no_file(path))
    return Folder(path, str(path))


def _no_file(path: Path) -> str:
    is_zipped = os.path.isfile(f"{path}.zip")  # noqa: PTH113
    return f"there is no file {path}." + (f" Did you mean {path}.zip?" if is_zipped else "")


def _set_in(place: Folder) -> set_format.StoredSet | None:
    """A browser may have unzipped it."""
    file = place / set_format.IN_A_ZIP
    if place.path.is_file():
        data = read_entry(place.path, place.shown, set_format.IN_A_ZIP, limits.TOML_BYTES)
    else:
        data = read_bytes(file.path, file.shown, limits.TOML_BYTES) if file.path.exists() else None
    return None if data is None else set_format.parse_exported(data, file.shown)
