"""Reading a file within a size limit, and its text as people really save it."""

import json
from pathlib import Path

from glowsnake import limits
from glowsnake.problems import InputError, Problem

GUESSED = "cp1252"
"""The encoding assumed for text that is not Unicode: "ANSI" on Western Windows."""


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


def encoding_of(data: bytes) -> str:
    """Windows-1252 is tried only because release 1.0.0 read it. No new kind of file gets it."""
    encoding = json.detect_encoding(data)
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return GUESSED if encoding == "utf-8" else encoding
    return encoding


def decode(data: bytes, shown: str, mod: str | None, warnings: list[Problem]) -> str:
    """Text with plain line ends, from any Unicode encoding or Windows' Western one."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(Problem(shown, line, "this is not text. Save it as UTF-8.", mod)) from None
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if text.startswith(("{\\rtf", "PK\3\4", "ÐÏ")):
        message = "a word processor saved this. Save it as plain text."
        raise InputError(Problem(shown, 1, message, mod))
    if encoding == GUESSED:
        line = next(n for n, words in enumerate(text.split("\n"), 1) if not words.isascii())
        message = "this is not UTF-8, so it was read as Windows-1252. Save it as UTF-8 to be sure."
        warnings.append(Problem(shown, line, message, mod, warning=True))
    return text
