"""What a game can meet: the entries that its rules lead to, and the code that hears it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from glowsnake.content.board_text import BoardText
from glowsnake.content.code import Handler, Spec
from glowsnake.content.kinds import Food
from glowsnake.content.names import Scope, SwitchedOffError
from glowsnake.content.raw_tables import TOML_KINDS
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.merging import Entry, Key
from glowsnake.loader.build.validation import read_entry
from glowsnake.loader.found_mod import FoundMod

_NOT_FOLLOWED = ("sound", "music", "theme", "skin", "shader", "ruleset", "ai")
"""Looks do not play, another ruleset is only compared with, and AIs are the player's choice."""
_PLACED_BY_CODE = ("food", "tile", "status", "level")
_ONLY_SHOW = ("draw", "result_title", "theme_shown", "music_asked", "show_agent")


@dataclass
class _NotingScope(Scope):
    """Notes each entry that a table names, with the mod that wrote the name."""

    named: set[tuple[Key, str | None]] = field(default_factory=set)

    def find(self, kind: str, name: str, mod: str | None) -> Key:
        key = super().find(kind, name, mod)
        if key[0] not in _NOT_FOLLOWED:
            self.named.add((key, mod))
        return key


class Reach:
    """It errs on the side of too much: what is not in it cannot affect the game.

    The exception is another mod's entry that only Python names, which cannot be seen from here.
    """

    def __init__(self, build: Build, rules: Ruleset, table: Raw) -> None:
        """`table` is what the rules were read from."""
        self._build, self._rules = build, rules
        self.entries: set[Key] = set()
        """With those that it would meet if they were not switched off."""
        self.running: set[str] = set()
        """The mods whose Python can run in it."""
        self.named: set[tuple[Key, str | None]] = set()
        """Each entry that one of those names, with the mod that wrote the name."""
        self._waiting: list[Key] = []
        if entry := build.entries.get(("ruleset", rules.id)):
            self.entries.add((entry.kind, entry.id))
            self._read(entry, table)
        self._waiting += [*self._dealt_foods(), *self._seated_ais(table)]
        while True:
            known = len(self.entries), len(self.running)
            self._follow()
            self.running |= {each.callback.mod for each in self._python() if self._hears(each)}
            self._waiting += self._unnamed()
            self._follow()
            if known == (len(self.entries), len(self.running)):
                break

    @property
    def mods(self) -> set[str]:
        return self.running | {full_id.partition(":")[0] for _, full_id in self.entries}

    def _follow(self) -> None:
        while self._waiting:
            if (key := self._waiting.pop()) in self.entries:
                continue
            self.entries.add(key)
            if (entry := self._build.entries.get(key)) is None:
                continue
            if entry.code:
                self.running.add(entry.mod)
            else:
                self._read(entry, entry.table)
                self._waiting += self._drawn_on(entry)

    def _read(self, entry: Entry, table: Raw) -> None:
        """Check the table again, since checked content has lost the names of what is off."""
        scope = _NotingScope(**vars(self._build.contents.scope()))
        with suppress(SwitchedOffError, ValidationError):
            read_entry(entry, table, self._build.contents.models, scope)
        self.named |= scope.named
        self._waiting += [key for key, _ in scope.named]

    def _drawn_on(self, level: Entry) -> Iterator[Key]:
        """The items that a level's board has by their own glyphs, with no legend."""
        content = self._build.contents.entries["level"].get(level.id)
        if level.kind == "level" and content:
            picture: BoardText = content.picture
            glyphs = {glyph for _, glyph in picture.glyphs()} - content.legend.keys()
            for kind in ("food", "tile"):
                for key, layers in self._written(kind):
                    if any(str(layer.get("glyph")) in glyphs for layer in layers):
                        yield key

    def _dealt_foods(self) -> Iterator[Key]:
        """What a spawner with no list deals, or would if no patch had taken its weight away."""
        if all(spawner.foods is not None for spawner in self._rules.spawn.values()):
            return
        usual = Food.model_fields["weight"].default
        for key, layers in self._written("food"):
            entry = self._build.entries.get(key)
            inherited = entry.parent.table if entry and entry.parent else {}
            first = inherited.get("weight", usual)
            if layers[0].get("weight", first) or layers[-1].get("weight", first):
                yield key

    def _written(self, kind: str) -> Iterator[tuple[Key, list[Raw]]]:
        """Each entry's definition and its final table, those of built-ins that are off too."""
        for key, entry in self._build.entries.items():
            if entry.kind == kind:
                yield key, [entry.layers[0], entry.table]
        for mod in switched_off_built_ins(self._build):
            for name, table in mod.tables.get(kind, {}).items():
                yield (kind, f"{mod.id}:{name}"), [table]

    def _seated_ais(self, table: Raw) -> Iterator[Key]:
        """The rivals that the ruleset itself seats."""
        contents = self._build.contents
        for name in table.get("seats", ()):
            if not name and "ai" in contents.defaults:
                yield "ai", contents.defaults["ai"]
            with suppress(ValueError, SwitchedOffError):  # `human` is no AI
                yield contents.names.find("ai", name, name.source.mod)

    def _python(self) -> Iterator[Handler]:
        """The handlers that are not made from entries."""
        handlers = self._build.contents.hooks.handlers
        return (each for each in handlers if each.callback.where is None)

    def _hears(self, handler: Handler) -> bool:
        mod, rules = self._build.installed.mods[handler.callback.mod], self._rules
        if handler.ruleset and handler.ruleset not in rules.lineage:
            return False
        if handler.rule and not rules[handler.rule]:
            return False
        if handler.spec.key in _ONLY_SHOW and not mod.header.twist:
            return False
        if keeps_to_itself(mod) and mod.id not in self.mods:
            return False
        return self._can_happen(handler.spec)

    def _can_happen(self, hook: Spec) -> bool:
        """A mod's own hook is called by that mod's code."""
        owner, is_of_a_mod, _ = hook.key.partition(":")
        return not is_of_a_mod or owner in self.running

    def _unnamed(self) -> Iterator[Key]:
        """The entries that can act though no other names them."""
        reactions = {
            id(handler.callback.where): handler.spec
            for handler in self._build.contents.hooks.handlers
            if handler.callback.where is not None
        }
        for key, entry in self._build.entries.items():
            if key in self.entries or entry.code:
                continue
            if entry.kind in _PLACED_BY_CODE:
                acts = entry.mod in self.running
            elif id(entry.key) in reactions:
                acts = self._can_happen(reactions[id(entry.key)])
            else:
                acts = entry.kind == "action" or self._is_read_by_code(entry)
            if acts and self._is_for_these_rules(entry):
                yield key

    def _is_read_by_code(self, entry: Entry) -> bool:
        kinds = self._build.kinds
        if entry.kind in TOML_KINDS or entry.kind in kinds.observers:
            return False
        if (owner := kinds.owners.get(entry.kind)) is None:
            return False
        acts = self._build.plugins[owner.id].registry._acts_unnamed[entry.kind.rpartition(":")[2]]
        if isinstance(acts, str):
            acts = bool(entry.table.get(acts))
        # One that reacts has no handler while it is switched off, nor has a mod that is.
        off = entry.kind in kinds.reactions or owner.id not in self._build.contents.mods
        return acts and (off or owner.id in self.running)

    def _is_for_these_rules(self, entry: Entry) -> bool:
        only: Any = entry.table.get("ruleset")
        with suppress(ValueError, SwitchedOffError, AttributeError):  # it names no ruleset
            found = self._build.contents.names.find("ruleset", only, only.source.mod)
            return found[1] in self._rules.lineage
        return True


def switched_off_built_ins(build: Build) -> list[FoundMod]:
    absent = (build.installed.mods[each] for each in build.contents.names.absent_mods)
    return [mod for mod in absent if mod.origin == "built-in"]


def keeps_to_itself(mod: FoundMod) -> bool:
    """A mode that comes with the game acts only on its own content. A test holds it to that."""
    return mod.shipped and "ruleset" in mod.tables
