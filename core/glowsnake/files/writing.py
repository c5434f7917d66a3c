"""Writing a file so that a failure leaves the old one whole, and taking turns to change one."""

import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from glowsnake.problems import GlowsnakeError

_WAITS_S = (0.01, 0.03, 0.1, 0.3)
_LOCK_WAIT_S = 30


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the file, then swap. Missing folders are made, and a link is followed."""
    try:
        target = Path(os.path.realpath(path))
    except UnicodeEncodeError:
        why = "the system's locale lacks a letter of its name. Use a UTF-8 locale"
        raise GlowsnakeError(f"{path} cannot be written: {why}.") from None
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        if target.exists() and not target.is_file():
            raise GlowsnakeError(f"{path} cannot be written: it is not a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        move_over(draft, target)
    except OSError as error:
        raise GlowsnakeError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            draft.chmod(stat.S_IWRITE)  # Windows deletes no file that is read-only
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process is changing a file or folder. A process that dies lets go."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"), _LOCK_WAIT_S)
    try:
        lock.acquire()
    except Timeout:
        raise GlowsnakeError(f"{path} is being changed by another Glowsnake. Try again.") from None
    except OSError as error:
        raise GlowsnakeError(f"{path} cannot be written: {error.strerror or error}.") from None
    try:
        yield
    finally:
        with suppress(OSError):  # filelock tries again if the file that it has locked is deleted
            Path(lock.lock_file).unlink()
        lock.release()


def move_over(path: Path, target: Path) -> None:
    """Windows refuses while a file of either is open, as a virus scanner's is for a moment."""
    for wait in _WAITS_S if sys.platform == "win32" else ():
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(wait)
    path.replace(target)
