"""The files that make up a mod, and the hidden notes that an install leaves beside them."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from glowsnake import limits
from glowsnake.files.folder import MANIFEST, Folder, fold, is_stray
from glowsnake.files.reading import read_bytes, size
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError

RECEIPT = ".installed"
"""Holds a mod's digest at the time it was installed, so that later edits can be detected."""
SOURCE = ".source"
"""Holds the source that a mod came from. A zip cannot bring one: hidden files are not unpacked."""
BY_HAND = ".by-hand"
"""Marks a copy that is tied to a source, but came from a zip, a folder or a code."""
_NEVER_SENT = ("*.bak", "*.backup", "*.old", "*.orig", "*.swp", "*.tmp", "#*#", "mod.schema.json")


def files_in(
    folder: Folder, leave_out: Callable[[str], bool] = lambda _: False
) -> Iterator[tuple[str, bytes]]:
    """Each of a mod's files by name, within a zip's limits, without stray system files."""
    room, count = limits.ZIP_BYTES, 0
    for place, folders, files in os.walk(folder.path):
        inside = Path(place).relative_to(folder.path)
        for names in (folders, files):
            kept = (n for n in names if not (is_stray(n) or leave_out((inside / n).as_posix())))
            names[:] = sorted(kept)
        for each in [*folders, *files]:
            path, name = Path(place, each), (inside / each).as_posix()
            shown = (folder / name).shown
            if path.is_symlink():
                raise GlowsnakeError(f"{shown} is a link. Put the file itself there.")
            if path.is_dir():
                continue
            room, count = room - path.stat().st_size, count + 1
            if room < 0 or count > limits.ZIP_ENTRIES:
                limit = size(limits.ZIP_BYTES) if room < 0 else f"{limits.ZIP_ENTRIES:,} files"
                raise GlowsnakeError(f"{folder.shown} is over the limit of {limit}.")
            yield name, read_bytes(path, shown, limits.ZIP_BYTES)


def files_to_send(mod: FoundMod, *also_not: str) -> dict[str, bytes]:
    """Without backups, the schema, an earlier zip of it, and what its header excludes."""
    written = (*_NEVER_SENT, f"/{mod.id}.zip", *mod.header.exclude, *also_not)
    patterns = [fold(each).replace("\\", "/").rstrip("/") for each in written]

    def is_excluded(name: str) -> bool:
        path = PurePosixPath(fold(name))
        return str(path) != MANIFEST and any(_matches(path, each) for each in patterns)

    return dict(files_in(mod.folder, is_excluded))


def _matches(path: PurePosixPath, pattern: str) -> bool:
    """A pattern with a slash starts at the mod's folder. Any other is a name, at any depth."""
    if "/" in pattern:
        return fnmatchcase(str(path), pattern.removeprefix("./").removeprefix("/"))
    return fnmatchcase(path.name, pattern)


def digest_of(folder: Folder) -> str:
    digest = hashlib.sha256()
    for name, data in files_in(folder):
        digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(data).digest())
    return digest.hexdigest()


def has_digest(folder: Folder, digest: str) -> bool:
    try:
        return digest_of(folder) == digest
    except GlowsnakeError:
        return False


def are_alike(folder: Folder, other: Folder) -> bool:
    try:
        return digest_of(folder) == digest_of(other)
    except GlowsnakeError:
        return False


def note_in(folder: Folder, name: str) -> str:
    """What one of the hidden notes holds. Empty if there is none."""
    with suppress(GlowsnakeError):
        return read_bytes(folder.path / name, "", 8 * limits.KB).decode(errors="replace")
    return ""
