"""Making a zip of a mod, and putting a zip's mods into the player's folder."""

import hashlib
import io
import os
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from glowsnake import limits
from glowsnake.files import places
from glowsnake.files.folder import Folder, is_stray
from glowsnake.files.reading import read_bytes, size
from glowsnake.files.writing import write_atomically
from glowsnake.loader.consent import trust_store
from glowsnake.loader.find.archive import unpack
from glowsnake.loader.find.discovery import Installed, discover
from glowsnake.loader.find.installing import NothingInstalledError, free_name, put_in_place
from glowsnake.loader.find.same_ids import only_shipped
from glowsnake.loader.find.switched_off import withhold_switched_off
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, quoted
from glowsnake.tools.checking import check_found, find_mods

RECEIPT = ".installed"
"""Holds a mod's digest at the time it was installed, so that later edits can be detected."""
_UNIX = 3  # a zip records its system; fix that, so that every system makes the same zip


@dataclass(frozen=True)
class Arrival:
    """A mod that is about to be installed."""

    id: str
    version: str
    has_code: bool
    replaces_bundled: bool
    """It takes the place of a mod that comes with the game."""
    target: Path
    edited: bool
    """The target folder was edited after it was installed, or was made by hand."""
    _mod: FoundMod

    @property
    def has_only_shaders(self) -> bool:
        """Its code is all shaders, which cannot reach the player's files."""
        return self._mod.has_only_shaders


def pack(target: Path, out: Path | None = None) -> Path:
    """Zip the mod at a path or with an id, if it has no errors. Same files, same zip."""
    installed, mods = find_mods([target], run_folders=True)
    if errors := check_found(installed, mods, safe=False).errors:
        raise InputError(*errors)
    if len(mods) != 1:
        raise GlowsnakeError(f"{target} holds {len(mods)} mods. Pack one at a time.")
    (mod,) = mods
    out = out or Path(f"{mod.id}.zip")
    if out.is_dir():
        out /= f"{mod.id}.zip"
    if out.suffix.lower() != ".zip":
        raise GlowsnakeError(f'the name {quoted(out)} must end in ".zip".')
    buffer, earlier = io.BytesIO(), (out.resolve(), mod.folder.path.resolve() / f"{mod.id}.zip")
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, data in _files(mod.folder, earlier):
            # The folder's name carries the id, whatever the zip comes to be called.
            entry = zipfile.ZipInfo(f"{mod.id}/{name}")
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            zipped.writestr(entry, data, zipfile.ZIP_DEFLATED)
    with tempfile.TemporaryDirectory(prefix="glowsnake-") as trial:
        # Raises if players could not unpack it.
        unpack(buffer.getvalue(), str(out), Path(trial))
    write_atomically(out, buffer.getvalue())
    return out


def unpacked(source: Path, *more: Path) -> list[Arrival]:
    """The mods of zips or folders, and what each would replace. None of their code is run."""
    for path in (source, *more):
        if path.is_file() and path.suffix.lower() != ".zip":
            raise GlowsnakeError(f"{path} is not a .zip or a folder.")
        if not path.exists():
            zipped = f" Did you mean {path}.zip?" if Path(f"{path}.zip").is_file() else ""
            raise GlowsnakeError(f"there is no file {path}.{zipped}")
    installed, mods = find_mods([source, *more])
    if errors := check_found(installed, mods, safe=True).errors:
        raise InputError(*errors)
    folder, players = Folder(places.player_mod_folders()[0], ""), Installed()
    players.add(folder.path, "player")
    shipped = only_shipped(discover([], player=False)[0].mods)
    arrivals = []
    for mod in mods:
        _ = mod.code  # read now, so that a yes is to the code that the player was asked about
        if old := players.mods.get(mod.id):
            if old.folder.keeps or old.folder.path.resolve() == mod.folder.path.resolve():
                raise GlowsnakeError(
                    f"the mod {quoted(mod.id)} is already loaded from {old.folder.shown}."
                    " Move that away first."
                )
            target = old.folder.path
        else:
            target = free_name(folder.path, mod.id)
        edited = old is not None and _is_edited(old.folder, mod.folder)
        version = mod.header.version
        replaces = mod.id in shipped and mod.header.replaces
        arrivals.append(Arrival(mod.id, version, mod.has_code, replaces, target, edited, mod))
    return arrivals


def install(arrivals: Sequence[Arrival], *, trust: bool = False) -> list[Path]:
    """All of them or none. Returns where old copies were put.

    `trust` says that the player has agreed to their code. It is then run to check it, and trusted.
    """
    installed = discover([], player=True)[0]
    mods = [arrival._mod for arrival in arrivals]
    for mod in mods:
        mod.agreed, mod.withheld = trust and mod.has_code, "" if trust else "is not trusted"
    installed = installed.with_mods(mods)
    withhold_switched_off(installed, [mod.id for mod in mods])
    if errors := check_found(installed, mods, safe=False).errors:
        raise InputError(*errors)
    targets = {arrival.id: arrival.target for arrival in arrivals}
    with _editing_ended(targets.values()):
        old_copies = put_in_place(targets, _all_files(mods))
    if agreed := [mod for mod in mods if mod.agreed]:
        with trust_store.changing() as store:
            store.code |= {mod.id: mod.code.digest for mod in agreed}
    return old_copies


@contextmanager
def _editing_ended(folders: Iterable[Path]) -> Iterator[None]:
    """Stop trusting edits in these folders first, so that a killed install trusts no new code."""
    ended = trust_store.read().editing & set(map(trust_store.folder_key, folders))
    if ended:
        with trust_store.changing() as store:
            store.editing -= ended
    try:
        yield
    except NothingInstalledError:
        if ended:
            with trust_store.changing() as store:
                store.editing |= ended
        raise


def _all_files(mods: Sequence[FoundMod]) -> Iterator[tuple[str, str, bytes]]:
    for mod in mods:
        yield from ((mod.id, name, data) for name, data in _files(mod.folder))
        yield mod.id, RECEIPT, _digest(mod.folder).encode()


def _is_edited(old: Folder, new: Folder) -> bool:
    clean = [_digest(new)]
    with suppress(GlowsnakeError):
        clean.append(read_bytes(old.path / RECEIPT, "", limits.KB).decode(errors="replace"))
    try:
        return _digest(old) not in clean
    except GlowsnakeError:
        return True


def _digest(folder: Folder) -> str:
    digest = hashlib.sha256()
    for name, data in _files(folder):
        digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(data).digest())
    return digest.hexdigest()


def _files(folder: Folder, except_for: Sequence[Path] = ()) -> Iterator[tuple[str, bytes]]:
    """Each of a mod's files by name, within a zip's limits, without stray system files."""
    room, count = limits.ZIP_BYTES, 0
    for place, folders, files in os.walk(folder.path):
        folders[:] = sorted(name for name in folders if not is_stray(name))
        for each in [*folders, *sorted(name for name in files if not is_stray(name))]:
            path = Path(place, each)
            name = path.relative_to(folder.path).as_posix()
            shown = (folder / name).shown
            if path.is_symlink():
                raise GlowsnakeError(f"{shown} is a link. Put the file itself there.")
            if path.is_dir() or path.resolve() in except_for:
                continue
            room, count = room - path.stat().st_size, count + 1
            if room < 0 or count > limits.ZIP_ENTRIES:
                limit = size(limits.ZIP_BYTES) if room < 0 else f"{limits.ZIP_ENTRIES:,} files"
                raise GlowsnakeError(f"{folder.shown} is over the limit of {limit}.")
            yield name, read_bytes(path, shown, limits.ZIP_BYTES)
