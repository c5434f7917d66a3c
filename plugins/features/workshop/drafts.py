"""A draft: a mod's files while they are worked on, kept on disk apart from the player's mods.

`workshop/NAME/mods` holds a copy of the mod. `draft.json` beside it has the digest of each file as
it last was among the player's mods, so that a change made there meanwhile is noticed.
"""

import hashlib
import json
import secrets
import shutil
from collections import deque
from contextlib import suppress
from pathlib import Path

import glowsnake
from glowsnake import GlowsnakeError, write_atomically

MANIFEST = "mod.toml"
NEW = "new mod"
"""The folder of a draft that was begun here."""
_RECORD, _FORMAT = "draft.json", 1
_MOST_BYTES, _MOST_STEPS = 32 * 2**20, 500
_DATA = {".toml", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ttf", ".otf"}
_DATA |= {".wav", ".ogg", ".mp3", ".flac"}
"""No other file is read or written, and so no code."""

Files = dict[str, bytes]

_open: dict[Path, "Draft"] = {}
"""These outlast their pages, with their undo steps and whatever the disk has refused."""


def mods_folder() -> Path:
    return glowsnake.home() / "mods"


def _drafts_folder() -> Path:
    return glowsnake.home() / "workshop"


def read_files(folder: Path) -> Files:
    try:
        paths = {
            path.relative_to(folder).as_posix(): path
            for path in sorted(folder.rglob("*"))
            if path.suffix.lower() in _DATA and path.is_file() and not path.is_symlink()
            if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        }
        if sum(path.stat().st_size for path in paths.values()) > _MOST_BYTES:
            raise GlowsnakeError(f"{folder} is over the workshop's limit of 32 MB.")
        return {name: path.read_bytes() for name, path in paths.items()}
    except OSError as error:
        raise GlowsnakeError(f"{error.filename} cannot be read: {error.strerror}.") from None


def _digests(files: Files) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


def write_if_changed(path: Path, data: bytes) -> None:
    """Each write waits for the disk, and the preview stands still meanwhile."""
    with suppress(OSError):
        if path.read_bytes() == data:
            return
    write_atomically(path, data)


def _write(folder: Path, files: Files, before: Files) -> None:
    """`mod.toml` never names a picture that is not there, whenever this is cut short."""
    for name in sorted(files, key=lambda name: name == MANIFEST):
        if files[name] != before.get(name):
            write_atomically(folder / name, files[name])
    for name in before.keys() - files.keys():
        with suppress(OSError):
            (folder / name).unlink()


class Draft:
    def __init__(
        self, root: Path, folder: str, files: Files, saved_as: str, saved: dict[str, str]
    ) -> None:
        self.root, self.files = root, files
        self.folder = root / "mods" / folder
        self.saved_as = saved_as
        """Its folder among the player's mods. Empty until it is saved."""
        self.touched = False
        self.trouble = ""
        """Why the last change is in memory only."""
        self.clashes: list[str] = []
        """The files that have changed both here and among the player's mods."""
        self.earlier = deque[Files](maxlen=_MOST_STEPS)
        self.later: list[Files] = []
        self._saved = saved

    @property
    def unsaved(self) -> bool:
        return _digests(self.files) != self._saved

    @property
    def holds_work(self) -> bool:
        """One that has only been looked at holds none."""
        return self.touched and self.unsaved

    @property
    def is_new(self) -> bool:
        """Whether it was begun here and has never been saved."""
        return self.folder.name == NEW and not self.saved_as

    def change(self, files: Files) -> None:
        if files != self.files:
            self.earlier.append(self.files)
            self.files, self.later, self.touched = files, [], True
            self.keep()

    def undo(self) -> None:
        if self.earlier:
            self.later.append(self.files)
            self.files = self.earlier.pop()
            self.keep()

    def redo(self) -> None:
        if self.later:
            self.earlier.append(self.files)
            self.files = self.later.pop()
            self.keep()

    def keep(self) -> None:
        record = {"format": _FORMAT, "folder": self.folder.name, "saved_as": self.saved_as}
        try:
            _write(self.folder, self.files, read_files(self.folder))
            text = (
                json.dumps({**record, "touched": self.touched, "saved": self._saved}, indent=2)
                + "\n"
            )
            write_if_changed(self.root / _RECORD, text.encode())
        except GlowsnakeError as error:
            self.trouble = str(error)
        else:
            self.trouble = ""

    def follow_the_mod(self) -> None:
        """Take in what has changed among the player's mods, unless it has changed here too."""
        self.clashes = []
        if self.saved_as and not (mods_folder() / self.saved_as).is_dir():
            self.saved_as, self._saved = "", {}  # it has been removed
        if not self.saved_as:
            return
        theirs = read_files(mods_folder() / self.saved_as)
        there, here = _digests(theirs), _digests(self.files)
        changed = [n for n in {*there, *self._saved} if there.get(n) != self._saved.get(n)]
        self.clashes = sorted(
            name
            for name in changed
            if here.get(name) not in (self._saved.get(name), there.get(name))
        )
        if taken := [name for name in changed if name not in self.clashes]:
            self._take(theirs, taken)

    def revert(self) -> None:
        self.change(read_files(mods_folder() / self.saved_as))

    def take_theirs(self) -> None:
        """Settle the clashes. Undo brings this draft's side back."""
        self.follow_the_mod()
        self._take(read_files(mods_folder() / self.saved_as), self.clashes)

    def keep_mine(self) -> Path:
        """Settle the clashes. Returns the folder that has a copy of the other side."""
        self.follow_the_mod()
        theirs = read_files(mods_folder() / self.saved_as)
        copy = _drafts_folder() / "replaced" / f"{self.saved_as}-{secrets.token_hex(3)}"
        _write(copy, theirs, {})
        self._saved = _digests(theirs)
        self.keep()
        return copy

    def _take(self, theirs: Files, names: list[str]) -> None:
        taken = {name: theirs[name] for name in names if name in theirs}
        self._saved = {n: each for n, each in self._saved.items() if n not in names}
        self._saved |= _digests(taken)
        self.change({n: data for n, data in self.files.items() if n not in names} | taken)
        self.keep()

    def save(self, mod_id: str) -> Path:
        """Put it among the player's mods. Returns its folder there."""
        self.follow_the_mod()
        folder = mods_folder() / (self.saved_as or mod_id)
        if self.clashes:
            raise GlowsnakeError(f"{folder / self.clashes[0]} has changed, so nothing is saved.")
        if not self.saved_as and folder.exists():
            raise GlowsnakeError(f"{folder} is there already. Give this one another name.")
        self.saved_as = folder.name
        _write(folder, self.files, read_files(folder))
        self._saved = _digests(self.files)
        self.keep()
        return folder

    def delete(self) -> None:
        _open.pop(self.root, None)
        shutil.rmtree(self.root, ignore_errors=True)


def begin(folder: str, files: Files, saved_as: str = "") -> Draft:
    for each in all_drafts():  # these are as a new one or a saved mod is
        if not (each.holds_work or each.earlier or each.later):
            each.delete()
    root = _drafts_folder() / secrets.token_hex(4)
    draft = _open[root] = Draft(root, folder, files, saved_as, _digests(files) if saved_as else {})
    draft.keep()
    return draft


def of_mod(folder: Path) -> Draft:
    """The draft of one of the player's mods, which is begun if there is none."""
    known = (each for each in all_drafts() if each.saved_as == folder.name)
    return next(known, None) or begin(folder.name, read_files(folder), folder.name)


def named(name: str) -> Draft | None:
    root = _drafts_folder() / name
    if root not in _open and (draft := _read(root)):
        _open[root] = draft
    return _open.get(root)


def all_drafts() -> list[Draft]:
    folder = _drafts_folder()
    names = {path.parent.name for path in folder.glob(f"*/{_RECORD}")}
    names |= {root.name for root in _open if root.parent == folder}
    return [draft for name in sorted(names) if (draft := named(name))]


def _read(root: Path) -> Draft | None:
    """One that is damaged, or that a newer version wrote, is left as it is."""
    with suppress(OSError, ValueError, GlowsnakeError):
        match record := json.loads((root / _RECORD).read_bytes()):
            case {"format": 1, "folder": str(own), "saved_as": str(saved_as), "saved": dict(saved)}:
                if all(name == Path(name).name != ".." for name in (own, saved_as)):
                    draft = Draft(root, own, read_files(root / "mods" / own), saved_as, saved)
                    draft.touched = record.get("touched") is not False
                    return draft
    return None
