"""A set of mods as it is stored: in the player's `sets.json`, and in an exported zip."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeVar

import tomli_w
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from glowsnake import limits
from glowsnake.config.player_config import check_config
from glowsnake.content.source import Source
from glowsnake.files import places
from glowsnake.files.formats import Format
from glowsnake.files.reading import read_bytes
from glowsnake.files.writing import locked, write_atomically
from glowsnake.problems import GlowsnakeError, InputError, Problem
from glowsnake.tools.sharing.index_format import ModId, Version, first_mistake

FORMAT = Format("set")
IN_A_ZIP = "glowsnake-set.json"
_OF_THE_PLAYER = "sets.json"
LONGEST_NAME = 60
Key = Literal["ruleset", "theme", "mods", "settings", "patch"]
"""The parts of the config that a set has. The window's options are no part of it."""


def _as_in_a_config(tables: dict[str, Any]) -> dict[str, Any]:
    try:
        tomli_w.dumps(tables).encode()
        check_config(Source("set"), tables)
    except (TypeError, UnicodeError, RecursionError):
        raise ValueError("it has a value that a config cannot hold") from None
    except InputError as error:
        raise ValueError(error.problems[0].message) from None
    return tables


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)


class StoredSet(_Part):
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    added: dict[ModId, Version] = {}
    """The added mods that belong to it. While it is in use, every other one is off."""
    config: Annotated[dict[Key, Any], AfterValidator(_as_in_a_config)] = {}
    """JSON keeps the order of a patch's effects, which writers of TOML do not."""


class _Exported(StoredSet):
    format: int = Field(ge=1)


class _Saved(_Part):
    format: int = Field(ge=1)
    sets: list[StoredSet]


Model = TypeVar("Model", bound=_Part)


def exported(stored: StoredSet) -> bytes:
    return _as_json(stored.model_dump())


def parse_exported(data: bytes, shown: str) -> StoredSet:
    found = _parse(_Exported, data, shown)
    return StoredSet(name=found.name, added=found.added, config=found.config)


def read_saved() -> list[StoredSet]:
    path = places.home() / _OF_THE_PLAYER
    if not path.exists():
        return []
    return _parse(_Saved, read_bytes(path, str(path), limits.SAVE_BYTES), str(path)).sets


@contextmanager
def changing_saved() -> Iterator[list[StoredSet]]:
    """Stores what the block changes. A file that cannot be read is an error, and is left alone."""
    path = places.home() / _OF_THE_PLAYER
    with locked(path):
        sets = read_saved()
        yield sets
        write_atomically(path, _as_json({"sets": [each.model_dump() for each in sets]}))


def _as_json(table: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT.newest, **table}, indent=1, default=str).encode() + b"\n"


def _parse(model: type[Model], data: bytes, shown: str) -> Model:
    try:
        return model.model_validate(FORMAT.upgraded(dict(json.loads(data))))
    except GlowsnakeError as error:
        words = str(error)
    except ValidationError as error:
        words = f"this set is malformed {first_mistake(error)}"
    except (ValueError, TypeError, RecursionError):
        words = "this file is damaged: it does not hold a set."
    raise InputError(Problem(shown, 0, words))
