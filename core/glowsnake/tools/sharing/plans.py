"""A change to the player's mods is first a plan, which can be shown, and is then carried out."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from glowsnake.api.catalog import Catalog
from glowsnake.api.load import watch_given_mods
from glowsnake.content.versions import parse_version
from glowsnake.files import places
from glowsnake.loader.consent import trust_store
from glowsnake.loader.find.discovery import Installed, discover
from glowsnake.loader.find.installing import NothingInstalledError, free_name, put_in_place
from glowsnake.loader.find.same_ids import only_added, only_shipped
from glowsnake.loader.find.switched_off import withhold_switched_off
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import GlowsnakeError, InputError, quoted
from glowsnake.tools.checking import catalog_with, check_found
from glowsnake.tools.sharing.breakage import Breakage, breakages
from glowsnake.tools.sharing.mod_files import (
    BY_HAND,
    RECEIPT,
    SOURCE,
    are_alike,
    digest_of,
    files_in,
    has_digest,
    note_in,
)
from glowsnake.tools.sharing.needs import needs_of, refusal
from glowsnake.tools.sharing.progress import Progress
from glowsnake.tools.sharing.pruning import prune


@dataclass(frozen=True)
class Arrival:
    """A mod that is about to be installed."""

    id: str
    version: str
    has_code: bool
    replaces_bundled: bool
    """It takes the place of a mod that comes with the game."""
    target: Path
    edited: bool
    """The target folder was edited after it was installed, or was made by hand."""
    _mod: FoundMod
    name: str = ""
    description: str = ""
    old_version: str | None = None
    """Of the copy that it replaces."""
    needs_trust: bool = False
    """It has code that the player has not agreed to yet."""
    source: str = ""
    """The source that it is tied to, if any."""
    changes_origin: bool = False
    """It comes from a source, and the copy that it replaces did not. They may be unrelated."""
    is_unchanged: bool = False
    """The player has these very files already, so none are written."""
    _old_zip: Path | None = None
    """The zip in the player's folder that it replaces."""
    _kept: Path | None = None
    """Where it lies in `replaced`, if it is being put back."""
    _displaces: bool = False
    """A copy in the player's folder goes to `replaced` for it."""
    _by_hand: bool = False
    """It takes over the tie to `source`, but did not come from there."""

    @property
    def has_only_shaders(self) -> bool:
        """Its code is all shaders, which cannot reach the player's files."""
        return self._mod.has_only_shaders

    @property
    def is_downgrade(self) -> bool:
        old = self.old_version
        return old is not None and parse_version(self.version) < parse_version(old)

    @property
    def contents(self) -> tuple[tuple[str, str], ...]:
        """The kind and the full id of each entry in its TOML."""
        return tuple(
            (str(kind), f"{self.id}:{name}")
            for kind, entries in self._mod.tables.items()
            if kind not in ("patch", "append") and isinstance(entries, dict)
            for name in entries
        )


@dataclass(frozen=True)
class Departure:
    """A mod that is about to be removed."""

    id: str
    name: str
    version: str
    path: Path
    """Its folder or zip."""


@dataclass(frozen=True)
class ModPlan:
    """What a change to the player's mods would do. Nothing has changed until `carry_out`."""

    arrivals: tuple[Arrival, ...] = ()
    departures: tuple[Departure, ...] = ()
    breaks: tuple[Breakage, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences that the player should read, such as why a mod is not updated."""
    set_name: str = ""
    """The set whose switches, settings and patches take the place of the player's."""
    switched_on: tuple[str, ...] = ()
    switched_off: tuple[str, ...] = ()
    """The mods whose state that set changes."""
    kept_as: str = ""
    """The set that has the player's present choices afterwards, so that they can go back."""
    _finish: Callable[[], None] | None = field(default=None, repr=False)

    @property
    def is_empty(self) -> bool:
        return not (self.arrivals or self.departures or self.set_name)

    @property
    def changes_anything(self) -> bool:
        """False if the player has its mods and its set already."""
        is_new = any(not mod.is_unchanged for mod in self.arrivals)
        return is_new or bool(self.departures) or self.set_name != self.kept_as

    @property
    def needs_trust(self) -> bool:
        """Ask the player, and pass their yes to `carry_out`."""
        return any(mod.needs_trust for mod in self.arrivals)

    def preview(self) -> Catalog:
        """A catalog to show the arriving content from. Mods with code are left out of it."""
        mods = [arrival._mod for arrival in self.arrivals]
        after = players_mods().with_mods(mods)
        needed = {each for mod in mods for each in needs_of(mod, after.mods)} & after.mods.keys()
        return catalog_with(after, [*mods, *(after.mods[each] for each in needed)], safe=True)


def players_mods() -> Installed:
    return discover([], player=True)[0]


def plan_for(
    installed: Installed, mods: Sequence[FoundMod], sources: Mapping[str, str] | None = None
) -> ModPlan:
    """For mods whose data has no errors. `sources` has the source of each that is from one."""
    after = installed.with_mods(mods)
    if mods and (errors := check_found(after, mods, safe=True).errors):
        raise refusal(errors, mods, after.mods)
    arrivals = tuple(arrival(installed, mod, (sources or {}).get(mod.id, "")) for mod in mods)
    return ModPlan(arrivals, breaks=breakages(installed, mods, ()) if mods else ())


def arrival(installed: Installed, mod: FoundMod, source: str = "") -> Arrival:
    folder, old = places.player_mod_folders()[0], only_added(installed.mods).get(mod.id)
    is_ours = old is not None and Path(old.folder.shown).is_relative_to(folder)
    if old and (old.is_at(mod.folder) or not (is_ours or _outranks(mod, old))):
        raise GlowsnakeError(
            f"the mod {quoted(mod.id)} is already loaded from {old.folder.shown}."
            " Move that away first."
        )
    replaced = old if is_ours else None
    in_place = replaced if replaced and not replaced.folder.keeps else None
    tied_to = note_in(in_place.folder, SOURCE) if in_place else ""
    was_by_hand = in_place is not None and bool(note_in(in_place.folder, BY_HAND))
    is_same = in_place is not None and are_alike(in_place.folder, mod.folder)
    code = mod.code  # read now, so that a yes is to the code that the player was asked about
    return Arrival(
        id=mod.id,
        version=mod.header.version,
        has_code=mod.has_code,
        replaces_bundled=mod.id in only_shipped(installed.mods) and mod.header.replaces,
        target=in_place.folder.path if in_place else free_name(folder, mod.id),
        edited=bool(in_place and not is_same and _is_edited(in_place)),
        is_unchanged=is_same and source in ("", tied_to),
        _mod=mod,
        name=mod.header.name or mod.id,
        description=mod.header.description,
        old_version=old.header.version if old else None,
        needs_trust=mod.has_code and mod.trusted_digest != code.digest,
        source=source or tied_to,
        changes_origin=bool(source and old) and (was_by_hand or not tied_to),
        _old_zip=own_path(replaced, installed) if replaced and not in_place else None,
        _displaces=replaced is not None,
        _by_hand=bool(tied_to and not source),
    )


def own_path(mod: FoundMod, installed: Installed, going_too: Iterable[str] = ()) -> Path:
    """A mod's folder, or its zip if no mod that stays is in there too."""
    if not mod.folder.keeps:
        return mod.folder.path
    shown = Path(mod.folder.shown)
    archive = next(path for path in (shown, *shown.parents) if os.path.isfile(path))  # noqa: PTH113
    inside = {i for i, each in installed.mods.items() if each.folder.keeps is mod.folder.keeps}
    if staying := sorted(inside - {mod.id, *going_too}):
        raise GlowsnakeError(
            f"the mod {quoted(mod.id)} is in {archive}, with {', '.join(map(quoted, staying))}."
            " Unpack that zip, or move it away first."
        )
    return archive


def _outranks(mod: FoundMod, other: FoundMod) -> bool:
    """Whether it would be used, once in the player's folder, though the other stays elsewhere."""
    return parse_version(mod.header.version) >= parse_version(other.header.version)


def _is_edited(mod: FoundMod) -> bool:
    return not has_digest(mod.folder, note_in(mod.folder, RECEIPT))


def carry_out(
    plan: ModPlan, *, trust: bool = False, progress: Progress | None = None
) -> list[Path]:
    """Do all of a plan or none of it. Returns where the old copies were put.

    `trust` says that the player has agreed to the arriving code. It is then run to check it, and
    trusted. Code that they have not agreed to is installed, and left out of games.
    """
    progress = progress or Progress()
    progress._begin("checking")
    for each in plan.arrivals:
        agreed = each.has_code and (trust or not each.needs_trust)
        each._mod.agreed, each._mod.withheld = agreed, "" if agreed else "is not trusted"
    _check_with_code(plan)
    progress._begin("writing")
    coming = [each for each in plan.arrivals if not each.is_unchanged]
    targets = {each.id: each.target for each in coming}
    leaving = {each.id: each.path for each in plan.departures}
    leaving |= {each.id: each._old_zip for each in plan.arrivals if each._old_zip}
    old_copies = []
    with _editing_ended([*(each.target for each in plan.arrivals), *leaving.values()]):
        if targets or leaving:
            old_copies = put_in_place(targets, lambda new: _write(coming, new), leaving)
    if trusted := [each._mod for each in plan.arrivals if each._mod.agreed]:
        with trust_store.changing() as store:
            store.code |= {mod.id: mod.code.digest for mod in trusted}
    if plan._finish:
        plan._finish()
    for mod_id in {*targets, *leaving}:
        prune(mod_id)
    return old_copies


def _check_with_code(plan: ModPlan) -> None:
    """A copy that is put back is not checked: the player gets it as it was."""
    if not (mods := [each._mod for each in plan.arrivals if not each._kept]):
        return
    installed = players_mods().with_mods(mods)
    involved = (each for mod in mods for each in (mod, *installed.required_by(mod.id)))
    if not any(mod.has_code and mod.origin != "built-in" for mod in involved):
        return  # making the plan has checked all of it
    watch_given_mods()
    # A set must not run code that the player has switched off, even if it brings that mod.
    withhold_switched_off(installed, () if plan.set_name else [mod.id for mod in mods])
    if errors := check_found(installed, mods, safe=False).errors:
        raise InputError(*errors)


def _write(arrivals: Iterable[Arrival], new: Path) -> None:
    for each in arrivals:
        folder, target = each._mod.folder, new / each.id
        if each._kept and each._kept.is_symlink() and not folder.keeps:
            target.symlink_to(each._kept.readlink(), target_is_directory=True)
        elif each._kept and not folder.keeps:
            shutil.copytree(each._kept, target, symlinks=True)  # with its hidden files
        else:
            for name, data in files_in(folder):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                (target / name).write_bytes(data)
            (target / RECEIPT).write_text(digest_of(folder), "ascii")
            if each.source:
                (target / SOURCE).write_bytes(each.source.encode(errors="replace"))
            if each._by_hand:
                (target / BY_HAND).write_text("yes", "ascii")


@contextmanager
def _editing_ended(folders: Iterable[Path]) -> Iterator[None]:
    """Stop trusting edits in these folders first, so that a killed install trusts no new code."""
    ended = trust_store.read().editing & set(map(trust_store.folder_key, folders))
    if ended:
        with trust_store.changing() as store:
            store.editing -= ended
    try:
        yield
    except NothingInstalledError:
        if ended:
            with trust_store.changing() as store:
                store.editing |= ended
        raise
