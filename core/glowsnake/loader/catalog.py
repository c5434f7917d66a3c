"""A set of loaded mods, from which games are made."""

from __future__ import annotations

import json
import os
import secrets
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from glowsnake.content.names import SwitchedOffError, noun
from glowsnake.content.ruleset import HUMAN, Ruleset
from glowsnake.content.source import Raw, Source, Text, untag
from glowsnake.content.table import locate, mistakes_in
from glowsnake.engine import rounds, seating, step
from glowsnake.engine.game import Game
from glowsnake.engine.world import World
from glowsnake.loader import places
from glowsnake.loader.build import Build, with_mods
from glowsnake.loader.config import Config, Options, read_config
from glowsnake.loader.discovery import discover
from glowsnake.loader.manifest import PYTHON_KINDS, TOML_KINDS, Origin, Setting, id_from
from glowsnake.loader.merging import Entry, layered
from glowsnake.loader.selection import Choices, State
from glowsnake.loader.validation import read_entry
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted, suggest

if TYPE_CHECKING:
    from glowsnake.loader.replay import Replay

_MOST_VARIANTS = 16


@dataclass(frozen=True)
class ModInfo:
    """An installed mod, in use or not."""

    id: str
    name: str
    description: str
    version: str
    origin: Origin
    folder: str
    has_code: bool
    """Python or a shader, which run with the player's rights."""
    state: State
    reason: str
    """The end of a sentence that begins with the mod's name; empty if there is nothing to say."""
    settings: Mapping[str, Setting]
    values: Mapping[str, Any]
    """Its settings' values."""


def load(
    mods: Iterable[str | os.PathLike[str]] = (),
    *,
    enable: Iterable[str] = (),
    disable: Iterable[str] = (),
    player: bool = False,
    safe: bool = False,
) -> Catalog:
    """The built-in plugins, and the mods at these paths: each a mod, a folder of mods or a zip.

    `enable` and `disable` switch mods by id. `player` also reads the player's config and mods, and
    those installed by pip. `safe` leaves out mods with code. A broken mod is left out too, and
    named in `Catalog.problems`.
    """
    paths = [Path(mods)] if isinstance(mods, str | os.PathLike) else [Path(mod) for mod in mods]
    enable, disable = list(enable), list(disable)
    installed, named = discover(paths, player=player)
    config = read_config(places.home()) if player else Config()
    switches, warnings = {}, list(config.warnings)
    for name, on in config.tables.get("mods", {}).items():
        switches[id_from(name)] = on
        if id_from(name) not in installed.mods:
            words = f"there is no mod {quoted(name)}.{suggest(name, installed.mods)}"
            warnings.append(name.problem(words, warning=True))
    for name in (*enable, *disable):
        if id_from(name) not in installed.mods:
            raise GlowsnakeError(f"there is no mod {quoted(name)}.{suggest(name, installed.mods)}")
        switches[id_from(name)] = name not in disable
    wanted = {
        mod.id
        for mod in installed.mods.values()
        if (mod.header.enabled and (player or mod.given or mod.origin != "bundled"))
        or (mod in named and not player)
    }
    # A mode or a look that is switched on for this run beats the one in the config.
    brought = {
        kind
        for name in enable
        for kind in ("ruleset", "theme")
        if any(
            t.get("default") for t in installed.mods[id_from(name)].tables.get(kind, {}).values()
        )
    }
    config = replace(config, tables={k: v for k, v in config.tables.items() if k not in brought})
    choices = Choices(
        replace(config, warnings=tuple(warnings)), switches, frozenset(wanted), safe=safe
    )
    catalog = Catalog(Build(installed, choices))
    catalog._load = partial(load, paths, enable=enable, disable=disable, player=player, safe=safe)
    return catalog


class Catalog:
    """Made by `load`. It never changes, and shares nothing with other catalogs."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._contents = build.contents
        self._hooks = build.hooks
        self._variants: dict[str, Catalog] = {}
        self._load: Callable[[], Catalog] = load
        self._notes: list[Problem] = []
        for kind in ("ruleset", "theme"):
            self._choose_default(kind)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Errors, each of which has left its mod out, and warnings."""
        return (*self._build.problems, *self._notes)

    @property
    def places(self) -> tuple[Path, ...]:
        """Where it has looked for mods, and `reload` will look again. Some may not exist."""
        return tuple(self._build.installed.places)

    @property
    def options(self) -> Options:
        """The `[options]` of the player's config."""
        return self._build.choices.config.options

    @cached_property
    def mods(self) -> Mapping[str, ModInfo]:
        """Every installed mod by id: those in use in load order, then the rest."""
        found, states = self._build.installed.mods, self._build.selection.states
        infos = {}
        for mod in (
            found[each] for each in dict.fromkeys([*self._contents.settings, *sorted(found)])
        ):
            defaults = {name: each.check(each.default) for name, each in mod.settings.items()}
            infos[mod.id] = ModInfo(
                id=mod.id,
                name=mod.header.name or mod.id,
                description=mod.header.description,
                version=mod.header.version,
                origin=mod.origin,
                folder=mod.folder.shown,
                has_code=mod.has_code,
                state=states[mod.id][0],
                reason=states[mod.id][1],
                settings=MappingProxyType(mod.settings),
                values=MappingProxyType(self._contents.settings.get(mod.id, defaults)),
            )
        return MappingProxyType(infos)

    def content(self, kind: str) -> Mapping[str, Any]:
        """The entries of one kind that are in play, by id."""
        return MappingProxyType(self._contents.entries[self._kind(kind)])

    def left_out(self, kind: str) -> dict[str, str]:
        """The entries of one kind, of the mods in use, that are not in play, and why not."""
        kind, build = self._kind(kind), self._build
        reasons = self._contents.names.off | {
            k: f"is left out: {why}" for k, why in build.validation.left_out.items()
        }
        return {key[1]: reasons[key] for key in build.entries if key[0] == kind and key in reasons}

    def get(self, kind: str, name: str | None = None) -> Any:
        """One entry by its name or id. With no name, the kind's default, or None."""
        if name is None:
            return self.content(kind).get(self._contents.defaults.get(kind, ""))
        try:
            return self._contents.get(self._kind(kind), name)
        except GlowsnakeError as error:
            if isinstance(error.__cause__, SwitchedOffError):
                full_id = next(
                    (i for i in self.left_out(kind) if name in (i, i.partition(":")[2])), None
                )
                if full_id:
                    raise GlowsnakeError(
                        f"the {noun(kind)} {quoted(full_id)} {self.left_out(kind)[full_id]}."
                    ) from None
            raise

    def asset(self, key: str) -> bytes:
        """The file behind an icon, a sound or a shader."""
        return self._build.installed.assets.read(key)

    def new_game(
        self,
        ruleset: str | None = None,
        *,
        seed: int | None = None,
        seats: Sequence[str] | None = None,
        rules: Mapping[str, Any] | None = None,
        names: Sequence[str] = (),
        strict: bool = False,
    ) -> Game:
        """Start a game. `ruleset=""` gives the bare rules, and None the default ones.

        A seat is `human` or an AI's name. `rules` overrides keys of the ruleset. With `strict`, a
        mod's fault raises instead of silencing the mod.
        """
        overrides = Source("rules").tag(dict(rules or {}))
        lineup = {} if seats is None else Source("seats").tag({"seats": list(seats)})
        world = self._new_world(ruleset, layered("ruleset", overrides, lineup), seed, strict=strict)
        world.overrides = untag(overrides)
        humans = world.rules.seats.count(HUMAN)
        for index, seat in enumerate(world.rules.seats):
            name = names[index] if index < len(names) else ""
            seating.new_snake(world, seat, name or ("You" if seat == HUMAN and humans == 1 else ""))
        lay_out(world)
        return begin(world)

    def restore(self, snapshot: Mapping[str, Any], *, strict: bool = False) -> Game:
        """The game of a snapshot, with the mods and settings that it had.

        If one of those mods has changed or is missing, `Game.problems` says so, and the game goes
        on without what is gone.
        """
        from glowsnake.loader.resuming import restore

        return restore(self, snapshot, strict=strict)

    def save(self, what: Game | Mapping[str, Any], path: str | os.PathLike[str]) -> None:
        """Write a game, or the data of a snapshot or a replay. The suffix chooses the format."""
        from glowsnake.loader import saves

        saves.write(self, what.snapshot() if isinstance(what, Game) else what, path)

    def open(self, path: str | os.PathLike[str]) -> Game | Replay:
        """Read a save or a replay. The file is never changed."""
        from glowsnake.loader import saves
        from glowsnake.loader.replay import Replay

        data = saves.read(self, path)
        try:
            is_replay = isinstance(data, dict) and data.get("glowsnake") == "replay"
            return Replay(self, data) if is_replay else self.restore(data)
        except GlowsnakeError as error:
            raise GlowsnakeError(f"{path}: {error}") from None

    def reload(self) -> Catalog:
        """A new catalog from the same places, as they are now.

        If an edit has broken the config or a mod that is in use, this raises with the errors, and
        the caller keeps the last good version.
        """
        # `typing` caches the annotations in mods' code, and would keep old versions of it alive.
        for clear in getattr(typing, "_cleanups", ()):
            clear()
        fresh = self._load()
        folders = {mod.folder for mod in self.mods.values() if mod.state == "on"}
        broken = {m.id for m in fresh.mods.values() if m.state == "broken" and m.folder in folders}
        if broken:
            raise InputError(*(problem for problem in fresh.problems if problem.mod in broken))
        return fresh

    def carry_over(self, game: Game) -> Game:
        """A running game as it stands, but with this catalog's mods. It is marked as reloaded."""
        from glowsnake.loader.reloading import carry_over

        return carry_over(self, game)

    def _kind(self, kind: str) -> str:
        kinds = (*TOML_KINDS, *PYTHON_KINDS)
        if kind not in kinds:
            raise GlowsnakeError(
                f"there is no kind {quoted(kind)}.{suggest(kind, kinds, or_list=True)}"
            )
        return kind

    def _choose_default(self, kind: str) -> None:
        """The player's choice, else the plugins', else any. Says so when one cannot be had."""
        defaults, entries = self._contents.defaults, self._build.entries
        usual = [e for e in entries.values() if e.kind == kind and e.table.get("default") is True]
        chosen = self._build.choices.config.tables.get(kind)
        if kind == "ruleset" and kind not in defaults and self.content(kind):
            defaults[kind] = next(iter(self.content(kind)))
        if chosen or (usual and (kind, usual[-1].id) in self._build.validation.left_out):
            try:
                defaults[kind] = self.get(kind, chosen or usual[-1].id).id
            except GlowsnakeError as error:
                instead = quoted(defaults[kind]) if kind in defaults else "the bare one"
                place = chosen or usual[-1].key
                self._notes.append(place.problem(f"{error} Using {instead} instead.", warning=True))

    def _new_world(
        self, ruleset: str | None, overrides: Raw, seed: int | None, *, strict: bool
    ) -> World:
        """A world with its rules and mods, and nothing on the board."""
        if seed is None:
            seed = secrets.randbelow(2**31)
        if type(seed) is not int or not -(2**63) <= seed < 2**63:
            raise GlowsnakeError("a seed must be a whole number of at most 18 digits.")
        chosen = ruleset != "" and self.get("ruleset", ruleset)
        catalog, rules = self._rules(chosen.id if chosen else "", overrides)
        world = World(catalog, rules, seed, strict=strict)
        Game(world)
        for problem in catalog.problems if catalog is not self else ():
            if problem not in self.problems:
                world.guard.report(
                    problem, GlowsnakeError(str(problem)) if not problem.warning else None
                )
        return world

    def _rules(self, full_id: str, overrides: Raw) -> tuple[Catalog, Ruleset]:
        """A ruleset with overrides, and the catalog that has the mods which it switches on."""
        mods = layered("ruleset", self._ruleset_entry(full_id).table, overrides).get("mods")
        catalog = self
        if isinstance(mods, dict) and mods:
            catalog = self._variant(with_mods(self._build.choices, mods), ["mods", untag(mods)])
        entry = catalog._ruleset_entry(full_id)
        table = layered("ruleset", entry.table, overrides)
        try:
            rules = read_entry(entry, table, catalog._build.models, catalog._contents.scope())
        except ValidationError as error:
            problems = [locate(mistake, table, entry.key)[1] for mistake in mistakes_in(error)]
            if any(problem.line for problem in problems):
                raise InputError(*problems) from None
            raise GlowsnakeError(
                "\n".join(p.message.replace("the top level", "a ruleset") for p in problems)
            ) from None
        except SwitchedOffError as error:
            raise GlowsnakeError(f"these rules cannot be played: {error}.") from None
        assert isinstance(rules, Ruleset)
        return catalog, rules

    def _ruleset_entry(self, full_id: str) -> Entry:
        if not full_id:
            return Entry("ruleset", "", Text("snake", Source("rules"), ()), [])
        if ("ruleset", full_id) not in self._build.entries:
            raise GlowsnakeError(
                f"the ruleset {quoted(full_id)} is left out with the mods that it switches on."
            )
        return self._build.entries["ruleset", full_id]

    def _variant(self, choices: Choices, name: object) -> Catalog:
        """A catalog of the same installed mods with other choices, which `name` tells apart."""
        key = json.dumps(name, default=str)
        if key not in self._variants:
            if len(self._variants) == _MOST_VARIANTS:
                del self._variants[next(iter(self._variants))]
            self._variants[key] = Catalog(Build(self._build.installed, choices, nested=True))
            self._variants[key]._load = self._load
        return self._variants[key]

    def _setup(self) -> dict[str, Any]:
        """What a snapshot records of this catalog."""
        found = self._build.installed.mods
        return {
            "mods": [
                {
                    "id": id_,
                    "version": found[id_].header.version,
                    "fingerprint": found[id_].fingerprint,
                    "settings": dict(values),
                }
                for id_, values in self._contents.settings.items()
            ],
            "patches": json.dumps(untag(self._build.patches), default=str),
        }

    def _package(self, mod_id: str) -> str:
        return self._build.importer.package(mod_id)

    def _code_file(self, mod_id: str) -> str:
        mod = self._build.installed.mods[mod_id]
        return (mod.plugin or mod.folder).shown


def lay_out(world: World) -> None:
    """Build the first board of a world whose seats exist."""
    world.busy = True
    rounds.lay_out(world, world.contents.entries["level"].get(world.rules.level or ""))


def begin(world: World) -> Game:
    """Start the first round of a world whose board is laid out."""
    world.busy = True
    try:
        rounds.begin(world)
        step.settle(world)
    finally:
        world.busy = False
    world.origin = world.game.snapshot()
    return world.game
