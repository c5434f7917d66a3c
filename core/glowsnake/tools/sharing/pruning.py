"""Keeps `replaced` from growing for ever, without losing anything that the player has made."""

import shutil
from contextlib import suppress
from pathlib import Path

from glowsnake.content.header import id_from
from glowsnake.files.folder import Folder, is_stray
from glowsnake.loader.find import old_copies
from glowsnake.problems import GlowsnakeError
from glowsnake.tools.sharing.mod_files import RECEIPT, SOURCE, has_digest, note_in

_ALWAYS_KEPT = 3


def prune(mod_id: str) -> None:
    """Beyond a mod's last few copies, delete those that are just as a source sent them."""
    for path in old_copies.of(mod_id)[_ALWAYS_KEPT:]:
        with suppress(OSError):
            if _is_as_fetched(path):
                delete_copy(path)


def delete_earlier_copies(mod_id: str) -> None:
    """Delete every copy of a mod that was replaced or removed. This cannot be undone."""
    for path in old_copies.of(id_from(mod_id)):
        try:
            delete_copy(path)
        except OSError as error:
            raise GlowsnakeError(f"{path} cannot be deleted: {error.strerror or error}.") from None


def delete_copy(path: Path) -> None:
    # Hidden first, so that a kill leaves no half of a copy to go back to.
    hidden = path.replace(path.with_name(f".{path.name}"))
    if hidden.is_symlink() or hidden.is_file():
        hidden.unlink()
    else:
        shutil.rmtree(hidden)
    with suppress(OSError):  # unless more is in it
        path.parent.rmdir()


def _is_as_fetched(path: Path) -> bool:
    """The digest passes over hidden files, such as a repository's."""
    folder = Folder(path, str(path))
    if path.is_symlink() or not path.is_dir() or not note_in(folder, SOURCE):
        return False
    hidden = {each.name for each in path.rglob("*") if is_stray(each.name)}
    ours = {RECEIPT, SOURCE, "__pycache__"}
    return hidden <= ours and has_digest(folder, note_in(folder, RECEIPT))
