"""Putting mods into the player's folder, so that being killed midway loses nothing.

The new copies are written into a hidden folder, and then a plan of where they go. With no plan,
the next start deletes that folder; with one, it carries the plan out.
"""

import errno
import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from glowsnake.files import places
from glowsnake.files.folder import Folder, fold
from glowsnake.files.writing import locked, move_over, write_atomically
from glowsnake.loader.find import old_copies
from glowsnake.problems import GlowsnakeError, Problem

_STAGING = ".installing-"
_PLAN = "plan.json"
_LEAVING = "leaving.json"


class NothingInstalledError(GlowsnakeError):
    """The player's folder is as it was."""


def put_in_place(
    targets: Mapping[str, Path], write: Callable[[Path], None], leaving: Mapping[str, Path]
) -> list[Path]:
    """Install and remove all or none. Returns the old copies.

    `write` fills a folder with the new copies, each under its id. The folders and zips that are
    `leaving` are taken away, and nothing takes their place.
    """
    folder = places.player_mod_folders()[0]
    with locked(folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Beside its target, so that one rename puts a mod in place.
            staging = Path(tempfile.mkdtemp(prefix=_STAGING, dir=folder))
            try:
                (staging / "new").mkdir()
                write(staging / "new")
                _copy_shared_zips(leaving, staging / "old")
                (staging / _LEAVING).write_bytes(_as_json(leaving, folder))
                write_atomically(staging / _PLAN, _as_json(targets, folder))
            except BaseException:
                shutil.rmtree(staging, ignore_errors=True)
                raise
            _swap_or_undo(staging, targets, leaving)
        except OSError as error:
            reason = error.strerror or error
            raise NothingInstalledError(f"nothing was changed in {folder}: {reason}.") from None
        for outer in {path.parent for path in leaving.values()}:
            if outer.parent == folder:
                with suppress(OSError):  # unless more is in it
                    outer.rmdir()
        return _clear_away(staging)


def _copy_shared_zips(leaving: Mapping[str, Path], old: Path) -> None:
    """Each mod in a zip gets an old copy of its own to go back to."""
    old.mkdir()
    first: dict[Path, str] = {}
    for mod_id, path in leaving.items():
        if first.setdefault(path, mod_id) != mod_id:
            shutil.copyfile(path, old / mod_id)


def _as_json(paths: Mapping[str, Path], folder: Path) -> bytes:
    return json.dumps({key: os.path.relpath(path, folder) for key, path in paths.items()}).encode()


def _paths_in(file: Path, folder: Path) -> dict[str, Path]:
    names = json.loads(file.read_bytes()) if file.exists() else {}
    return {key: folder / name for key, name in dict(names).items()}


def finish_interrupted() -> list[Problem]:
    """Finish or undo each install that was killed."""
    folder, problems = places.player_mod_folders()[0], []
    for staging in sorted(folder.glob(f"{_STAGING}*")):
        try:
            with locked(folder):  # waits for one that is still running
                if (staging / _PLAN).exists():
                    targets = _paths_in(staging / _PLAN, folder)
                    _swap_or_undo(staging, targets, _paths_in(staging / _LEAVING, folder))
                _clear_away(staging)
        except (OSError, ValueError, TypeError, GlowsnakeError) as error:
            words = f"an install that was interrupted cannot be finished: {error}"
            problems.append(Problem(str(staging), 1, words, warning=True))
    return problems


def _swap_or_undo(staging: Path, targets: Mapping[str, Path], leaving: Mapping[str, Path]) -> None:
    """Each step is one rename, so this can go on from wherever it was stopped."""
    new, old = staging / "new", staging / "old"
    try:
        old.mkdir(exist_ok=True)
        for mod_id, path in leaving.items():
            if os.path.lexists(path):
                move_over(path, old / mod_id)
        for mod_id, target in targets.items():
            if os.path.lexists(new / mod_id):
                if os.path.lexists(target):
                    move_over(target, old / mod_id)
                target.parent.mkdir(exist_ok=True)
                move_over(new / mod_id, target)
    except BaseException:
        for mod_id, target in targets.items():
            if not os.path.lexists(new / mod_id):
                move_over(target, new / mod_id)
        for mod_id, path in {**targets, **leaving}.items():
            if os.path.lexists(old / mod_id):
                move_over(old / mod_id, path)
        _clear_away(staging)
        raise


def _clear_away(staging: Path) -> list[Path]:
    """Move the old copies to `replaced`, and delete the rest."""
    kept = []
    try:
        (staging / _PLAN).unlink(missing_ok=True)
        for mod_id in Folder(staging / "old", "").names():
            is_zip = (staging / "old" / mod_id).is_file()
            kept.append(old_copies.place_for(mod_id, ".zip" if is_zip else ""))
            kept[-1].parent.mkdir(parents=True, exist_ok=True)
            _move(staging / "old" / mod_id, kept[-1])
    except OSError as error:
        words = f"the old copies are left in {staging / 'old'}: {error.strerror or error}."
        raise GlowsnakeError(words) from None
    shutil.rmtree(staging, ignore_errors=True)
    return kept


def _move(folder: Path, target: Path) -> None:
    """`shutil.move` alone would delete half of a folder in which Windows has a file open."""
    try:
        move_over(folder, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(folder, target)


def free_name(folder: Path, name: str) -> Path:
    taken = set(map(fold, Folder(folder, "").names()))
    if name not in taken:
        return folder / name
    # One level down, so that the mod's own folder keeps the name that gives it its id.
    outer = next(each for n in itertools.count(2) if (each := f"{name}-{n}") not in taken)
    return folder / outer / name
