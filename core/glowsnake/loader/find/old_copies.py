"""`replaced` in the player's folder: the copies of mods that were replaced or removed.

A mod's first copy is `plum`, and later ones are `plum-2/plum` and so on, so that each folder keeps
the name that gives the mod its id. A copy that was a zip is `plum.zip`.
"""

import os
from pathlib import Path

from glowsnake.files import places
from glowsnake.files.folder import Folder, fold


def of(mod_id: str) -> list[Path]:
    """The latest first."""
    found: list[Path] = []
    for number in sorted(_numbers().get(fold(mod_id), ()), reverse=True):
        paths = (_path(mod_id, number, suffix) for suffix in ("", ".zip"))
        found += filter(os.path.lexists, paths)
    return found


def ids() -> list[str]:
    return [mod_id for mod_id in _numbers() if of(mod_id)]


def place_for(mod_id: str, suffix: str) -> Path:
    return _path(mod_id, max(_numbers().get(fold(mod_id), {0})) + 1, suffix)


def _path(mod_id: str, number: int, suffix: str) -> Path:
    folder = places.home() / "replaced"
    return (folder if number == 1 else folder / f"{mod_id}-{number}") / f"{mod_id}{suffix}"


def _numbers() -> dict[str, set[int]]:
    numbers: dict[str, set[int]] = {}
    for name in Folder(places.home() / "replaced", "").names():
        mod_id, _, number = fold(name).removesuffix(".zip").partition("-")
        if not number or number.isdecimal():
            numbers.setdefault(mod_id, set()).add(int(number or 1))
    return numbers
