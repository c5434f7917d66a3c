"""A mod's folder. Names are found in any letter case, and nothing outside it can be reached."""

import os
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from glowsnake.problems import quoted, suggest

MANIFEST = "mod.toml"
_STRAY = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}
_ZIPPED_NAMES = (
    " Zipping can garble such a name: use plain letters (a to z), or a zip with UTF-8 names,"
    " as `glowsnake mods pack` makes."
)


def fold(name: str) -> str:
    """Macs decompose accents in file names, and they and Windows ignore case."""
    return unicodedata.normalize("NFC", name).casefold()


def is_stray(name: str) -> bool:
    """Whether a system or an editor left this file."""
    return name.startswith((".", "~$")) or name.endswith("~") or fold(name) in _STRAY


@dataclass(frozen=True)
class Folder:
    path: Path
    shown: str
    """How messages name it. For a zip, that is not where it is unpacked."""
    keeps: object = None
    """The temporary folder that a zip was unpacked into, kept alive by this reference."""
    trusted: bool = False
    """It comes with the game, so the checks against hostile files can be skipped."""

    def __truediv__(self, name: str) -> "Folder":
        shown = os.path.join(self.shown, name)  # noqa: PTH118
        return Folder(self.path / name, shown, self.keeps, self.trusted)

    def _real_path(self) -> Path:
        return Path(os.path.realpath(self.path))

    @property
    def is_link(self) -> bool:
        return os.path.islink(self.path)  # noqa: PTH114  # Path's raises where it may not look

    def names(self) -> list[str]:
        try:
            return sorted(name for name in os.listdir(self.path) if not is_stray(name))  # noqa: PTH208
        except OSError:
            return []

    def stamp(self) -> frozenset[tuple[str, int, int]]:
        """A value that changes when a TOML or Python file under it is added, edited or removed."""
        stamps = set()
        for parent, folders, names in os.walk(self.path):
            folders[:] = [name for name in folders if not is_stray(name)]
            for name in (name for name in names if name.lower().endswith((".toml", ".py"))):
                with suppress(OSError):  # it has gone since, or is a link to nothing
                    status = os.stat(f"{parent}/{name}")  # noqa: PTH116  # a Path takes longer
                    stamps.add((f"{parent}/{name}", status.st_mtime_ns, status.st_size))
        return frozenset(stamps)

    def find(self, name: str) -> "Folder | None":
        """A file or folder in this one, or None. `ValueError` says why a name cannot be used."""
        written = PureWindowsPath(name)  # reads both / and \
        if written.anchor or ".." in written.parts or "\0" in name:
            raise ValueError(f"{quoted(name)} is outside the mod's folder.")
        found = self
        for part in written.parts:
            folded = fold(part)
            matches = [each for each in found.names() if fold(each) == folded]
            if len(matches) > 1:
                both = " and ".join(map(quoted, matches))
                raise ValueError(f"{both} differ only in letter case. Remove one of them.")
            if not matches:
                return None
            found = found / matches[0]
        if not self.trusted and not found._real_path().is_relative_to(self._real_path()):
            raise ValueError(f"{quoted(name)} is a link to a place outside the mod's folder.")
        return found

    def need(self, name: str) -> "Folder":
        if found := self.find(name):
            return found
        parent = PureWindowsPath(name).parent
        near = (self.find(str(parent)) or self).names()
        hint = suggest(name, [(parent / each).as_posix() for each in near])
        if not name.isascii():
            hint += _ZIPPED_NAMES
        raise ValueError(f"there is no file {quoted(name)} in the mod's folder.{hint}")
