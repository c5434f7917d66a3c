"""Saves and replays as files, in the format that the suffix chooses."""

import codecs
import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType, SimpleNamespace
from typing import Any

from glowsnake import limits
from glowsnake.content.code import Callback, SaveFormat
from glowsnake.content.contents import Contents
from glowsnake.files.reading import read_bytes, size
from glowsnake.files.writing import write_atomically
from glowsnake.problems import GlowsnakeError, InputError, describe, last_line_in, quoted


def format_of(contents: Contents, path: str | os.PathLike[str]) -> SaveFormat:
    formats: dict[str, SaveFormat] = {f.suffix: f for f in contents.entries["save"].values()}
    suffix = Path(path).suffix.lower()
    if suffix not in formats:
        usable = ", ".join(sorted(formats)) or "none, for all are switched off"
        raise GlowsnakeError(f"{path}: no save format ends in {quoted(suffix)}. In use: {usable}.")
    return formats[suffix]


def write(contents: Contents, table: Mapping[str, Any], path: str | os.PathLike[str]) -> None:
    encode = format_of(contents, path).run
    try:
        data = _call(contents, encode, snapshot=table)
        if not isinstance(data, bytes):
            raise TypeError(f"it gave {type(data).__name__}, not bytes")
    except (Exception, SystemExit) as error:
        file, line = last_line_in(error, contents.mods[encode.mod].package) or encode.place()
        blamed = f"the mod {quoted(encode.mod)} could not write {path}"
        raise GlowsnakeError(f"{file}:{line}: {blamed}: {describe(error)}") from None
    if len(data) > limits.SAVE_BYTES:
        raise GlowsnakeError(f"{path} would be over the limit of {size(limits.SAVE_BYTES)}.")
    write_atomically(path, data)


def read(contents: Contents, path: str | os.PathLike[str]) -> Any:
    expected = format_of(contents, path)
    try:
        data = read_bytes(Path(path), str(path), limits.SAVE_BYTES)
    except InputError as error:
        raise GlowsnakeError(f"{path}: {error.problems[0].message}") from None
    if not data.removeprefix(codecs.BOM_UTF8).strip():
        raise GlowsnakeError(f"{path}: the file is empty.")
    try:
        return _call(contents, expected.decode, data=data)
    except (Exception, SystemExit) as error:
        cause = describe(error)
    for other in contents.entries["save"].values():
        if other is not expected and _is_in(contents, other, data):
            raise GlowsnakeError(
                f"{path}: this is in the {_name(other)} format, not {_name(expected)}."
                f" Rename it to end in {other.suffix}."
            )
    raise GlowsnakeError(f"{path}: this is cut short, damaged or not {_name(expected)}: {cause}")


def _name(save_format: SaveFormat) -> str:
    return save_format.id.partition(":")[2]


def _is_in(contents: Contents, save_format: SaveFormat, data: bytes) -> bool:
    try:
        return "glowsnake" in _call(contents, save_format.decode, data=data)
    except (Exception, SystemExit):
        return False


def _call(contents: Contents, callback: Callback, **offered: Any) -> Any:
    offered["mod"] = SimpleNamespace(
        id=callback.mod, settings=MappingProxyType(contents.settings[callback.mod])
    )
    return callback.function(**{name: offered[name] for name in callback.wants})
