"""A set of loaded mods, from which games are made."""

from __future__ import annotations

import json
import os
import typing
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from glowsnake.content.names import SwitchedOffError, noun
from glowsnake.content.source import untag
from glowsnake.engine.game import Game
from glowsnake.loader import starting
from glowsnake.loader.build import Build
from glowsnake.loader.config import Options
from glowsnake.loader.manifest import KINDS
from glowsnake.loader.mod_info import ModInfo, mod_infos
from glowsnake.loader.selection import Choices
from glowsnake.problems import GlowsnakeError, InputError, Problem, quoted, unknown

if TYPE_CHECKING:
    from glowsnake.loader.replay import Replay

_MOST_VARIANTS = 16


class Catalog:
    """Made by `load`. It never changes, and shares nothing with other catalogs."""

    def __init__(self, build: Build, load: Callable[[], Catalog] | None = None) -> None:
        self._build = build
        self._contents = build.contents
        self._hooks = build.hooks
        self._variants: dict[str, Catalog] = {}
        self._load = load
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
        return MappingProxyType(mod_infos(self._build))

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
        return starting.new_game(self, ruleset, seed, seats, rules or {}, names, strict=strict)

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
        fresh = self._load() if self._load else self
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
        if kind not in KINDS:
            raise GlowsnakeError(unknown("kind", kind, KINDS, or_list=True))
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

    def _variant(self, choices: Choices, name: object) -> Catalog:
        """A catalog of the same installed mods with other choices, which `name` tells apart."""
        key = json.dumps(name, default=str)
        if key not in self._variants:
            if len(self._variants) == _MOST_VARIANTS:
                del self._variants[next(iter(self._variants))]
            build = Build(self._build.installed, choices, nested=True)
            self._variants[key] = Catalog(build, self._load)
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
