"""Unpacking a zip within limits."""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from glowsnake import limits
from glowsnake.files.folder import fold, is_stray
from glowsnake.files.reading import size
from glowsnake.problems import InputError, Problem, quoted

_MOST_INDEX_BYTES = limits.ZIP_ENTRIES * 400
_TOO_MANY = f"it is over the limit of {limits.ZIP_ENTRIES:,} entries"
# In any folder and with any ending, these are devices to Windows.
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\..*)?", re.I | re.S)


class _Bounded(io.BufferedReader):
    """zipfile takes in the whole list of entries, in one read, before they can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MOST_INDEX_BYTES:
            raise ValueError(_TOO_MANY)
        return super().read(size)


def unpack(archive: Path | bytes, shown: str, target: Path) -> None:
    """Write a zip's files into an empty folder, skipping stray system files."""
    with _opened(archive, shown) as zipped:
        _unpack(zipped, target)


def read_entry(archive: Path, shown: str, name: str, most: int) -> bytes | None:
    """The file of that name at the top of a zip, or in a folder at its top."""
    with _opened(archive, shown) as zipped:
        for entry in zipped.infolist():
            if PureWindowsPath(entry.filename).parts[:2][-1:] == (name,):
                _check_method(entry)
                if entry.file_size > most:
                    raise ValueError(f"its entry {quoted(name)} is over the limit of {size(most)}")
                with zipped.open(entry) as file:
                    return file.read(most)
    return None


@contextmanager
def _opened(archive: Path | bytes, shown: str) -> Iterator[zipfile.ZipFile]:
    try:
        raw = io.FileIO(archive) if isinstance(archive, Path) else io.BytesIO(archive)
        with _Bounded(raw) as file, zipfile.ZipFile(file) as zipped:
            yield zipped
    except (zlib.error, EOFError):
        raise InputError(
            Problem(shown, 1, "this is not a whole zip file: it is damaged.")
        ) from None
    except zipfile.BadZipFile as error:
        raise InputError(Problem(shown, 1, f"this is not a whole zip file: {error}.")) from None
    except (ValueError, OSError, RuntimeError, OverflowError) as error:
        reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        raise InputError(Problem(shown, 1, f"cannot be unpacked: {reason.rstrip('.')}.")) from None


def _unpack(zipped: zipfile.ZipFile, target: Path) -> None:
    entries = zipped.infolist()
    if len(entries) > limits.ZIP_ENTRIES:
        raise ValueError(_TOO_MANY)
    too_big = ValueError(f"it unpacks to over the limit of {size(limits.ZIP_BYTES)}")
    if sum(entry.file_size for entry in entries) > limits.ZIP_BYTES:
        raise too_big
    seen: set[str] = set()
    room = limits.ZIP_BYTES
    for entry in entries:
        _check_method(entry)
    paths = {entry: _parts(entry) for entry in entries}  # all are checked before any is written
    for entry, parts in paths.items():
        name = entry.filename
        if name.endswith(("/", "\\")) or not parts or any(map(is_stray, parts)):
            continue
        if (folded := fold("/".join(parts))) in seen:
            raise ValueError(f"it has {quoted(name)} twice, apart from letter case")
        seen.add(folded)
        path = target.joinpath(*parts)
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipped.open(entry) as source, path.open("wb") as file:
            while chunk := source.read(limits.MB):
                if (room := room - len(chunk)) < 0:
                    raise too_big
                file.write(chunk)


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = entry.filename
    path = PureWindowsPath(name)  # some Windows tools write \
    if path.anchor or ".." in path.parts or ":" in name:
        raise ValueError(f"its entry {quoted(name)} leads outside the folder")
    if any(map(_DEVICE.fullmatch, path.parts)):
        raise ValueError(f"its entry {quoted(name)} has a name that Windows reserves. Rename it")
    if len(path.parts) > limits.TOML_DEPTH:
        raise ValueError(
            f"its entry {quoted(name)} is over the limit of {limits.TOML_DEPTH} folders deep"
        )
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise ValueError(f"its entry {quoted(name)} is a link")
    return path.parts


def _check_method(entry: zipfile.ZipInfo) -> None:
    if entry.flag_bits & 1:
        raise ValueError("it needs a password")
    # Decoders of other methods can give gigabytes for one read, before any of it is counted.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it uses an unusual compression. Zip it again with the ordinary one")
