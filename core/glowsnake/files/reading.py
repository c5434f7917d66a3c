"""Reading a file within a size limit, and turning its bytes into text."""

import json
import re
from pathlib import Path

from glowsnake import limits
from glowsnake.problems import InputError, Problem

LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_WORD_PROCESSOR_MARKS = (b"{\\rtf", b"PK\3\4", b"\xd0\xcf\x11\xe0")  # .rtf, .docx or .odt, .doc


def read_bytes(path: Path, shown: str, most: int, mod: str | None = None) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(Problem(shown, 1, "this is not a file.", mod))
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(Problem(shown, 1, f"cannot be read: {error.strerror}.", mod)) from None
    if len(data) > most:
        raise InputError(Problem(shown, 1, f"the file is over the limit of {size(most)}.", mod))
    return data


def size(count: int) -> str:
    return f"{count // limits.MB} MB" if count >= limits.MB else f"{count // limits.KB} KB"


def decode(data: bytes, shown: str, mod: str | None) -> str:
    """Text with plain line ends, from UTF-8 or from what a byte-order mark says."""
    if data.startswith(_WORD_PROCESSOR_MARKS):
        message = "a word processor saved this. Save it as plain text."
        raise InputError(Problem(shown, 1, message, mod))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding)
        line = len(LINE_END.findall(before)) + 1
        raise InputError(
            Problem(shown, line, "this is not UTF-8. Save it as UTF-8.", mod)
        ) from None
    # Some tools add a second byte-order mark, or DOS's end-of-file mark.
    return LINE_END.sub("\n", text).lstrip("\ufeff").rstrip("\x1a\0")


def searchable(data: bytes) -> str:
    """Text to search for words in. It never raises, since `decode` reports a wrong encoding."""
    return data.decode(json.detect_encoding(data), errors="replace")
