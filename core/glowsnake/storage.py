"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from glowsnake.problems import GlowsnakeError


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the file, then swap. Missing folders are made, and a link is followed."""
    target = Path(os.path.realpath(path))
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
        draft.replace(target)
    except OSError as error:
        raise GlowsnakeError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
