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
from collections.abc import Iterable, Mapping
from pathlib import Path

from glowsnake.files import places
from glowsnake.files.folder import Folder, fold
from glowsnake.files.writing import locked, move_over, write_atomically
from glowsnake.problems import GlowsnakeError, Problem

_STAGING = ".installing-"
_PLAN = "plan.json"


class NothingInstalledError(GlowsnakeError):
    """The player's folder is as it was."""


def put_in_place(
    targets: Mapping[str, Path], files: Iterable[tuple[str, str, bytes]]
) -> list[Path]:
    """Install all or none. Each file has its mod's id and its name. Returns the old copies."""
    folder = places.player_mod_folders()[0]
    with locked(folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Beside its target, so that one rename puts a mod in place.
            staging = Path(tempfile.mkdtemp(prefix=_STAGING, dir=folder))
            try:
                for mod_id, name, data in files:
                    (staging / "new" / mod_id / name).parent.mkdir(parents=True, exist_ok=True)
                    (staging / "new" / mod_id / name).write_bytes(data)
                plan = {mod_id: os.path.relpath(path, folder) for mod_id, path in targets.items()}
                write_atomically(staging / _PLAN, json.dumps(plan).encode())
            except BaseException:
                shutil.rmtree(staging, ignore_errors=True)
                raise
            _swap_or_undo(staging, targets)
        except OSError as error:
            reason = error.strerror or error
            raise NothingInstalledError(f"nothing was installed in {folder}: {reason}.") from None
        return _clear_away(staging)


def finish_interrupted() -> list[Problem]:
    """Finish or undo each install that was killed."""
    folder, problems = places.player_mod_folders()[0], []
    for staging in sorted(folder.glob(f"{_STAGING}*")):
        try:
            with locked(folder):  # waits for one that is still running
                if (staging / _PLAN).exists():
                    plan = json.loads((staging / _PLAN).read_bytes())
                    _swap_or_undo(staging, {key: folder / name for key, name in dict(plan).items()})
                _clear_away(staging)
        except (OSError, ValueError, TypeError, GlowsnakeError) as error:
            words = f"an install that was interrupted cannot be finished: {error}"
            problems.append(Problem(str(staging), 1, words, warning=True))
    return problems


def _swap_or_undo(staging: Path, targets: Mapping[str, Path]) -> None:
    """Each step is one rename, so this can go on from wherever it was stopped."""
    new, old = staging / "new", staging / "old"
    try:
        old.mkdir(exist_ok=True)
        for mod_id, target in targets.items():
            if (new / mod_id).exists():
                if os.path.lexists(target):
                    move_over(target, old / mod_id)
                target.parent.mkdir(exist_ok=True)
                move_over(new / mod_id, target)
    except BaseException:
        for mod_id, target in targets.items():
            if not (new / mod_id).exists():
                move_over(target, new / mod_id)
            if os.path.lexists(old / mod_id):
                move_over(old / mod_id, target)
        _clear_away(staging)
        raise


def _clear_away(staging: Path) -> list[Path]:
    """Move the old copies to `replaced`, and delete the rest."""
    kept = []
    try:
        (staging / _PLAN).unlink(missing_ok=True)
        for mod_id in Folder(staging / "old", "").names():
            kept.append(free_name(places.home() / "replaced", mod_id))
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
