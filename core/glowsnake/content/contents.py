"""Loaded content, as a plain record. The loader makes it; the engine and saves read it."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from glowsnake import limits
from glowsnake.content.code import PYTHON_KINDS, Hooks
from glowsnake.content.effects import EffectCall, read_effects
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.kinds import Content, Food, Theme, Tile
from glowsnake.content.names import Names, Scope, SwitchedOffError, noun
from glowsnake.content.source import dotted
from glowsnake.content.table import mistakes_in
from glowsnake.problems import GlowsnakeError, quoted


@dataclass(frozen=True)
class LoadedMod:
    version: str
    fingerprint: str
    package: str
    """The name of the Python package that its code runs in."""
    code_file: str
    """Where a fault with no line of its own is said to be."""
    usual_id: str
    """Its id, without the `builtin_` that a shipped mod gets beside an added one."""
    only_translates: bool


@dataclass
class Contents:
    names: Names
    asset: Callable[[str, str | None, str], str]
    settings: dict[str, dict[str, Any]]
    """Of each mod in play, in load order."""
    entries: defaultdict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    """By kind, then id, in load order."""
    defaults: dict[str, str] = field(default_factory=dict)
    """The id of each kind's default entry."""
    glyphs: dict[str, str | None] = field(default_factory=dict)
    """The item that a glyph stands for on every board; None if that is switched off."""
    left_out: dict[str, dict[str, str]] = field(default_factory=dict)
    """By kind, then id: why an entry of a mod in play is not in play itself."""
    models: dict[str, type[Content]] = field(default_factory=dict)
    """Each TOML kind's model, with the fields that mods have added."""
    events: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The arguments of each hook that is an event."""
    hooks: Hooks = field(default_factory=Hooks)
    mods: dict[str, LoadedMod] = field(default_factory=dict)
    """Those in play, in load order."""
    replaced: list[str] = field(default_factory=list)
    """The ids of the shipped mods whose place a mod in play has taken."""
    as_json: dict[tuple[str, str], str] = field(default_factory=dict)
    """A cache of the entries that replays have carried."""
    resolved: dict[object, tuple[str, str]] = field(default_factory=dict)
    """A cache of the kind and the id that `get` has found for each name."""
    authors: dict[int, Any] = field(default_factory=dict)
    """A cache of the added mod that pays for each entry's work, by `id()` of the entry."""
    patches: str = "{}"
    """The `patch` table of the player's config, as JSON."""
    tables: dict[tuple[str, str], Any] = field(default_factory=dict)
    """By kind and id, each entry's merged table, whose keys know who wrote them."""

    @property
    def kinds(self) -> tuple[str, ...]:
        return (*self.models, *PYTHON_KINDS)

    @cached_property
    def fixed_worths(self) -> dict[int, float]:
        """Of the foods and tiles whose effects need no judging in play, by `id()` of the entry."""
        worths = {}
        for item in (*self.entries["food"].values(), *self.entries["tile"].values()):
            parts = [call.fixed_worth for call in item.effects]
            if item.worth is None and 0 < len(parts) <= limits.FREE_JUDGING and None not in parts:
                worths[id(item)] = sum(parts, 0.0)
        return worths

    def scope(self, mod: str | None = None) -> Scope:
        effects, events = self.entries["effect"], self.events
        return Scope(self.names, effects, self.asset, mod, settings=self.settings, events=events)

    def get(self, kind: str, name: str, mod: str | None = None, *, loose: bool = False) -> Any:
        """The entry that a name means to a mod. If `loose`, that may be any mod's."""
        if not isinstance(name, str):
            raise GlowsnakeError(f"expected the name of some content, not {name!r}.")
        asked = (kind, name, mod, loose, type(name))
        if found := self.resolved.get(asked):
            return self.entries[found[0]][found[1]]
        try:
            kind, full_id = replace(self.scope(mod), loose=loose).resolve_with_kind(kind, name)
        except ValueError as error:
            raise GlowsnakeError(str(error)) from None
        except SwitchedOffError as error:
            raise GlowsnakeError(f"{error}.") from error
        if type(name) is str:  # what a `Text` means depends on where it was written
            self.resolved[asked] = kind, full_id
        return self.entries[kind][full_id]

    def chosen(self, kind: str, name: str | None, mod: str | None = None) -> Any:
        """The entry that a player, a program or a mod names. With no name, the default, or None."""
        if name is None:
            return self.entries[kind].get(self.defaults.get(kind, ""))
        try:
            return self.get(kind, name, mod, loose=True)
        except GlowsnakeError as error:
            for full_id, reason in self.left_out.get(kind, {}).items():
                named = name in (full_id, full_id.partition(":")[2])
                if named and isinstance(error.__cause__, SwitchedOffError):
                    raise GlowsnakeError(f"the {noun(kind)} {quoted(full_id)} {reason}.") from None
            raise

    def theme(self, *wanted: str | None) -> Theme:
        """The first of these that is in play, else the default, else a plain one."""
        themes = self.entries["theme"]
        ids = (*wanted, self.defaults.get("theme"))
        return next((themes[each] for each in ids if each in themes), None) or Theme()

    def cues(self, theme: Theme) -> dict[str, str | None]:
        """The id of each cue's sound: the theme's, else the last sound that claims the cue."""
        claims = {sound.cue: sound.id for sound in self.entries["sound"].values() if sound.cue}
        return claims | theme.sounds

    def item(self, full_id: str) -> Food | Tile:
        item: Food | Tile = self.entries["food"].get(full_id) or self.entries["tile"][full_id]
        return item

    def formula(self, text: str, mod: str | None, event: Collection[str]) -> Formula:
        """Check a formula that Python gives."""
        try:
            return Formula._read(text, replace(self.scope(mod), arguments=event))
        except ValueError as error:
            raise GlowsnakeError(str(error)) from None

    def saved_formula(self, text: str) -> Formula | None:
        """A formula from its `str`. None if the mods have changed, so that it is one no more."""
        try:
            return Formula._read(text, replace(self.scope(None), arguments=None))
        except ValueError:
            return None

    def effects(
        self, effects: Any, mod: str | None, event: Collection[str] = ()
    ) -> tuple[EffectCall, ...]:
        """Check effects that Python gives."""
        if type(effects) is tuple and all(type(call) is EffectCall for call in effects):
            return effects
        scope = self.scope(mod)
        scope.arguments = event
        try:
            return read_effects(effects, scope)
        except ValidationError as error:
            mistakes = mistakes_in(error, ("effects",))
            raise GlowsnakeError(" ".join(dotted(m.path) + m.words for m in mistakes)) from None
        except SwitchedOffError as error:
            raise GlowsnakeError(f"{error}.") from error
