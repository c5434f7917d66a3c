"""Remembering which mod's code was being loaded when the process died.

A note is written before the code is loaded, and deleted afterwards. So a note whose process has
gone tells of a crash. It is an empty file, whose name says everything, and cannot be half written.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from glowsnake.files import places

_FOLDER = "loading"
_CLOCK_SLACK_S = 2


@contextmanager
def noted(mod_id: str, digest: str) -> Iterator[None]:
    note = places.home() / _FOLDER / f"{_key(mod_id)}-{digest}-{os.getpid()}"
    with suppress(OSError):  # a home that cannot be written must not keep mods from running
        if not _is_worker():
            note.parent.mkdir(parents=True, exist_ok=True)
            note.touch()
    try:
        yield
    finally:
        with suppress(OSError):
            note.unlink()


def crashed_versions(mod_id: str) -> set[str]:
    """The digests of this mod's code with which a process has died."""
    return {note.name.split("-")[1] for note in _left_behind(mod_id)}


def forget(mod_id: str) -> bool:
    """Returns whether there was a crash to forget."""
    notes = _left_behind(mod_id)
    for note in notes:
        note.unlink(missing_ok=True)
    return bool(notes)


def _key(mod_id: str) -> str:
    """An id may be longer than a file's name can be."""
    return hashlib.sha256(mod_id.encode(errors="replace")).hexdigest()[:16]


def _left_behind(mod_id: str) -> list[Path]:
    try:
        notes = list((places.home() / _FOLDER).glob(f"{_key(mod_id)}-*-*"))
    except OSError:
        return []
    return [note for note in notes if _writer_has_died(note)]


def _writer_has_died(note: Path) -> bool:
    import psutil

    try:
        written = note.stat().st_mtime
        process = psutil.Process(int(note.name.rpartition("-")[2]))
        is_another = process.create_time() > written + _CLOCK_SLACK_S  # ids are used again
        gone = is_another or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        gone = True
    except (OSError, ValueError, psutil.Error):
        return False
    return bool(gone) and note.exists()  # it may have finished in the meantime


def _is_worker() -> bool:
    """A parent kills its workers at Ctrl+C, which is no fault of the mod that they are loading."""
    multiprocessing = sys.modules.get("multiprocessing")
    return bool(multiprocessing and multiprocessing.parent_process())
