"""The names in a zip. Windows writes them in its local code page, and does not say which."""

import struct
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress

from glowsnake import limits
from glowsnake.files.folder import fold
from glowsnake.files.reading import decode
from glowsnake.problems import InputError

_UTF8_FLAG = 0x800
_UNICODE_PATH = 0x7075
_DOS_PAGES = (437, 850, 852, 866, 932, 936, 949, 950, 857, 737, 775, 862, 720, 874, 855)
_CODE_PAGES = (*_DOS_PAGES, *range(1250, 1259))
"""The first is the format's own, and is used where nothing speaks for another."""
_MOST_CLUES = 50


def names_in(zipped: zipfile.ZipFile) -> list[str]:
    """Each entry's name. The code page is the one that gives the names which the mod uses."""
    entries = zipped.infolist()
    stated = [_stated(entry) for entry in entries]
    unclear = [_bytes(entry) for entry, name in zip(entries, stated, strict=True) if name is None]
    page = _likeliest(unclear, _text_of(zipped)) if unclear else ""
    return [
        _bytes(entry).decode(page) if name is None else name
        for entry, name in zip(entries, stated, strict=True)
    ]


def _bytes(entry: zipfile.ZipInfo) -> bytes:
    return entry.orig_filename.encode("cp437")


def _stated(entry: zipfile.ZipInfo) -> str | None:
    if entry.flag_bits & _UTF8_FLAG:
        return entry.filename
    extra = entry.extra
    with suppress(UnicodeError):
        while len(extra) >= 9:  # 7-Zip and WinRAR add the name in UTF-8
            kind, length, _, checksum = struct.unpack_from("<HHBL", extra)
            if kind == _UNICODE_PATH and length > 5 and checksum == zlib.crc32(_bytes(entry)):
                return extra[9 : 4 + length].decode()
            extra = extra[4 + length :]
        return _bytes(entry).decode()  # Macs write UTF-8 without saying so
    return None


def _text_of(zipped: zipfile.ZipFile) -> str:
    """The TOML and Python, up to a limit."""
    texts, room = [], limits.TOML_BYTES
    for entry in zipped.infolist():
        if room > 0 and entry.filename.lower().endswith((".toml", ".py")):
            with zipped.open(entry) as file, suppress(InputError):
                room -= len(data := file.read(room))
                texts.append(decode(data, "", None, []))
    return fold("\n".join(texts))


def _likeliest(names: Sequence[bytes], text: str) -> str:
    lines = "\n".join(line for line in text.split("\n") if not line.isascii())

    def mentions(page: str) -> int:
        try:
            paths = [fold(name.decode(page)).replace("\\", "/") for name in names]
        except UnicodeError:
            return -1
        clues = {path.rpartition("/")[2] for path in paths}
        clues |= {f"{folder}/" for path in paths for folder in path.split("/")[:-1]}
        foreign = sorted(clue for clue in clues if not clue.isascii())
        return sum(clue in lines for clue in foreign[:_MOST_CLUES])

    return max((f"cp{page}" for page in _CODE_PAGES), key=mentions)
