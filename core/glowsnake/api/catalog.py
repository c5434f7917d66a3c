"""`Catalog`, `Game` and `Replay`. Each refers to another, so they are completed in one file.

Most of their methods are in the base classes beside this file.
"""

from __future__ import annotations

import copy
import json
import os
import pickle
import typing
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from glowsnake.api import game_start
from glowsnake.api.catalog_queries import CatalogQueries
from glowsnake.api.game_play import GamePlay
from glowsnake.api.replay import Playback
from glowsnake.api.starter import Starter
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw
from glowsnake.engine.ai import searching
from glowsnake.engine.rules.game.profiles import under_todays_ids
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Direction
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.recent import Recent
from glowsnake.loader.build.recorded_entries import Recorded
from glowsnake.loader.queries.changes import Change, changes_to
from glowsnake.problems import GlowsnakeError, InputError, unknown
from glowsnake.saves import carry_over, files
from glowsnake.saves.fork import fork
from glowsnake.saves.replay import origin_of
from glowsnake.saves.resume import announce, build_with, resume
from glowsnake.saves.schema import StoredGame
from glowsnake.saves.snapshot import mods_in_use

_HISTORY = ("rules_version", "commands", "ai_turns", "checks")
_MOST_CHANGES = 64


class Game(GamePlay):
    """Made by `Catalog.new_game` or `Catalog.restore`."""

    __slots__ = ("__weakref__", "_catalog", "_starter")

    def __init__(self, world: World, catalog: Catalog) -> None:
        self._world, self._catalog = world, catalog
        self._starter: Starter | None = None
        world.game, world.adjust = self, self.adjust

    @property
    def catalog(self) -> Catalog:
        """The mods of this game, with any that its ruleset switches on."""
        return self._catalog

    @property
    def changes(self) -> tuple[Change, ...]:
        """All that can affect this game besides its ruleset's own design.

        A mod or a patch that the game cannot meet, or that only changes looks, is no change. Nor
        are the `seats` given to `new_game`.
        """
        world = self._world
        marks = sorted(world.altered & {"edited", "reloaded"})
        known = self._catalog._changes_to(world.rules, world.overrides)
        return (*known, *(Change("altered", mark) for mark in marks))

    @property
    def as_designed(self) -> bool:
        """Whether it has no `changes`. Ask this before a result counts as a record."""
        return not self.changes

    def fork(self, seed: int = 0) -> Game:
        """A cheap copy to try moves in. No AI steers there, and `seed` decides its chance.

        It has its own snakes: `fork.snakes[snake.seat]`. Where speeds differ, `step` may move only
        a rival, so step until that snake's `moves` has grown.
        """
        if type(seed) is not int and hasattr(seed, "__index__"):
            seed = int(seed)
        return Game(fork(self._world, seed), self._catalog)

    def rematch(self, seed: int | None = None) -> Game:
        """What the `new_game` call that made this game gives for another seed, often sooner.

        Go on with the result only: this game and its snakes may be overwritten, to become the new
        ones. A fork, a restored game and an unpickled one have no rematch.
        """
        world, starter = self._world, self._starter
        if starter is None:
            raise GlowsnakeError("a copied or restored game has no rematch. Use new_game.")
        if world.busy or world.guard.stack:
            raise GlowsnakeError("a game cannot have a rematch in the middle of a step.")
        game: Game = starter.start(seed, world).game
        game._starter = starter
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        """A game is pickled as its snapshot, and what its replay holds so far."""
        world = self._world
        history = {name: getattr(world, name) for name in _HISTORY} | {"origin": origin_of(world)}
        return _unpickled_game, (self._catalog, self.snapshot(), world.strict, history)

    def ask_ai(self, snake: Snake, ai: str | None = None) -> Direction:
        """The way that an AI, or the default one, would send a snake now. It uses no action."""
        world, entry = (
            self._world,
            self._catalog.get("ai") if ai is None else self._content("ai", ai),
        )
        if entry is None or not self._own(snake).alive:
            return snake.heading
        if searching.may_think_in(world, snake, entry):
            return searching.move_of(world, snake, entry)
        forked = self.fork(world.seed ^ world.moves)._world
        try:
            return searching.move_of(forked, forked.snakes[snake.seat], entry)
        finally:
            for problem in forked.guard.problems:
                world.guard.report(problem)

    def position_hash(self) -> int:
        """A quick hash of the snakes, foods and tiles, for a search that meets a position twice.

        The clock, scores, queued turns, timers and mods' stores do not count. `digest` covers
        everything.
        """
        return searching.position_hash(self._world)


class Replay(Playback[Game]):
    """`Replay(catalog, data)` plays what `Game.replay` recorded. Times are from its start.

    A long one is played through once when it is made, so that seeks are quick. With
    `prepare=False` it opens at once, and `prepare` can do that work a little at a time.
    """

    def __init__(self, catalog: Catalog, data: Mapping[str, Any], *, prepare: bool = True) -> None:
        super().__init__(catalog._restore_for_replay, data, prepare)


class Catalog(CatalogQueries):
    """Made by `load`. It never changes, and shares nothing with other catalogs."""

    def __init__(self, build: Build, load: Callable[[], Catalog] | None = None) -> None:
        self._build, self._load = build, load
        self._variants = WeakValueDictionary[Build, "Catalog"]()
        self._with_mod = Recent["Catalog"]()
        self._changes: dict[str, tuple[Change, ...]] = {}
        self._made_by: tuple[Any, ...] | None = None
        """For one that was derived from another catalog, the call that does so again."""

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
        if (key := json.dumps([rules.id, overrides], default=str)) not in self._changes:
            if len(self._changes) >= _MOST_CHANGES:
                self._changes.clear()
            self._changes[key] = changes_to(self._build, rules, overrides)
        return self._changes[key]

    def _used(self) -> dict[str, Any]:
        return mods_in_use(self._build.contents)

    def _with_used(self, used: dict[str, Any]) -> Catalog:
        return self._variant(build_with(self._build, used))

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
        terms = game_start.known_terms(self._build, ruleset, rules or {}, seats)
        face = self._variant(terms.build)._face
        if profiles:
            profiles = under_todays_ids(profiles, self.former_ids("mod"))
        starter = Starter(terms, tuple(names), strict, profiles, face)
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

        def make() -> Catalog:
            installed, choices, wanted = self._build.installed, self._build.choices, [mod_id]
            for each in wanted:
                wanted += (installed.mods[each].requires.keys() & installed.mods) - {*wanted}
            stays_off = [
                mod.id
                for mod in map(installed.mods.__getitem__, wanted[1:])
                if mod.has_code and not mod.shipped and choices.switches.get(mod.id) is False
            ]
            switches = {**choices.switches, **{each: each not in stays_off for each in wanted}}
            build = Build(installed, replace(choices, switches=switches))
            made = Catalog(build, self._load)
            made._made_by = (Catalog.with_mod, (self, mod_id))
            return made

        return self._with_mod.get(mod_id, make)

    def reload(self) -> Catalog:
        """A new catalog from the same places, as they are now.

        If an edit has broken the config or a mod that is in use, this raises with the errors, and
        the caller keeps the last good version.
        """
        # `typing` caches the annotations in mods' code, and would keep old versions of it alive.
        for clear in getattr(typing, "_cleanups", ()):
            clear()
        fresh = self._load() if self._load else self
        folders = {mod.folder for mod in self.mods.values() if mod.state == "on"}
        broken = {m.id for m in fresh.mods.values() if m.state == "broken" and m.folder in folders}
        if broken:
            raise InputError(*(problem for problem in fresh.problems if problem.mod in broken))
        return fresh

    def carry_over(self, game: Game) -> Game:
        """A running game as it stands, but with this catalog's mods. It is marked as reloaded."""
        stored = StoredGame.model_validate(snapshot := game.snapshot())
        carried = self._game(*carry_over.copy_world(self._build, game._world, stored))
        announce(carried._world, snapshot, changed_only=False)
        carry_over.catch_up(carried._world, game._world)
        return carried

    def _restore_for_replay(self, snapshot: Mapping[str, Any], entries: Recorded | None) -> Game:
        game = self._game(*resume(self._build, snapshot, entries, strict=False, replaying=True))
        announce(game._world, snapshot, changed_only=True)
        return game

    def _blank_game(
        self, ruleset: str | None, overrides: Raw, seed: int | None, *, strict: bool
    ) -> Game:
        """A game with its rules and mods, and nothing on the board yet."""
        terms = game_start.terms_of(self._build, ruleset, overrides)
        return self._game(game_start.blank_world(terms, seed, strict=strict), terms.build)

    def _face(self, world: World) -> Game:
        return Game(world, self)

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


@lru_cache(maxsize=8)
def _unpickled_catalog(load: bytes, used: str) -> Catalog:
    """Cached, since loading takes far longer than restoring a game. `used` has the fingerprints."""
    catalog: Catalog = pickle.loads(load)()
    return catalog._with_used(json.loads(used))


def _unpickled_game(
    catalog: Catalog, snapshot: dict[str, Any], strict: bool, history: dict[str, Any]
) -> Game:
    game = catalog.restore(snapshot, strict=strict)
    for name, value in history.items():
        setattr(game._world, name, copy.copy(value))
    return game
