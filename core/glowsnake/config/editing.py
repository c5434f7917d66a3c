"""Changing `config.toml` while leaving the rest of it as the player wrote it."""

import difflib
import json
from collections import Counter
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli

from glowsnake import limits
from glowsnake.config.player_config import config_path, usable_part
from glowsnake.content.header import id_from
from glowsnake.content.source import Raw, Source, dotted
from glowsnake.files import places
from glowsnake.files.reading import LINE_END, decode, read_bytes
from glowsnake.files.toml_files import parse_toml
from glowsnake.files.writing import locked, write_atomically
from glowsnake.problems import GlowsnakeError, InputError, Problem


def read_config() -> dict[str, Any]:
    """The tables of the player's `config.toml` as it is now.

    Wrong values are among them. `GlowsnakeError` if the file cannot be read as a whole.
    """
    path, _, text = _config_file()
    return _parsed(text, str(path))[0]


def edit_config(changes: Mapping[tuple[str, ...], Any]) -> None:
    """Set keys of the player's `config.toml`: `edit_config({("mods", "my_mod"): True})`.

    None removes a key. Comments, encoding and line ends are kept, and the file is replaced in one
    step. `GlowsnakeError`, with nothing changed, if a new value is wrong, or if the file cannot be
    parsed or written. Mistakes that it already has are left in it.
    """
    with locked(config_path(places.home())):
        if (data := try_config_edit(changes)) is not None:
            write_atomically(config_path(places.home()), data)


def try_config_edit(changes: Mapping[tuple[str, ...], Any]) -> bytes | None:
    """What `edit_config` would write, or None if that is what the file has. It raises alike."""
    path, data, old = _config_file()
    text = old
    wanted, old_mistakes = _parsed(old, str(path))
    changed = []
    for keys, value in changes.items():
        keys = _as_written(wanted, keys)
        changed.append(keys)
        _set(wanted, keys, value, _plain)
        if (edited := _edited(text, keys, value, wanted)) is None:
            raise GlowsnakeError(f"{path} is left as it was: change {dotted(keys)} in it by hand.")
        text = edited
    # A mistake that was there may stay, unless it is in a value that has just been set.
    allowed = {
        mistake._keys
        for mistake in old_mistakes
        if not any(mistake._keys[: len(keys)] == keys for keys in changed)
    }
    try:
        mistakes = [each for each in _parsed(text, str(path))[1] if each._keys not in allowed]
    except InputError as error:
        mistakes = list(error.problems)
    if mistakes:
        reasons = " ".join(mistake.message for mistake in mistakes)
        raise GlowsnakeError(f"{path} is left as it was: {reasons}")
    return _saved_like(data, old, text) if text != old else None


def _config_file() -> tuple[Path, bytes, str]:
    path = config_path(places.home())
    data = read_bytes(path, str(path), limits.TOML_BYTES) if path.exists() else b""
    return path, data, decode(data, str(path), None)


def _edited(text: str, keys: tuple[str, ...], value: Any, wanted: Raw) -> str | None:
    """tomlkit misplaces a new heading among dotted keys. An inline table is then tried instead."""
    import tomlkit

    for written in (_with_headings, _inline):
        with suppress(tomlkit.exceptions.TOMLKitError, ValueError, TypeError):
            document = tomlkit.parse(text)
            _set(document, keys, value, written)
            edited = tomlkit.dumps(document)
            if _pruned(tomli.loads(edited)) == _pruned(wanted):
                return edited
    return None


def _with_headings(value: Any) -> Any:
    """A table that is followed by a plain key goes inline, since effects run in their order."""
    if not isinstance(value, Mapping):
        return _inline(value)
    plain = [n for n, part in enumerate(value.values()) if not isinstance(part, Mapping)]
    last_plain = max(plain, default=-1)
    return {
        key: _with_headings(part) if n > last_plain else _inline(part)
        for n, (key, part) in enumerate(value.items())
    }


def _inline(value: Any) -> Any:
    import tomlkit

    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    if not isinstance(value, Mapping):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(part) for key, part in value.items()})
    return table


def _parsed(text: str, shown: str) -> tuple[Raw, list[Problem]]:
    """Its tables, and their mistakes."""
    source = Source(shown, text, first_line=1)
    plain = parse_toml(source)
    return plain, usable_part(source, plain)[1]


def _as_written(plain: Raw, keys: tuple[str, ...]) -> tuple[str, ...]:
    """The player may have named a mod by its folder, as in `"My Mod" = true`."""
    if (
        len(keys) < 2
        or keys[0] not in ("mods", "settings")
        or not isinstance(plain.get(keys[0]), dict)
    ):
        return keys
    same = [name for name in plain[keys[0]] if id_from(name) == id_from(keys[1])]
    return (keys[0], same[-1], *keys[2:]) if same else keys


def _set(
    table: MutableMapping[str, Any],
    keys: tuple[str, ...],
    value: Any,
    written: Callable[[Any], Any],
) -> None:
    head, *rest = keys
    if not rest and value is None:
        table.pop(head, None)
    elif rest and isinstance(table.get(head), Mapping):
        _set(table[head], tuple(rest), value, written)
    elif value is not None:
        for key in reversed(rest):
            value = {key: value}
        table[head] = written(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(part) for key, part in value.items()}
    return [_plain(part) for part in value] if isinstance(value, list | tuple) else value


def _pruned(table: Raw) -> Raw:
    """Without empty tables: tomlkit keeps or drops one depending on how it was written."""
    parts = {key: _pruned(part) if isinstance(part, dict) else part for key, part in table.items()}
    return {key: part for key, part in parts.items() if part != {}}


def _saved_like(data: bytes, old: str, new: str) -> bytes:
    """New text in the old file's encoding. A line keeps its end; a new one gets the usual end."""
    encoding: str = json.detect_encoding(data)
    ends = LINE_END.findall(data.decode(encoding))
    usual = Counter(ends or ["\n"]).most_common(1)[0][0]
    lines = new.split("\n")
    kept = {}
    if len(set(ends)) > 1:
        matcher = difflib.SequenceMatcher(None, old.split("\n")[:-1], lines)
        for before, after, count in matcher.get_matching_blocks():
            kept.update({after + step: ends[before + step] for step in range(count)})
    text = "".join(line + kept.get(n, usual) for n, line in enumerate(lines[:-1])) + lines[-1]
    if encoding in ("utf-16", "utf-32"):  # these codecs would write the machine's byte order
        text, encoding = "\ufeff" + text, encoding + ("-le" if data[0] == 0xFF else "-be")
    return text.encode(encoding)
