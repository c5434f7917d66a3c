"""Reads and changes a `mod.toml`, and leaves its comments and its layout as they are."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from glowsnake import GlowsnakeError

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""
_BOM = "\ufeff"


def text_of(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def read(data: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise GlowsnakeError("mod.toml is not UTF-8. Save it as that in a text editor.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GlowsnakeError(f"mod.toml: {error}") from None


def at(value: Any, place: Place) -> Any:
    """None if there is nothing at that place."""
    for step in place:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def table_at(value: Any, place: Place) -> dict[str, Any]:
    return found if isinstance(found := at(value, place), dict) else {}


def merged(under: Any, over: Any) -> Any:
    """As with `extends`: tables merge, and other values replace."""
    if isinstance(under, dict) and isinstance(over, dict):
        return {key: merged(under.get(key), over.get(key)) for key in (*under, *over)}
    return under if over is None else over


def changed(data: bytes, place: Place, value: Any) -> bytes:
    """With a value at a place, or without one if it is None."""
    wanted = read(data)
    _put(wanted, place, deepcopy(value), plain=True)
    with suppress(TOMLKitError, ValueError):
        document = tomlkit.parse(text_of(data))
        _put(document, place, value, plain=False)
        text = document.as_string()
        # tomlkit can misplace a key in a table that is written in several parts.
        if repr(_in_order(tomllib.loads(text))) == repr(_in_order(wanted)):
            text = text.replace("\n", "\r\n") if b"\r\n" in data else text
            return (_BOM + text if data.startswith(_BOM.encode()) else text).encode()
    keys = ".".join(map(str, place))
    raise GlowsnakeError(f"{keys} is written in a way that only a text editor can change.")


def _in_order(value: Any) -> Any:
    """Without empty tables, which a dotted key cannot write."""
    if isinstance(value, dict):
        parts = ((key, _in_order(value[key])) for key in sorted(value))
        return {key: part for key, part in parts if part != {}}
    return [*map(_in_order, value)] if isinstance(value, list) else value


def _put(within: Any, place: Place, value: Any, *, plain: bool, depth: int = 0) -> None:
    step, *rest = place
    present = at(within, (step,))
    if rest and isinstance(present, dict | list):
        _put(within[step], tuple(rest), value, plain=plain, depth=depth + 1)
    elif value is None:
        if present is not None and not rest:
            del within[step]
    else:
        for key in reversed(rest):
            value = {key: value}
        has_header = depth == 0 and isinstance(value, dict)
        made = value if plain or has_header else _inline(value)
        if isinstance(within, list) and step == len(within):
            within.append(made if plain or isinstance(within, Array) else value)
        else:
            within[step] = made


def _inline(value: Any) -> Any:
    return tomlkit.value(written(value)) if isinstance(value, dict | list) else value


def written(value: Any) -> str:
    """As a person writes it on one line."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {written(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    return str(tomlkit.item(value).as_string())


def typed(text: str) -> Any:
    """What a player means by a line: a value of TOML, or else the words themselves."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError):
        return text


def mods_named(value: Any) -> Iterator[str]:
    """The first part of each full name, such as `swamp` of `swamp:mud`."""
    if isinstance(value, str) and (found := re.fullmatch(r"(\w+):\w+", value)):
        yield found[1]
    elif isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from mods_named(each)
