"""Reading one mod's `mod.toml`. Its content is validated later, once all mods are merged."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from glowsnake import released
from glowsnake.content.header import Header, Setting, id_from, split_requirement
from glowsnake.content.raw_tables import TOML_KINDS, checked, entry_tables, patch_tables
from glowsnake.content.source import Raw, Source, Text
from glowsnake.files.folder import MANIFEST, Folder, fold
from glowsnake.files.toml_files import read_toml
from glowsnake.loader.consent import crashes, trust_store
from glowsnake.loader.consent.code_files import CodeFiles, read_code_files
from glowsnake.loader.find.includes import read_included, unread
from glowsnake.problems import InputError, Problem, quoted

Origin = Literal["built-in", "bundled", "pip", "player", "path"]
SHIPPED = "shipped-"
"""Starts the fingerprint of a newer bundled mod, by which a save tells it from a user's."""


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
    added_among: Origin | None = None
    """For a folder that someone has put among the shipped ones, the origin of those."""
    replaces_built_in: bool = False
    """It has the id of a built-in plugin of 1.0.0, and so that plugin's standing."""
    folder_name: str = ""
    """Of its folder or zip. For a shipped mod, that is also its usual id."""
    included: list[Source] = field(default_factory=list)
    aliases: Mapping[str, str] = field(default_factory=dict)
    """For the names that it may use for mods which have another id here, that id."""

    @property
    def built_in(self) -> bool:
        """Whether it loads first, and bare names can mean its content."""
        return self.origin == "built-in" or self.replaces_built_in

    @property
    def shipped(self) -> bool:
        return self.origin in ("built-in", "bundled")

    @property
    def newer(self) -> bool:
        """Whether it ships with the game, but did not in 1.0.0. Its names then yield to others."""
        return self.shipped and self.folder.path.name not in released.MODS

    @property
    def requires(self) -> dict[str, str]:
        """The allowed versions, by mod id."""
        return dict(self.meant(self.header.requires))

    def meant(self, requirements: Iterable[str]) -> list[tuple[str, str]]:
        """The id and the allowed versions of each mod in one of its header's lists."""
        aliases = {name: other for name, other in self.aliases.items() if other != self.id}
        pairs = map(split_requirement, requirements)
        return [(aliases.get(name, name), versions) for name, versions in pairs]

    def is_at(self, folder: Folder) -> bool:
        return self.folder.path.resolve() == folder.path.resolve()

    def with_ids(self, text: str) -> str:
        """A shipped mod's string or code, with full names that follow the mods which step aside."""
        if not (self.shipped and self.aliases):
            return text
        full_name = r"""(?:^|(?<=["']))\w+(?=:[\w{"'])"""
        return re.sub(full_name, lambda found: self.aliases.get(found[0], found[0]), text)

    @property
    def defaults(self) -> dict[str, Any]:
        """The default value of each setting."""
        return {name: each.check(each.default) for name, each in self.settings.items()}

    @property
    def has_code(self) -> bool:
        return bool(
            self.plugin or self.tables.get("shader") or self.tables.get("patch", {}).get("shader")
        )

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
        """Changes with the mod's TOML and Python. A built-in plugin has only its version."""
        if "built-in" in (self.origin, self.added_among):
            return ""
        parts = [source.text.encode() for source in (self.source, *self.included)]
        parts += [code.replace(b"\r\n", b"\n") for code in self.python]
        digest = hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
        if self.newer or self.added_among:  # saves and scores know it so
            return SHIPPED + digest
        return released.SAME_PLAY.get(digest, digest)

    def problem(
        self, path: tuple[str | int, ...], message: str, *, warning: bool = False
    ) -> Problem:
        return self.source.problem(path, message, warning=warning)


def read_mod(
    folder: Folder, name: str, origin: Origin, aliases: Mapping[str, str] | None = None
) -> FoundMod:
    """Never raises for a broken mod: it comes back with its problems."""
    mod_id = id_from(name)
    mod = FoundMod(mod_id, folder, origin, Source((folder / MANIFEST).shown, "", mod_id, 1))
    mod.folder_name, mod.aliases = name, aliases or {}
    try:
        manifest = folder.need(MANIFEST)
        mod.plugin = folder.find("plugin.py")
        source, plain = read_toml(manifest.path, manifest.shown, mod_id, trusted=folder.trusted)
        declared = plain["mod"].get("id") if isinstance(plain.get("mod"), dict) else None
        mod.id = id_from(declared) if isinstance(declared, str) and declared else mod_id
        mod.id = mod.aliases.get(mod.id, mod.id)
        mod.source = Source(source.file, source.text, mod.id, 1)
        tagged = mod.source.tag(plain)
    except ValueError as error:
        mod.problems.append(mod.problem((), str(error)))
    except InputError as error:
        mod.problems += error.problems
    else:
        mod.readable = True
        mod.included = read_included(folder, tagged, mod.problems)
        _read_tables(mod, _with_ids(mod, tagged) if aliases else tagged)
        if not mod.shipped:
            _notice_unused_python(mod)
            _notice_unused_toml(mod)
    return mod


def _with_ids(mod: FoundMod, value: Any) -> Any:
    if isinstance(value, dict):
        return {_with_ids(mod, key): _with_ids(mod, part) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_ids(mod, part) for part in value]
    if not isinstance(value, Text):
        return value
    names_a_mod = value.path[-2:] == ("mods", value)  # in a ruleset
    text = mod.aliases.get(value, value) if names_a_mod else mod.with_ids(value)
    return Text(text, value.source, value.path)


def _read_tables(mod: FoundMod, tagged: Raw) -> None:
    problems = mod.problems
    for key, table in tagged.items():
        assert isinstance(key, Text)
        if key == "mod":
            mod.header = checked(Header, table, key, problems) or _valid_part(table, key)
        elif key == "settings" and isinstance(table, dict):
            settings = {str(name): checked(Setting, table[name], name, problems) for name in table}
            mod.settings = {name: setting for name, setting in settings.items() if setting}
        elif key in ("patch", "append"):
            mod.tables[key] = patch_tables(table, key, problems)
        elif key in TOML_KINDS:
            mod.tables[key] = entry_tables(table, key, problems)
        elif isinstance(table, dict | list):
            mod.tables[key] = table  # a mod's own kind, perhaps. Those are known once code has run.
        else:
            in_header = key in Header.model_fields and key != "icon"
            heading = "[mod]" if in_header else "a heading such as [food.my_food]"
            problems.append(key.problem(f"{quoted(key)} must be under {heading}."))


def _valid_part(table: Any, key: Text) -> Header:
    """A `[mod]` table without its bad keys, so that one typo does not hide the other mistakes."""
    items = table.items() if isinstance(table, dict) else ()
    return Header.model_validate(
        {
            name: value
            for name, value in items
            if name in Header.model_fields and checked(Header, {name: value}, key, [])
        }
    )


def _notice_unused_toml(mod: FoundMod) -> None:
    if any(not problem.warning for problem in mod.problems):
        return
    read = {source.file for source in (mod.source, *mod.included)}
    for name, file in unread(mod.folder, read):
        if not any(b".toml" in code for code in mod.python):  # else it may read the file itself
            message = f"this file is never read. Add include = [{quoted(name)}] under [mod]."
            mod.problems.append(Problem(file.shown, 1, message, mod.id, True))


def _notice_unused_python(mod: FoundMod) -> None:
    for name in () if mod.plugin else mod.folder.names():
        if re.search(r"\.py(\.txt)?$", fold(name)) and not name.startswith(
            ("__", "test_", "conftest")
        ):
            message = 'this file never runs. A mod\'s Python starts in a file named "plugin.py".'
            mod.problems.append(Problem((mod.folder / name).shown, 1, message, mod.id, True))
