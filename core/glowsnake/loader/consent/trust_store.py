"""`trust.json`: the code that the player has agreed to. It is no part of the shared config."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from glowsnake import limits
from glowsnake.files import places
from glowsnake.files.formats import Format
from glowsnake.files.reading import read_bytes
from glowsnake.files.writing import locked, move_over, write_atomically
from glowsnake.problems import GlowsnakeError, InputError, Problem

FILE = "trust.json"
FORMAT = Format("list of trusted mods")


class _DamagedError(InputError):
    pass


@dataclass
class TrustStore:
    code: dict[str, str] = field(default_factory=dict)
    """The digest of each trusted mod's code, by the mod's id."""
    editing: set[str] = field(default_factory=set)
    """The folders that are trusted whatever is edited, as `folder_key` names them."""
    problems: tuple[Problem, ...] = ()
    """Why the file cannot be read. Then nothing is trusted."""


def folder_key(folder: Path) -> str:
    """Relative inside the player's own folder, so that this can be moved."""
    real, home = Path(os.path.realpath(folder)), os.path.realpath(places.home())
    return (real.relative_to(home) if real.is_relative_to(home) else real).as_posix()


def read() -> TrustStore:
    try:
        return _read(places.home() / FILE)
    except InputError as error:
        (problem,) = error.problems
        words = f"{problem.message} No added code is trusted meanwhile."
        return TrustStore(problems=(Problem(problem.file, 1, words, warning=True),))


@contextmanager
def changing() -> Iterator[TrustStore]:
    """Stores what the block changes. A damaged file is kept under another name."""
    path = places.home() / FILE
    with locked(path):
        try:
            store = _read(path)
        except _DamagedError:
            move_over(path, path.with_name(f"{FILE}.damaged"))
            store = TrustStore()
        before = _as_json(store)
        yield store
        if (after := _as_json(store)) != before:
            write_atomically(path, after)


def _as_json(store: TrustStore) -> bytes:
    table = {"format": FORMAT.newest, "code": store.code, "editing": sorted(store.editing)}
    return json.dumps(table, indent=1).encode() + b"\n"


def _read(path: Path) -> TrustStore:
    if not os.path.lexists(path):
        return TrustStore()
    data = read_bytes(path, str(path), limits.TOML_BYTES)
    try:
        table = FORMAT.upgraded(json.loads(data))
    except GlowsnakeError as error:
        raise InputError(Problem(str(path), 1, str(error))) from None
    except (ValueError, TypeError, AttributeError, RecursionError):
        table = {}
    match table:
        case {"code": dict(code), "editing": list(editing)} if all(
            isinstance(each, str) for each in (*code.values(), *editing)
        ):
            return TrustStore(code, set(editing))
    raise _DamagedError(Problem(str(path), 1, "this file is damaged. Trust your mods again."))
