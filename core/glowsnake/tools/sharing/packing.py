"""Making a zip of mods."""

import glob
import io
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from glowsnake.content.header import id_from
from glowsnake.files.folder import MANIFEST, Folder
from glowsnake.files.writing import write_atomically
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.find.archive import unpack
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted
from glowsnake.tools.checking import check_found, find_mods
from glowsnake.tools.sharing.mod_files import files_to_send

_UNIX = 3  # a zip records its system; fix that, so that every system makes the same zip


def pack(target: Path | ModInfo, out: Path | None = None) -> Path:
    """Zip the mods at a path or the one with an id, if they have no errors. Same files, same zip.

    Backups, the schema and what `exclude` names under `[mod]` are left out.
    """
    installed, mods = find_mods([target], run_folders=True)
    if errors := check_found(installed, mods, safe=False).errors:
        raise InputError(*errors)
    name = target.resolve().stem if isinstance(target, Path) and len(mods) > 1 else mods[0].id
    out = zip_path(out, name)
    data = zipped(files_of_mods(mods, out))
    check_as_sent(data, str(out), installed)
    write_atomically(out, data)
    return out


def zip_path(out: Path | None, usual_name: str) -> Path:
    out = out or Path(f"{usual_name}.zip")
    if out.is_dir():
        out /= f"{usual_name}.zip"
    if out.suffix.lower() != ".zip":
        raise GlowsnakeError(f'the name {quoted(out)} must end in ".zip".')
    return out


def files_of_mods(mods: Iterable[FoundMod], out: Path) -> dict[str, bytes]:
    """Each folder's name carries the id, whatever the zip comes to be called."""
    files: dict[str, bytes] = {}
    for mod in mods:
        folder, written = mod.folder.path.resolve(), out.resolve()
        inside = [written.relative_to(folder)] if written.is_relative_to(folder) else []
        sent = files_to_send(mod, *(f"/{glob.escape(each.as_posix())}" for each in inside))
        files |= {f"{mod.id}/{name}": data for name, data in sent.items()}
    return files


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def mods_in_zip(data: bytes, shown: str, stem: str = "mod") -> list[FoundMod]:
    """Messages name the zip as `shown`. A mod with no folder and no id is named after `stem`."""
    with tempfile.TemporaryDirectory(prefix="glowsnake-") as folder:
        path = Path(folder, f"{id_from(stem)[:60]}.zip")
        path.write_bytes(data)
        return mods_at([Folder(path, shown)])


def mods_at(places: Sequence[Folder]) -> list[FoundMod]:
    """The mods in zips or folders. Their files are read, and nothing else is done with them."""
    given = Installed(notes_crashes=True)
    for place in places:
        said = len(given.problems)
        if not given.add(place.path, "path", shown=place.shown) and len(given.problems) == said:
            words = f"there is no mod here. A mod is a folder with a {MANIFEST} in it."
            given.problems.append(Problem(place.shown, 1, words))
    if errors := [problem for problem in given.problems if not problem.warning]:
        raise InputError(*errors)
    return list(given.mods.values())


def check_as_sent(data: bytes, shown: str, installed: Installed) -> None:
    """Raise if players could not unpack it, or if a file that was left out is missed."""
    with tempfile.TemporaryDirectory(prefix="glowsnake-") as trial:
        unpack(data, shown, Path(trial))
        mods = mods_at([Folder(Path(trial), shown)])
        if not any(mod.header.exclude for mod in mods):
            return
        if errors := check_found(installed.with_mods(mods), mods, safe=True).errors:
            words = "exclude, under [mod], leaves out a file that the mod needs."
            raise InputError(*errors, Problem(shown, 0, words))
