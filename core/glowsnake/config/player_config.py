"""The player's `config.toml`."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from glowsnake.config.options import Options
from glowsnake.content.raw_tables import checked, patch_tables
from glowsnake.content.source import Raw, Source, Text, without_keys
from glowsnake.content.table import Table
from glowsnake.files.folder import Folder, fold
from glowsnake.files.formats import Format
from glowsnake.files.toml_files import read_toml
from glowsnake.problems import GlowsnakeError, InputError, Problem

FILE = "config.toml"
FORMAT = Format("config")


class ConfigTable(Table):
    """The whole file."""

    format: int = Field(default=1, ge=1, description="The version of this file's format.")
    ruleset: str = Field(default="", description="The ruleset that the game starts with.")
    theme: str = Field(default="", description="The look, unless a ruleset has its own.")
    mods: dict[str, bool] = Field(default={}, description="Mods to switch on or off, by id.")
    settings: dict[str, dict[str, Any]] = Field(
        default={}, description="Mods' settings, by mod id."
    )
    patch: dict[str, Any] = Field(default={}, description="Changes to content, as in a mod.")
    options: Options = Field(default_factory=Options, description="What the window does.")


@dataclass(frozen=True)
class Config:
    tables: Raw = field(default_factory=dict)
    """Validated, with every key and string a `Text`."""
    options: Options = field(default_factory=Options)
    warnings: tuple[Problem, ...] = ()
    file: str | None = None
    """The player's file, if it was read from there. A mistake in that only warns."""


def config_path(home: Path) -> Path:
    """The player's config file, in whatever letter case it was saved. It may not exist."""
    try:
        found = Folder(home, str(home)).names()
        matches = [name for name in found if fold(name) == FILE]
        if len(matches) > 1:
            raise ValueError(
                f"{' and '.join(matches)} differ only in letter case. Remove one of them."
            )
    except ValueError as error:
        raise InputError(Problem(str(home / FILE), 1, str(error))) from None
    return home / (matches[0] if matches else FILE)


def load_config(home: Path) -> Config:
    path = config_path(home)
    if not path.exists():
        strays = [
            n
            for n in Folder(home, "").names()
            if fold(n) in (f"{FILE}.txt", f"{FILE}.toml", "config.txt")
        ]
        message = f'this file is not read. It must be named "{FILE}".'
        return Config(
            warnings=tuple(Problem(str(home / n), 1, message, warning=True) for n in strays)
        )
    source, plain = read_toml(path, str(path), None)
    config, mistakes = usable_part(source, plain)
    return replace(config, warnings=tuple(map(as_ignored, mistakes)), file=source.file)


def usable_part(source: Source, plain: Raw) -> tuple[Config, list[Problem]]:
    """A config without its wrong keys, and what is wrong with each."""
    # Tagging refuses a file that is nested past the limit.
    tables, mistakes = source.tag(_upgraded(source, plain)), list[Problem]()
    while True:
        try:
            return check_config(source, tables), mistakes
        except InputError as error:
            usable = without_keys(tables, [problem._keys for problem in error.problems])
            if usable == tables:
                raise
            tables = usable
            mistakes += error.problems


def as_ignored(problem: Problem) -> Problem:
    """A mistake in the player's config, as the warning that it gets."""
    outcome = "It is ignored." if " has no key " in problem.message else "The default is used."
    return replace(problem, message=f"{problem.message} {outcome}", warning=True)


def check_config(source: Source, plain: Raw) -> Config:
    """Raises `InputError` at any mistake."""
    tables = source.tag(_upgraded(source, plain))
    problems: list[Problem] = []
    for name, value in tables["mods"].items() if isinstance(tables.get("mods"), dict) else ():
        if name in ("ruleset", "theme") and isinstance(value, str):
            raise InputError(name.problem(f"{name} must be above the first [heading]."))
    table = checked(ConfigTable, tables, Text("", source, ()), problems)
    if isinstance(tables.get("patch"), dict):
        tables["patch"] = patch_tables(tables["patch"], Text("patch", source, ("patch",)), problems)
    if table is None or problems:
        raise InputError(*problems)
    return Config(tables, table.options)


def _upgraded(source: Source, plain: Raw) -> Raw:
    try:
        return FORMAT.upgraded(plain)
    except GlowsnakeError as error:
        raise InputError(source.problem(("format",), str(error))) from None
