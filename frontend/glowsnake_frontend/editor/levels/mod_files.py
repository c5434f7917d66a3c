"""The mods that the editor makes, in the player's folder."""

import itertools
import json
import re
import secrets
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

import glowsnake
from glowsnake import Catalog, GlowsnakeError
from glowsnake_frontend.text.language import in_english

_LONGEST_ID = 40


def file_of(mod: str) -> Path:
    return glowsnake.home() / "mods" / mod / "mod.toml"


def names_of(prefix: str) -> list[str]:
    """What follows the prefix in the ids of such mods, the last edited first."""
    files = (glowsnake.home() / "mods").glob(f"{prefix}_*/mod.toml")
    newest = sorted(filter(Path.is_file, files), key=lambda file: -file.stat().st_mtime)
    return [file.parent.name.removeprefix(f"{prefix}_") for file in newest]


def read_document(path: Path) -> tomlkit.TOMLDocument:
    try:
        data = path.read_bytes()
        return tomlkit.parse(re.sub("\r*\n|\r", "\n", data.decode(json.detect_encoding(data))))
    except (OSError, ValueError, TOMLKitError) as error:
        raise GlowsnakeError(
            in_english(
                "{file} cannot be read, so it is left as it is: {reason}", file=path, reason=error
            )
        ) from None


def as_bytes(document: tomlkit.TOMLDocument) -> bytes:
    return tomlkit.dumps(document).encode(errors="replace")


def files_in(mod: str) -> dict[str, bytes]:
    """All of a mod's files, by their paths within it. Empty if it has no folder."""
    folder = file_of(mod).parent
    paths = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    try:
        return {
            name.as_posix(): path.read_bytes()
            for name, path in paths.items()
            if not any(part.startswith(".") for part in name.parts)
        }
    except OSError as error:
        raise GlowsnakeError(f"{error.filename} cannot be read: {error.strerror}.") from None


def write_to(parent: str, mod: str, files: Mapping[str, bytes]) -> Path:
    """Write a mod outside the player's folder, and return its own."""
    for name, data in files.items():
        glowsnake.write_atomically(Path(parent, mod, name), data)
    return Path(parent, mod)


def free_name(catalog: Catalog, prefix: str, title: str) -> str:
    """A short name that no entry or mod has yet, in characters that any file system accepts.

    With no letters to go by, it is random, so that two friends' mods do not replace each other.
    """
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", plain))[:_LONGEST_ID] or f"my_{secrets.token_hex(3)}"
    kinds = {"level", "ruleset", prefix}
    entries = [each for kind in kinds for each in (*catalog.content(kind), *catalog.left_out(kind))]
    taken = {each.partition(":")[2] for each in entries} | set(catalog.mods)
    names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return next(
        name
        for name in names
        if name not in taken
        and f"{prefix}_{name}" not in catalog.mods
        and not file_of(f"{prefix}_{name}").parent.exists()
    )
