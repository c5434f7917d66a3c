"""The installed mods: those that ship, those from pip, the player's, and those at given paths."""

import importlib.util
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

from glowsnake import limits
from glowsnake.assets.store import Assets
from glowsnake.content.versions import parse_version
from glowsnake.files import places
from glowsnake.files.folder import MANIFEST, Folder, fold
from glowsnake.loader import trust
from glowsnake.loader.consent import trust_store
from glowsnake.loader.find import folder_names, installing, same_ids, shipped
from glowsnake.loader.find.manifest import read_mod, read_shipped_mod
from glowsnake.loader.find.mod_folders import mod_folders
from glowsnake.loader.found_mod import FoundMod, Origin
from glowsnake.problems import GlowsnakeError, Problem, describe, quoted


@dataclass
class Installed:
    """Every mod that was found, switched on or not."""

    mods: dict[str, FoundMod] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    added_count: int = 0
    places: list[Path] = field(default_factory=list)
    notes_crashes: bool = False
    """As in `FoundMod`, for each mod that is added."""
    before_fallback: "Installed | None" = None
    """If shipped mods stand in for replacements that are not in use, the mods as found."""

    @cached_property
    def assets(self) -> Assets:
        mods = dict(self.mods)
        folders = {mod.id: mod.folder for mod in mods.values()}
        return Assets(folders, lambda mod_id, file, data: trust.admit(mods[mod_id], file, data))

    @property
    def aliases(self) -> dict[str, str]:
        """The mod in which a full name is looked for when its own mod does not have it."""
        beside = {mod.usual_id: mod.id for mod in self.mods.values() if mod.id != mod.usual_id}
        return folder_names.stand_ins(self.mods) | beside

    @property
    def deleted_plugins(self) -> set[str]:
        """The ids of the plugins that come with the game, and whose folders are gone."""
        listed = {name.rpartition("/")[2] for name in shipped.FOLDERS if _is_plugin(name)}
        return listed - {mod.usual_id for mod in self.mods.values()}

    def add_shipped(self) -> None:
        """The mods on the list of those that ship. Any other folder among them is the player's."""
        root = places.bundled()
        folders = {root / name: name for name in sorted(shipped.FOLDERS)}
        for path, name in folders.items():
            if (path / MANIFEST).is_file():
                origin: Origin = "built-in" if _is_plugin(name) else "bundled"
                mod = read_shipped_mod(path, origin)
                self.mods[mod.id] = mod
        tops = [root / "plugins", root / "mods"]
        self.places += tops
        groups = {path.parent for path in folders} - {*tops}
        for path in (*tops, *sorted(groups)):
            folder, problems = Folder(path, str(path)), self.problems
            if path in groups and (manifest := folder.find(MANIFEST)):
                words = (
                    f"the game keeps its own mods in {quoted(path.name)}, so this is not loaded."
                    f" Move its files to a folder with another name, and state its id under [mod]."
                )
                problems.append(Problem(manifest.shown, 1, words))
                problems = []  # its other files would each be reported too
            found = mod_folders(folder, problems, skip={*folders, *groups})
            self._add_all(found, "player", given=False)

    def add(
        self, path: Path, origin: Origin, *, given: bool = False, shown: str = ""
    ) -> list[FoundMod]:
        """Add one mod, or a folder or zip of mods. Messages call it `shown`, or by its path."""
        if path.is_file() and fold(path.name) in (MANIFEST, "plugin.py"):
            path = path.parent
        self.places.append(path)
        skip = set[Path]() if origin == "player" else None
        found = mod_folders(Folder(path, shown or str(path)), self.problems, skip=skip)
        return self._add_all(found, origin, given=given)

    def read(self, folder: Folder, name: str, origin: Origin) -> FoundMod:
        mod = read_mod(folder, name, origin)
        mod.notes_crashes = self.notes_crashes
        return mod

    def put(self, *mods: FoundMod) -> None:
        """Add mods that have been read, each in the place of any added mod with its id."""
        ours = same_ids.only_shipped(self.mods)
        for mod in mods:
            rival = ours.get(mod.id)
            if rival and (mod.header.replaces or rival.is_at(mod.folder)):
                mod.replaces = rival
        added = same_ids.only_added(self.mods) | {mod.id: mod for mod in mods}
        self.mods = same_ids.side_by_side(ours, added)
        stand_ins = folder_names.stand_ins(self.mods)  # so that `plum-main` counts as `plum`
        for mod in added.values():
            mod.aliases = stand_ins

    def required_by(self, mod_id: str) -> list[FoundMod]:
        """The other installed mods that a mod requires, directly or through another."""
        ids = [mod_id]
        for each in ids:
            ids += sorted((self.mods[each].requires.keys() & self.mods) - {*ids})
        return [self.mods[each] for each in ids[1:]]

    def with_mods(self, mods: Iterable[FoundMod]) -> "Installed":
        """A copy that has these mods too, and no problems yet."""
        installed = Installed(dict(self.mods), notes_crashes=self.notes_crashes)
        installed.put(*(mod for mod in mods if not mod.shipped))
        return installed

    def without(self, ids: Collection[str]) -> "Installed":
        """A copy that lacks these added mods, and has no problems yet."""
        staying = (mod for mod in same_ids.only_added(self.mods).values() if mod.id not in ids)
        shipped_only = same_ids.side_by_side(same_ids.only_shipped(self.mods), {})
        bare = Installed(shipped_only, notes_crashes=self.notes_crashes)
        return bare.with_mods(replace(mod) for mod in staying)

    def falling_back(self, unused: Collection[str]) -> "Installed":
        """A copy in which the shipped mods stand in for these replacements."""
        mods = same_ids.falling_back(self.mods, unused)
        return replace(self, mods=mods, before_fallback=self.before_fallback or self)

    def _add_all(
        self, folders: Iterable[tuple[Folder, str]], origin: Origin, *, given: bool
    ) -> list[FoundMod]:
        ours, added = same_ids.only_shipped(self.mods), same_ids.only_added(self.mods)
        found = []
        for folder, name in folders:
            mod = self.read(folder, name, origin)
            self.added_count += 1
            if self.added_count > limits.MODS:
                message = (
                    f"there are mods over the limit of {limits.MODS:,}. The rest are left out."
                )
                self.problems.append(Problem(folder.shown, 1, message))
                break
            if mod.id in ours and ours[mod.id].is_at(folder):
                kept = ours[mod.id]
            else:
                kept = added[mod.id] = self._better(mod, added.get(mod.id))
            kept.given |= given and kept.is_at(folder)  # not a rival that has won the id
            found.append(kept)
        if found:
            self.put(*added.values())
            self.problems += [p for p in folder_names.copies(self.mods) if p not in self.problems]
        return found

    def _better(self, mod: FoundMod, rival: FoundMod | None) -> FoundMod:
        """Of two added mods with one id, the higher version; else the one closer to the player."""
        if not rival or rival.is_at(mod.folder):
            return rival or mod
        loser, winner = sorted((mod, rival), key=_rank)
        used = f"Using {winner.folder.shown}, not {loser.folder.shown}."
        message = f"two mods have the id {quoted(mod.id)}. {used}"
        self.problems.append(winner.problem(("mod", "id"), message, warning=True))
        return winner


def _is_plugin(shipped_folder: str) -> bool:
    return shipped_folder.startswith("plugins/")


def _rank(mod: FoundMod) -> tuple[Any, int]:
    return parse_version(mod.header.version), get_args(Origin).index(mod.origin)


def discover(paths: Iterable[Path], *, player: bool) -> tuple[Installed, list[FoundMod]]:
    """All installed mods, and those that a path points at directly."""
    installed = Installed(notes_crashes=player)
    installed.add_shipped()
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
    by_folder = {mod.folder: mod for mod in installed.mods.values()}  # an id may have changed
    return installed, [by_folder.get(mod.folder, mod) for mod in named]


def add_neighbours(installed: Installed, folder: Path, asked: list[str]) -> None:
    """A mod that is needed, and that nobody has added, is looked for beside the one in the folder.

    It was not given, so its code runs only if it is trusted.
    """
    neighbours: dict[str, FoundMod] | None = None
    needed, parent = list(asked), folder.resolve().parent
    for mod_id in needed:
        if mod_id not in installed.mods or installed.mods[mod_id].shipped:
            if neighbours is None:
                near = mod_folders(Folder(parent, str(parent)), [], depth=2)
                neighbours = {mod.id: mod for mod in (installed.read(*n, "path") for n in near)}
            mod_id = folder_names.stand_ins(neighbours).get(mod_id, mod_id)
            known, found = installed.mods.get(mod_id), neighbours.get(mod_id)
            if found and (not known or (known.shipped and not known.is_at(found.folder))):
                installed.put(found)
        if mod_id in installed.mods and not installed.mods[mod_id].shipped:
            needed += [each for each in installed.mods[mod_id].requires if each not in needed]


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
