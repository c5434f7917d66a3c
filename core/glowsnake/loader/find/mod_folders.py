"""Searching a folder or a zip for mods, and saying why something that looks like one is not."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Collection, Iterator
from pathlib import Path

from glowsnake import limits
from glowsnake.files.folder import MANIFEST, Folder, fold
from glowsnake.loader.find.archive import unpack
from glowsnake.problems import InputError, Problem

_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".zipx")
_DEEPEST = 4
"""Unzipping often puts a mod inside a folder or two of the same name."""
_MISNAMED = re.compile(
    r"mods?( ?\(\d+\)| copy)?(\.to?ml|\.tmol)*(\.(txt|rtf|docx?|ini|cfg))?|.*\.toml(\.txt)?"
)


class _Unpacked:
    """A temporary folder, deleted when this object is garbage collected."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="glowsnake-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


def mod_folders(
    folder: Folder,
    problems: list[Problem],
    name: str = "",
    depth: int = 0,
    *,
    skip: Collection[Path] | None = None,
) -> Iterator[tuple[Folder, str]]:
    """Each folder with a `mod.toml` at or under this one, with its name.

    With `skip`, this one is a folder of mods and never a mod itself, and those in `skip` are left.
    """
    name = name or folder.path.resolve().name
    if fold(name).endswith(".zip") and folder.path.is_file():
        if folder.keeps is None:
            yield from _zipped(folder, problems, name[:-4])
        return
    names = folder.names()
    if skip is None and any(fold(each) == MANIFEST for each in names):
        yield folder, name
        return
    found = False
    inner = [each for each in names if each.lower().endswith(".zip") or _is_dir(folder / each)]
    inner = [each for each in inner if folder.path / each not in (skip or ())]
    for each in inner if depth < _DEEPEST else ():
        for mod in mod_folders(folder / each, problems, each, depth + 1):
            found = True
            yield mod
    if depth == _DEEPEST and (manifest := _too_deep_manifest(folder)):
        words = "this mod is too deep in folders to be loaded. Move its folder up."
        problems.append(Problem(manifest.shown, 1, words))
    if folder.path.is_file():
        problems.append(
            Problem(folder.shown, 1, "a mod is a folder or a .zip, not a file like this.")
        )
    elif not found or not depth:
        problems += _near_misses(folder, names, top=not depth)


def _is_dir(folder: Folder) -> bool:
    return os.path.isdir(folder.path)  # noqa: PTH112  # Path.is_dir raises where it may not look


def _too_deep_manifest(folder: Folder) -> Folder | None:
    """A `mod.toml` at the end of a chain of folders that hold nothing but each other."""
    for _ in range(limits.TOML_DEPTH):
        names = folder.names()
        if manifests := [name for name in names if fold(name) == MANIFEST]:
            return folder / manifests[0]
        if len(names) != 1:
            break
        folder /= names[0]
    return None


def _zipped(folder: Folder, problems: list[Problem], name: str) -> Iterator[tuple[Folder, str]]:
    unpacked = _Unpacked()
    try:
        unpack(folder.path, folder.shown, unpacked.path)
    except InputError as error:
        problems += error.problems
        return
    known = len(problems)
    found = list(mod_folders(Folder(unpacked.path, folder.shown, unpacked), problems, name, 1))
    if not found and len(problems) == known:
        problems.append(Problem(folder.shown, 1, f"this zip has no {MANIFEST} in it."))
    yield from found


def _near_misses(folder: Folder, names: list[str], *, top: bool) -> list[Problem]:
    if fold(folder.path.name) == "tests":
        return []
    return [
        Problem((folder / name).shown, 1, words)
        for name in names
        if (words := _why_unread(folder / name, names, top=top))
    ]


def _why_unread(file: Folder, names: list[str], *, top: bool) -> str | None:
    """What to say of a file that seems meant as a mod, or as a part of one."""
    name = fold(file.path.name)
    if _is_dir(file):
        return None
    if name == MANIFEST:
        return "a mod needs a folder of its own. Move this into one."
    if _MISNAMED.fullmatch(name):
        hidden = " Your file manager may hide the ending." if name.count(".") > 1 else ""
        where = ", in a folder of its own" if top else ""
        return f'a mod\'s file must be named "{MANIFEST}"{where}.{hidden}'
    if name.endswith(_OTHER_ARCHIVES):
        return "only a .zip can be read as it is. Unpack this one."
    if name == "plugin.py" and not any(_MISNAMED.fullmatch(fold(each)) for each in names):
        return f"a mod needs a {MANIFEST}, even an empty one."
    return None
