"""Finding mods in folders, zips and installed packages."""

import importlib.util
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from glowsnake import limits
from glowsnake.content.versions import parse_version
from glowsnake.files import places
from glowsnake.files.folder import MANIFEST, Folder, fold
from glowsnake.loader.consent import trust_store
from glowsnake.loader.find import beside, folder_names, installing, shipped
from glowsnake.loader.find.archive import unpack
from glowsnake.loader.find.assets import Assets
from glowsnake.loader.find.manifest import FoundMod, Origin, read_mod
from glowsnake.problems import GlowsnakeError, InputError, Problem, describe, quoted

_DEEPEST = 4
"""Unzipping often puts a mod inside a folder or two of the same name."""
_MISNAMED = re.compile(
    r"mods?( ?\(\d+\)| copy)?(\.to?ml|\.tmol)*(\.(txt|rtf|docx?|ini|cfg))?|.*\.toml(\.txt)?"
)


class _Unpacked:
    """A temporary folder, deleted when this object is garbage collected."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="glowsnake-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


@dataclass
class Installed:
    """Every mod that was found, switched on or not."""

    mods: dict[str, FoundMod] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    added: int = 0
    places: list[Path] = field(default_factory=list)
    notes_crashes: bool = False
    """As in `FoundMod`, for each mod that is added."""

    @cached_property
    def assets(self) -> Assets:
        return Assets(dict(self.mods))

    @cached_property
    def _shipped_folders(self) -> frozenset[Path]:
        root = places.bundled()
        return frozenset(root / name for name in shipped.FOLDERS)

    @property
    def aliases(self) -> dict[str, str]:
        """The mod in which a full name is looked for when its own mod does not have it."""
        ours = (mod for mod in self.mods.values() if mod.shipped)
        aside = {mod.folder_name: mod.id for mod in ours if mod.id != mod.folder_name}
        return folder_names.stand_ins(self.mods) | aside

    def put(self, mod: FoundMod) -> None:
        """Add a mod, in the place of any with its id that does not step aside."""
        if rival := self.mods.get(mod.id):
            mod.replaces_built_in |= rival.built_in and not rival.newer
            if beside.steps_aside(rival, mod):
                self.mods = beside.with_room_for(self.mods, mod.id)
            elif rival.is_at(mod.folder):
                mod.replaces_built_in |= rival.built_in
        self.mods[mod.id] = mod

    def required_by(self, mod_id: str) -> list[FoundMod]:
        """The other installed mods that a mod requires, directly or through another."""
        ids = [mod_id]
        for each in ids:
            ids += sorted((self.mods[each].requires.keys() & self.mods) - {*ids})
        return [self.mods[each] for each in ids[1:]]

    def with_mods(self, mods: Iterable[FoundMod]) -> "Installed":
        """A copy that has these mods too, and no problems yet."""
        installed = Installed(dict(self.mods), notes_crashes=self.notes_crashes)
        for mod in mods:
            if mod not in self.mods.values():
                installed.put(mod)
        installed.link()
        return installed

    def link(self) -> None:
        """Let `plum-main` meet a requirement for `plum`."""
        stand_ins = folder_names.stand_ins(self.mods)
        for mod in self.mods.values():
            if not mod.shipped:
                mod.aliases = stand_ins

    def add(self, path: Path, origin: Origin, *, given: bool = False) -> list[FoundMod]:
        """Add one mod, or a folder or zip of mods."""
        if path.is_file() and fold(path.name) in (MANIFEST, "plugin.py"):
            path = path.parent
        found = []
        self.places.append(path)
        top = Folder(path, str(path))
        for folder, name in mod_folders(top, self.problems, shelf=origin == "player"):
            mod = self.read(folder, name, origin)
            self.added += not mod.shipped
            if self.added > limits.MODS:
                message = (
                    f"there are mods over the limit of {limits.MODS:,}. The rest are left out."
                )
                self.problems.append(Problem(folder.shown, 1, message))
                break
            kept = self._keep(mod)
            kept.given |= given and kept.is_at(folder)  # not a rival that has won the id
            found.append(kept)
        self.link()
        self.problems += [p for p in folder_names.copies(self.mods) if p not in self.problems]
        return found

    def read(self, folder: Folder, name: str, origin: Origin) -> FoundMod:
        """A folder that lies among the shipped mods is one of them only if it is on their list."""
        if origin not in ("built-in", "bundled"):
            mod = read_mod(folder, name, origin)
        elif folder.path in self._shipped_folders:
            mod = read_mod(replace(folder, trusted=True), name, origin)
        else:
            mod = read_mod(folder, name, "player")
            mod.added_among = origin
        mod.notes_crashes = self.notes_crashes
        return mod

    def _keep(self, mod: FoundMod) -> FoundMod:
        rival = self.mods.get(mod.id)
        if rival and rival.is_at(mod.folder):
            return rival
        if not rival or beside.steps_aside(rival, mod):
            self.put(mod)
            return mod
        loser, winner = sorted((mod, rival), key=_rank)
        self.mods[mod.id] = winner
        used = f"Using {winner.folder.shown}, not {loser.folder.shown}."
        message = f"two mods have the id {quoted(mod.id)}. {used}"
        self.problems.append(winner.problem(("mod", "id"), message, warning=True))
        winner.replaces_built_in = (
            "built-in" in (mod.origin, rival.origin) or rival.replaces_built_in
        )
        return winner


def _rank(mod: FoundMod) -> tuple[int, Any, int]:
    place = get_args(Origin).index(mod.origin)
    return min(place, 2), parse_version(mod.header.version), place


def discover(paths: Iterable[Path], *, player: bool) -> tuple[Installed, list[FoundMod]]:
    """All installed mods, and those that a path points at directly."""
    installed = Installed(notes_crashes=player)
    installed.add(places.bundled() / "plugins", "built-in")
    installed.add(places.bundled() / "mods", "bundled")
    if player:
        installed.problems += [*installing.finish_interrupted(), *trust_store.read().problems]
        for path in _entry_points(installed.problems):
            installed.add(path, "pip")
        for path in places.player_mod_folders():
            installed.add(path, "player")
    named = []
    for path in paths:
        if not path.exists():
            raise GlowsnakeError(f"there is no mod or folder of mods at {path}.")
        found = installed.add(path, "path", given=True)
        if len(found) == 1 and (path.is_file() or found[0].folder.path.resolve() == path.resolve()):
            named += found
    return installed, named


def add_neighbours(installed: Installed, folder: Path, asked: list[str]) -> None:
    """A mod that is needed, but is not bundled, is looked for beside the one in the folder.

    Nobody gave such a one, so its code runs only if it is trusted.
    """
    neighbours: dict[str, FoundMod] | None = None
    needed, parent = list(asked), folder.resolve().parent
    for mod_id in needed:
        if mod_id not in installed.mods or installed.mods[mod_id].newer:
            if neighbours is None:
                near = mod_folders(Folder(parent, str(parent)), [], depth=2)
                neighbours = {mod.id: mod for mod in (installed.read(*n, "path") for n in near)}
            mod_id = folder_names.stand_ins(neighbours).get(mod_id, mod_id)
            known, found = installed.mods.get(mod_id), neighbours.get(mod_id)
            if found and (not known or beside.steps_aside(known, found)):
                installed.put(found)
                installed.link()
        if mod_id in installed.mods:
            needed += [each for each in installed.mods[mod_id].requires if each not in needed]


def mod_folders(
    folder: Folder, problems: list[Problem], name: str = "", depth: int = 0, *, shelf: bool = False
) -> Iterator[tuple[Folder, str]]:
    """Each folder with a `mod.toml` at or under this one, with its name.

    A `shelf` is a folder of mods, and never a mod itself.
    """
    name = name or folder.path.resolve().name
    if fold(name).endswith(".zip") and folder.path.is_file():
        if folder.keeps is None:
            yield from _zipped(folder, problems, name[:-4])
        return
    names = folder.names()
    if not shelf and any(fold(each) == MANIFEST for each in names):
        yield folder, name
        return
    found = False
    inner = [each for each in names if each.lower().endswith(".zip") or _is_dir(folder / each)]
    for each in inner if depth < _DEEPEST else ():
        for mod in mod_folders(folder / each, problems, each, depth + 1):
            found = True
            yield mod
    if depth == _DEEPEST and (buried := _buried(folder)):
        words = "this mod is too deep in folders to be loaded. Move its folder up."
        problems.append(Problem(buried.shown, 1, words))
    if folder.path.is_file():
        problems.append(
            Problem(folder.shown, 1, "a mod is a folder or a .zip, not a file like this.")
        )
    elif not found or not depth:
        problems += _misnamed(folder, names, top=not depth)


def _is_dir(folder: Folder) -> bool:
    return os.path.isdir(folder.path)  # noqa: PTH112  # Path.is_dir raises where it may not look


def _buried(folder: Folder) -> Folder | None:
    """A `mod.toml` at the end of a chain of folders that hold nothing but each other."""
    for _ in range(limits.TOML_DEPTH):
        names = folder.names()
        if manifests := [name for name in names if fold(name) == MANIFEST]:
            return folder / manifests[0]
        if len(names) != 1:
            break
        folder /= names[0]
    return None


def _zipped(folder: Folder, problems: list[Problem], name: str) -> Iterator[tuple[Folder, str]]:
    unpacked = _Unpacked()
    try:
        unpack(folder.path, folder.shown, unpacked.path)
    except InputError as error:
        problems += error.problems
        return
    said = len(problems)
    found = list(mod_folders(Folder(unpacked.path, folder.shown, unpacked), problems, name, 1))
    if not found and len(problems) == said:
        problems.append(Problem(folder.shown, 1, f"this zip has no {MANIFEST} in it."))
    yield from found


def _misnamed(folder: Folder, names: list[str], *, top: bool) -> list[Problem]:
    if fold(folder.path.name) == "tests":
        return []
    for name in names:
        place = (folder / name).shown
        if _MISNAMED.fullmatch(fold(name)) and (folder / name).path.is_file():
            hidden = " Your file manager may hide the ending." if name.count(".") > 1 else ""
            where = ", in a folder of its own" if top else ""
            if fold(name) == MANIFEST:
                return [Problem(place, 1, "a mod needs a folder of its own. Move this into one.")]
            return [Problem(place, 1, f'a mod\'s file must be named "{MANIFEST}"{where}.{hidden}')]
        if fold(name).endswith((".rar", ".7z", ".tar.gz")):
            return [Problem(place, 1, "only a .zip can be read as it is. Unpack this one.")]
    python = [name for name in names if fold(name) == "plugin.py"]
    return [
        Problem((folder / name).shown, 1, f"a mod needs a {MANIFEST}, even an empty one.")
        for name in python
    ]


def _entry_points(problems: list[Problem]) -> Iterator[Path]:
    """The folders of packages that name themselves under the `glowsnake` entry point.

    Nothing is imported: such a package's code runs only if it is switched on, like any mod's.
    """
    from importlib.metadata import entry_points

    for point in sorted(entry_points(group="glowsnake"), key=lambda point: point.name):
        top, *rest = point.value.partition(":")[0].strip().split(".")
        try:
            spec = importlib.util.find_spec(top)
        except (ImportError, ValueError) as error:
            problems.append(Problem(point.value, 1, describe(error)))
            continue
        folders = [
            Path(each).joinpath(*rest) for each in (spec and spec.submodule_search_locations) or ()
        ]
        folders = [each if each.is_dir() else each.parent for each in folders]
        if not folders:
            message = (
                f"the entry point {quoted(point.name)} must name a package with a {MANIFEST} in it."
            )
            problems.append(Problem(point.value, 1, message))
        yield from folders
