"""A mod that has been found, with what its files say."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from glowsnake.content.header import Header, Setting, split_requirement
from glowsnake.content.requirements import GAME
from glowsnake.content.source import Raw, Source
from glowsnake.files.folder import Folder, fold
from glowsnake.loader.consent import crashes, trust_store
from glowsnake.loader.consent.code_files import CodeFiles, read_code_files
from glowsnake.loader.fingerprint import fingerprint
from glowsnake.problems import Problem

Origin = Literal["built-in", "bundled", "pip", "player", "path"]


@dataclass(eq=False)
class FoundMod:
    """A mod as it is on disk, whether or not it will be used."""

    id: str
    folder: Folder
    origin: Origin
    source: Source
    header: Header = field(default_factory=Header)
    tables: Raw = field(default_factory=dict)
    """All of `mod.toml`, tagged."""
    settings: dict[str, Setting] = field(default_factory=dict)
    plugin: Folder | None = None
    names_functions: bool = False
    """It has a command or a flag with Python to run, which need not be in `plugin.py`."""
    problems: list[Problem] = field(default_factory=list)
    readable: bool = False
    given: bool = False
    """It was found under a path that the caller gave, so its code may run for this run."""
    agreed: bool = False
    """The player has just said yes to its `code`, which is not on record yet."""
    withheld: str = ""
    """Why this command runs none of its code, trusted or not."""
    notes_crashes: bool = False
    """Whether a crash as its code loads is remembered, in the player's folder."""
    replaces: "FoundMod | None" = None
    """The shipped mod whose place it has taken."""
    folder_name: str = ""
    """Of its folder or zip."""
    included: list[Source] = field(default_factory=list)
    aliases: Mapping[str, str] = field(default_factory=dict)
    """For each mod that it knows by another name than its id, that id."""

    @property
    def built_in(self) -> bool:
        """Whether it loads first, and any mod's short names can mean its content."""
        return (self.replaces or self).origin == "built-in"

    @property
    def shipped(self) -> bool:
        return self.origin in ("built-in", "bundled")

    @property
    def usual_id(self) -> str:
        """Its id, without the `builtin_` that a shipped mod gets beside an added one."""
        return self.folder_name if self.shipped else self.id

    @property
    def requires(self) -> dict[str, str]:
        """The allowed versions, by mod id."""
        return {name: each for name, each in self._requirements.items() if name != GAME}

    @property
    def game_versions(self) -> str:
        """The versions of Glowsnake that it allows."""
        return self._requirements.get(GAME, "")

    @property
    def _requirements(self) -> dict[str, str]:
        """A mod may be named twice, with a bound each time."""
        merged: dict[str, str] = {}
        for name, versions in self.resolve_requirements(self.header.requires):
            merged[name] = ",".join(filter(None, (merged.get(name), versions)))
        return merged

    def setting_named(self, name: str) -> str | None:
        """Today's name for a setting, which may have been renamed."""
        renamed = (new for new, setting in self.settings.items() if name in setting.renamed_from)
        return name if name in self.settings else next(renamed, None)

    def resolve_requirements(self, requirements: Iterable[str]) -> list[tuple[str, str]]:
        """The id and the allowed versions of each mod in one of its header's lists."""
        aliases = {name: other for name, other in self.aliases.items() if other != self.id}
        pairs = map(split_requirement, requirements)
        return [(aliases.get(name, name), versions) for name, versions in pairs]

    def is_at(self, folder: Folder) -> bool:
        return self.folder.path.resolve() == folder.path.resolve()

    @property
    def defaults(self) -> dict[str, Any]:
        """The default value of each setting."""
        return {name: each.check(each.default) for name, each in self.settings.items()}

    @property
    def has_code(self) -> bool:
        shaders = self.tables.get("shader") or self.tables.get("patch", {}).get("shader")
        return bool(self.plugin or self.names_functions or shaders)

    @property
    def has_only_shaders(self) -> bool:
        """Any other file of code counts, used or not: a yes covers it, and data could name it."""
        if not self.has_code or self.plugin or self.names_functions:
            return False
        return self.code.are_all_shaders

    @cached_property
    def code(self) -> CodeFiles:
        """As it was when first asked for. A mod that is trusted by its digest runs only this."""
        return read_code_files(self.folder.path)

    @cached_property
    def trusted_digest(self) -> str | None:
        return trust_store.read().code.get(self.id)

    @cached_property
    def is_being_edited(self) -> bool:
        return trust_store.folder_key(self.folder.path) in trust_store.read().editing

    @cached_property
    def has_crashed(self) -> bool:
        versions = crashes.crashed_versions(self.id) if self.notes_crashes else ()
        return bool(versions) and self.code.digest in versions

    @property
    def only_translates(self) -> bool:
        empty = not (self.tables or self.plugin or self.settings)
        return empty and "locale" in map(fold, self.folder.names())

    @cached_property
    def python(self) -> list[bytes]:
        """The contents of its Python files, by name, without its tests."""
        files = self.folder.path.rglob("*.[pP][yY]") if self.plugin else ()
        inside = {
            file.relative_to(self.folder.path).as_posix(): file for file in files if file.is_file()
        }
        return [
            inside[name].read_bytes()
            for name in sorted(inside)
            if not fold(name).startswith(("tests/", "."))
        ]

    @cached_property
    def fingerprint(self) -> str:
        """A hash of how it plays. Empty for a shipped mod, which its id and version identify."""
        if self.shipped:
            return ""
        return fingerprint(self.header, self.settings, self.tables, self.python)

    def problem(
        self, path: tuple[str | int, ...], message: str, *, warning: bool = False
    ) -> Problem:
        return self.source.problem(path, message, warning=warning)
