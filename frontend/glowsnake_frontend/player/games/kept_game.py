"""Writing the game that Continue holds. What a window may not replace moves to the saves."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake_frontend.player.games import file_names, game_files
from glowsnake_frontend.player.games.file_names import Label
from glowsnake_frontend.text.language import in_english

NOTE = "kept.json"
"""The file that records when the game was kept, since the save's fixed name cannot."""
_NOTE_FORMAT = 1


@dataclass(frozen=True, slots=True)
class KeptFile:
    """The file of Continue, as it was when a window opened or wrote it."""

    path: Path
    checksum: str | None
    whole: bool = True
    """Whether the game in the window has all that the file holds."""

    @classmethod
    def at(cls, path: Path) -> "KeptFile":
        return cls(path, _checksum(path))

    @property
    def replaceable(self) -> bool:
        """Whether overwriting loses nothing, and no other window has written the file."""
        return self.whole and self.checksum is not None and self.checksum == _checksum(self.path)


def keep(catalog: Catalog, game: Game, own: KeptFile | None = None) -> KeptFile | None:
    """Save a game for Continue, if a save format is on. `own` is the file that it came from."""
    if not (suffix := game_files.suffix_in_use(catalog)):
        return None
    path = glowsnake.home() / f"{game_files.KEPT}{suffix}"
    snapshot = game.snapshot()
    # A store that cannot be saved is an error, which any earlier snapshot may have reported.
    whole = all(problem.warning for problem in game.problems)
    with game_files.locked(path.name):
        outdated = own.path if own and whole and own.replaceable else None
        for other in game_files.all_kept(catalog):
            if other != outdated:
                _move_to_saves(catalog, other)
        catalog.save(snapshot, path)
        if outdated and not outdated.samefile(path):  # the save format has changed
            with suppress(OSError):
                outdated.unlink()
        written = KeptFile.at(path)
        _write_note(written, Label.of(game))
    return written


def drop(own: KeptFile) -> None:
    """Delete the file of a game that has ended, if this window may replace it."""
    with game_files.locked(own.path.name), suppress(OSError):
        if own.replaceable:
            own.path.unlink()
            (glowsnake.home() / NOTE).unlink()


def _move_to_saves(catalog: Catalog, path: Path) -> None:
    try:
        label, time = _read_note(path) or _inspect_without_note(catalog, path)
        with game_files.locked("saves"):
            target = game_files.new_path("saves", label, time, path.suffix)
            target.parent.mkdir(exist_ok=True)
            path.rename(target)
    except OSError as error:
        raise GlowsnakeError(
            in_english(
                "{file} cannot be moved to the saves: {reason}.", file=path, reason=error.strerror
            )
        ) from None


def _inspect_without_note(catalog: Catalog, path: Path) -> tuple[Label, datetime]:
    """Describe a file that has no note. Its modification time is the only time available."""
    label = Label("unfinished", None, None)
    with suppress(GlowsnakeError):  # a damaged file is kept too
        if isinstance(game := catalog.open(path, prepare=False), Game):
            label = Label.of(game)
    return label, datetime.fromtimestamp(path.stat().st_mtime).astimezone()


def _write_note(kept: KeptFile, label: Label) -> None:
    name = file_names.new_stem(label, file_names.now(), ())
    note = {"format": _NOTE_FORMAT, "sha256": kept.checksum, "name": name}
    glowsnake.write_atomically(glowsnake.home() / NOTE, json.dumps(note, indent=2).encode())


def _read_note(path: Path) -> tuple[Label, datetime] | None:
    """Read the note. Returns None unless it belongs to exactly this file."""
    try:
        note = json.loads((glowsnake.home() / NOTE).read_bytes())
        fits = (note["format"], note["sha256"]) == (_NOTE_FORMAT, _checksum(path))
        label, moment = file_names.label_in(note["name"]), file_names.moment_in(note["name"])
    except (OSError, ValueError, TypeError, KeyError):
        return None
    return (label, moment.time) if fits and label and moment else None


def _checksum(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
