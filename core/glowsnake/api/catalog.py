"""`Catalog`: the mods and the content that are loaded, from which games are made."""

from __future__ import annotations

import json
import os
import pickle
import typing
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import Any
from weakref import WeakValueDictionary

from glowsnake.api import checked, game_options
from glowsnake.api.game import Game
from glowsnake.api.replay import Replay
from glowsnake.api.starter import Starter
from glowsnake.config.options import Options
from glowsnake.content.name_rule import calling_mod
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw
from glowsnake.engine.rules.game.profiles import under_todays_ids
from glowsnake.engine.world import World
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.keyed_call import KeyedCall
from glowsnake.loader.build.mod_info import ModInfo
from glowsnake.loader.build.recorded_entries import Recorded
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.queries import locales
from glowsnake.loader.queries.changes import Change, changes_to
from glowsnake.loader.queries.former_ids import FormerIds, of_entries, of_mods
from glowsnake.loader.queries.legends import written_legend
from glowsnake.locales.translation import Translation
from glowsnake.problems import GlowsnakeError, InputError, Problem, unknown
from glowsnake.saves import carry_over, files
from glowsnake.saves.resume import announce, build_with, resume
from glowsnake.saves.schema import StoredGame
from glowsnake.saves.snapshot import mods_in_use


class Catalog:
    """Made by `load`. It never changes, and shares nothing with other catalogs."""

    def __init__(self, build: Build, load: Callable[[], Catalog] | None = None) -> None:
        self._build, self._load = build, load
        self._variants = WeakValueDictionary[Build, "Catalog"]()
        self._with_mod = lru_cache(maxsize=4)(self._load_with_mod)  # each takes megabytes
        self._changes = lru_cache(maxsize=64)(KeyedCall.run)
        self._contents: dict[tuple[str, str | None], Mapping[str, Any]] = {}
        self._former_ids: dict[str, FormerIds] = {}
        self._options_for = game_options.cache_for(build)
        self._made_by: tuple[Any, ...] | None = None
        """For one that was derived from another catalog, the call that does so again."""

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Errors, each of which has left its mod out, and warnings."""
        return tuple(self._build.problems)

    @property
    def places(self) -> tuple[Path, ...]:
        """Where it has looked for mods, and `reload` will look again. Some may not exist."""
        return tuple(self._build.installed.places)

    @property
    def options(self) -> Options:
        """The `[options]` of the player's config."""
        return self._build.choices.config.options

    @property
    def safe(self) -> bool:
        """Whether it was loaded with `safe`, and so runs no code but the built-in plugins'."""
        return self._build.choices.safe

    @property
    def mods(self) -> Mapping[str, ModInfo]:
        """Every installed mod by id: those in use in load order, then the rest."""
        return MappingProxyType(self._build.mod_infos)

    def content(self, kind: str) -> Mapping[str, Any]:
        """The entries of one kind that are in play, by id."""
        asked = kind, calling_mod()
        if asked not in self._contents:  # plugins ask several times in a step
            self._contents[asked] = MappingProxyType(
                self._build.contents.entries[self._kind(*asked)]
            )
        return self._contents[asked]

    def left_out(self, kind: str) -> dict[str, str]:
        """The entries of one kind, of the mods in use, that are not in play, and why not."""
        return dict(self._build.contents.left_out.get(self._kind(kind, calling_mod()), {}))

    def get(self, kind: str, name: str | None = None) -> Any:
        """One entry by its name or id. With no name, the kind's default, or None."""
        writer = calling_mod()
        return self._build.contents.chosen(self._kind(kind, writer), name, writer)

    def former_ids(self, kind: str) -> Mapping[str, tuple[str, ...]]:
        """The old ids of a kind's renamed entries, by today's id, whether their mods are on or off.

        The kind `mod` gives those of mods. An entry of a renamed mod counts as renamed.
        """
        kind = kind if kind == "mod" else self._kind(kind, calling_mod())
        if kind not in self._former_ids:
            build = self._build
            found = of_mods(build) if kind == "mod" else of_entries(build, kind)
            self._former_ids[kind] = found
        return MappingProxyType(self._former_ids[kind])

    def legend(self, level: str) -> dict[str, str]:
        """The food or tile that each glyph means in a level, even one that is switched off."""
        return written_legend(self._build, self.get("level", level).id)

    def asset(self, key: str) -> bytes:
        """An icon as SVG or PNG, a sound as WAV, or a shader, whatever format its file has."""
        return self._build.installed.assets.read(key)

    def languages(self) -> list[str]:
        """The codes of those that some mod has a `locale/LANG.po` for."""
        mods = locales.translating_mods(self._build.installed.mods, self.mods)
        return sorted({code for mod in mods for code, _ in locales.files_of(mod, [])})

    def translation(self, *languages: str, borrowed: Sequence[bytes] = ()) -> Translation | None:
        """The mods' texts in the first of these languages that any has; None for plain English.

        The later languages fill its gaps, and English ends the list. The files are read anew at
        each call. Of two mods with the same text, the later one wins.
        `borrowed` are another machine's `translation_files`, which translate content only.
        """
        return locales.translation(self._build.installed.mods, self.mods, languages, borrowed)

    def translation_files(self, language: str) -> list[bytes]:
        """Added mods' `.po` files for a language, to send to a guest who lacks those mods.

        Several languages are written as in `ca:es`.
        """
        return locales.files_for_guest(self._build.installed.mods, self.mods, language)

    def new_game(
        self,
        ruleset: str | None = None,
        *,
        seed: int | None = None,
        seats: Sequence[str] | None = None,
        rules: Mapping[str, Any] | None = None,
        names: Sequence[str] = (),
        strict: bool = False,
        profiles: Mapping[str, Mapping[Any, Any]] | None = None,
    ) -> Game:
        """Start a game. `ruleset=""` gives the bare rules, and None the default ones.

        A seat is `human` or an AI's name. `rules` overrides keys of the ruleset. With `strict`, a
        mod's fault raises instead of silencing the mod. `profiles` is as in `Game.profiles`.
        """
        options = self._options_for(ruleset, rules or {}, seats)
        make_game = self._variant(options.build)._make_game
        if profiles:
            profiles = under_todays_ids(profiles, self.former_ids("mod"))
        starter = Starter(options, tuple(names), strict, profiles, make_game)
        game: Game = starter.start(seed).game
        game._starter = starter
        return game

    def restore(self, snapshot: Mapping[str, Any], *, strict: bool = False) -> Game:
        """The game of a snapshot, with the mods and settings that it had.

        If one of those mods has changed or is missing, `Game.problems` says so, and the game goes
        on without what is gone.
        """
        game = self._game(*resume(self._build, snapshot, None, strict=strict))
        announce(game._world, snapshot, changed_only=False)
        return game

    def save(self, what: Game | Mapping[str, Any], path: str | os.PathLike[str]) -> None:
        """Write a game, or the data of a snapshot or a replay. The suffix chooses the format."""
        files.write(self._build.contents, what.snapshot() if isinstance(what, Game) else what, path)

    def open(self, path: str | os.PathLike[str], *, prepare: bool = True) -> Game | Replay:
        """Read a save or a replay. The file is never changed. `prepare` is as in `Replay`."""
        data = files.read(self._build.contents, path)
        try:
            is_replay = isinstance(data, dict) and data.get("glowsnake") == "replay"
            return Replay(self, data, prepare=prepare) if is_replay else self.restore(data)
        except GlowsnakeError as error:
            raise GlowsnakeError(f"{path}: {error}") from None

    def with_mod(self, mod_id: str) -> Catalog:
        """A catalog like this one, with a mod and those that it requires switched on.

        That runs their code, if it is trusted. The player's config is not changed, and added code
        that they have switched off stays off if it is only required.
        """
        if mod_id not in self.mods:
            raise GlowsnakeError(unknown("mod", mod_id, self.mods))
        return self._with_mod(mod_id)

    def with_folder(self, path: str | os.PathLike[str]) -> Catalog:
        """A catalog like this one, with the mods in a folder on, in place of any with their ids.

        Nothing is installed, and their code is never run. Their mistakes are in `problems`.
        """
        found = Installed()
        for mod in found.add(Path(path), "path"):
            mod.withheld = "has code, which is not run before it is installed"
        installed = self._build.installed.with_mods(found.mods.values())
        installed.problems += found.problems
        made = self._switched_on(installed, found.mods)
        made._made_by = (Catalog.with_folder, (self, path))
        return made

    def _load_with_mod(self, mod_id: str) -> Catalog:
        made = self._switched_on(self._build.installed, [mod_id])
        made._made_by = (Catalog.with_mod, (self, mod_id))
        return made

    def _switched_on(self, installed: Installed, ids: Collection[str]) -> Catalog:
        choices = self._build.choices
        switches = dict(choices.switches)
        for mod in (each for mod_id in ids for each in installed.required_by(mod_id)):
            switched_off = choices.switches.get(mod.id) is False
            switches[mod.id] = not (switched_off and mod.has_code and not mod.shipped)
        switches |= dict.fromkeys(ids, True)
        return Catalog(Build(installed, replace(choices, switches=switches)), self._load)

    def reload(self, *, even_if_broken: bool = False) -> Catalog:
        """A new catalog from the same places, as they are now.

        If an edit has broken the config or a mod that is in use, this raises with the errors, and
        the caller keeps the last good version. With `even_if_broken`, such a mod is left out.
        """
        # `typing` caches the annotations in mods' code, and would keep old versions of it alive.
        for clear in getattr(typing, "_cleanups", ()):
            clear()
        fresh = self._load() if self._load else self
        folders = {mod.folder for mod in self.mods.values() if mod.state == "on"}
        broken = {m.id for m in fresh.mods.values() if m.state == "broken" and m.folder in folders}
        if broken and not even_if_broken:
            raise InputError(*(problem for problem in fresh.problems if problem.mod in broken))
        return fresh

    def carry_over(self, game: Game) -> Game:
        """A running game as it stands, but with this catalog's mods. It is marked as reloaded."""
        stored = StoredGame.model_validate(snapshot := game.snapshot())
        carried = self._game(*carry_over.copy_world(self._build, game._world, stored))
        announce(carried._world, snapshot, changed_only=False)
        carry_over.catch_up(carried._world, game._world)
        return carried

    def __reduce__(self) -> tuple[Any, ...]:
        """Mods' code cannot be pickled, so the other process loads it from the same places."""
        if self._made_by:
            return self._made_by
        if self._load is None:
            raise TypeError("only a catalog from glowsnake.load can be pickled.")
        return _unpickled_catalog, (pickle.dumps(self._load), json.dumps(self._used()))

    def __deepcopy__(self, memo: object) -> Catalog:
        return self

    def _changes_to(self, rules: Ruleset, overrides: Raw) -> tuple[Change, ...]:
        """Cached, since a mod may ask at every step."""
        key = json.dumps([rules.id, overrides], default=str)
        call = KeyedCall(key, lambda: changes_to(self._build, rules, overrides))
        changes: tuple[Change, ...] = self._changes(call)
        return changes

    def _used(self) -> dict[str, Any]:
        return mods_in_use(self._build.contents)

    def _with_used(self, used: dict[str, Any]) -> Catalog:
        return self._variant(build_with(self._build, used))

    def _restore_for_replay(self, snapshot: Mapping[str, Any], entries: Recorded | None) -> Game:
        game = self._game(*resume(self._build, snapshot, entries, strict=False, replaying=True))
        announce(game._world, snapshot, changed_only=True)
        return game

    def _blank_game(
        self, ruleset: str | None, overrides: Raw, seed: int | None, *, strict: bool
    ) -> Game:
        """A game with its rules and mods, and nothing on the board yet."""
        options = game_options.resolve(self._build, ruleset, overrides)
        return self._game(options.blank_world(checked.seed(seed), strict=strict), options.build)

    def _game(self, world: World, build: Build) -> Game:
        """A ruleset or a save may have needed other mods, and so another build than this one."""
        return Game(world, self._variant(build))

    def _variant(self, build: Build) -> Catalog:
        if build is self._build:
            return self
        if (variant := self._variants.get(build)) is None:
            variant = self._variants[build] = Catalog(build, self._load)
            variant._made_by = (Catalog._with_used, (self, variant._used()))
        return variant

    def _kind(self, name: str, writer: str | None) -> str:
        kind = self._build.contents.names.kinds.find(name, writer)
        if kind not in (kinds := self._build.contents.kinds):
            raise GlowsnakeError(unknown("kind", kind, kinds, or_list=True))
        return kind

    def _make_game(self, world: World) -> Game:
        return Game(world, self)


@lru_cache(maxsize=8)
def _unpickled_catalog(load: bytes, used: str) -> Catalog:
    """Cached, since loading takes far longer than restoring a game. `used` has the fingerprints."""
    catalog: Catalog = pickle.loads(load)()
    return catalog._with_used(json.loads(used))


def load_asset(catalog: Catalog, key: str) -> bytes:
    """`Catalog.asset` for a scene that another process made.

    An icon that only Python names is loaded as the mod draws it, which has not happened here.
    """
    owner, colon, _ = key.partition(":")
    if colon:
        with suppress(ValueError):  # it is no icon, or `asset` will say that it is missing
            catalog._build.contents.asset(key, owner, "icon")
    return catalog.asset(key)
