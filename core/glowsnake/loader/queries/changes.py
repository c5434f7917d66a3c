"""What, besides its ruleset's own design, can affect a game.

The design is the built-in plugins, the ruleset's mod, and the mods that it requires, switches on
or names, each with its usual settings. Every other mod, and the player, is an outsider.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from glowsnake.content.header import id_from
from glowsnake.content.ruleset import Ruleset
from glowsnake.content.source import Raw, Source, untag
from glowsnake.loader.build.build import Build
from glowsnake.loader.build.kind_table import required_by
from glowsnake.loader.build.merging import RENAMED_FROM, Entry, layered
from glowsnake.loader.code.marked import MARK
from glowsnake.loader.code.registry import title
from glowsnake.loader.found_mod import FoundMod
from glowsnake.loader.queries.reach import Reach, switched_off_built_ins

_LOOKS = {"name", "description", "icon", "color", "colors", "spin", "shape", "sound", "theme"}
_SIGNS = {"shimmer", "blink", "show_seconds", "skin", "music"}
_MENUS = {"default", "presets", "controls", "key", "renamed_from", RENAMED_FROM}
_NOT_PLAY = _LOOKS | _SIGNS | _MENUS
"""The keys that only change what a player sees, hears, presses or is offered."""


@dataclass(frozen=True)
class Change:
    """One thing that can make a game go otherwise than its ruleset was designed."""

    kind: Literal["rule", "mod", "without", "setting", "patch", "altered"]
    """A rule given to `new_game`; a mod that is on, or missing; a mod's setting; a patch in the
    player's config; or a mark in `Game.altered`."""
    id: str
    """The rule's key, the mod's id, `mod:setting`, the patched entry's id, or the mark."""
    name: str = ""
    """What the player knows the mod or the entry as."""
    value: Any = None
    """Of the rule or the setting, or the patch's table, as plain data."""
    content: str = ""
    """The kind of the patched entry."""


def changes_to(build: Build, rules: Ruleset, overrides: Raw) -> tuple[Change, ...]:
    """Rules first, then mods with their settings, then patches; each sorted by id."""
    entry = build.entries.get(("ruleset", rules.id))
    given = build.kinds.with_keys_resolved("ruleset", Source("rules").tag(overrides))
    reach = Reach(build, rules, layered("ruleset", entry.table if entry else {}, given))
    met = [build.entries[key] for key in sorted(reach.entries) if key in build.entries]
    design = _Design(build, rules, reach)
    return (
        *_changed_rules(build, rules, given),
        *design.changed_mods(met),
        *_patches_of_player(met),
    )


def _changed_rules(build: Build, rules: Ruleset, given: Raw) -> Iterator[Change]:
    """Mods that the rules switch on are judged like any other mod."""
    if not (keys := sorted(map(str, given.keys() - _NOT_PLAY - {"mods"}))):
        return
    usual = build.contents.entries["ruleset"].get(rules.id)
    now = rules.model_dump(mode="json", by_alias=True)
    designed = usual.model_dump(mode="json", by_alias=True) if usual else {}
    for key in keys:
        affected = [key, "level"] if key == "size" else [key]
        if not usual or any(now.get(each) != designed.get(each) for each in affected):
            yield Change("rule", key, value=untag(given[key]))


def _patches_of_player(met: list[Entry]) -> Iterator[Change]:
    for entry in met:
        if keys := _changed_by(entry, None):
            table: Raw = {}
            for layer in _layers(entry):
                if _author(layer) is None:
                    table = layered(entry.kind, table, layer)
            name = str(entry.table.get("name") or title(entry.key))
            patch = {key: value for key, value in untag(table).items() if key in keys}
            yield Change("patch", entry.id, name, patch, entry.kind)


class _Design:
    def __init__(self, build: Build, rules: Ruleset, reach: Reach) -> None:
        self._build, self._reach = build, reach
        self._ruleset = build.entries.get(("ruleset", rules.id))
        installed = build.installed.mods
        self.mods = {mod.id for mod in installed.values() if mod.origin == "built-in"}
        self._add(each.partition(":")[0] for each in rules.lineage)
        self._add(self._switched_on())
        self._add(key[1].partition(":")[0] for key, by in reach.named if by in self.mods)

    def _add(self, mod_ids: Iterable[str]) -> None:
        """A mod that takes the place of a built-in plugin is an outsider, whoever names it."""
        installed = self._build.installed.mods
        found = [installed[each] for each in mod_ids if each in installed]
        needed = {each for mod in found for each in required_by(mod, installed)}
        self.mods |= {each for each in needed if not _replaces_a_plugin(installed[each])}

    def _switched_on(self) -> dict[str, Raw]:
        """The mods that the ruleset was designed to switch on, with their settings."""
        layers = _layers(self._ruleset) if self._ruleset else []
        table = _merged("ruleset", [each for each in layers if _author(each) in self.mods])
        aliases = self._build.installed.aliases
        wanted = {id_from(name): on for name, on in untag(table.get("mods", {})).items()}
        return {
            name if name in self._build.installed.mods else aliases.get(name, name): (
                on if isinstance(on, dict) else {}
            )
            for name, on in wanted.items()
            if on is not False
        }

    def changed_mods(self, met: list[Entry]) -> Iterator[Change]:
        build, switched_on = self._build, self._switched_on()
        involved = self._reach.mods | _patchers(met) | switched_on.keys()
        involved |= {mod.id for mod in switched_off_built_ins(build) if self._is_missed(mod, met)}
        for mod_id in sorted(involved & build.installed.mods.keys()):
            mod = build.installed.mods[mod_id]
            name = mod.header.name or mod_id
            if mod_id not in build.contents.mods:
                if mod_id in self.mods:
                    yield Change("without", mod_id, name)
                continue
            if mod_id not in self.mods:
                yield Change("mod", mod_id, name)
            usual = mod.defaults | switched_on.get(mod_id, {})
            for key, value in build.contents.settings[mod_id].items():
                if value != usual[key]:
                    yield Change("setting", f"{mod_id}:{key}", name, value)

    def _is_missed(self, mod: FoundMod, met: list[Entry]) -> bool:
        """Whether a built-in that is off has handlers for a kind or a key that the game uses."""
        plugin = self._build.plugins.get(mod.id)
        if not plugin:
            return False
        hooks = {name for name, function in plugin.functions.items() if hasattr(function, MARK)}
        if all(name == "register" or name in self._window_hooks for name in hooks):
            return False
        fields = {key for key, owner in self._build.kinds.key_owners.items() if owner == mod.id}
        for entry in met:
            tables = [entry.table, *self._patches_of(mod, entry)]
            used = {(entry.kind, key) for table in tables for key in table if table[key]}
            if used & fields or self._build.kinds.owners.get(entry.kind) is mod:
                return True
        return False

    @property
    def _window_hooks(self) -> set[str]:
        """They play no part in a game. Those of plugins that are off are among them."""
        declared = [spec for each in self._build.plugins.values() for spec in each.registry._specs]
        specs = [*self._build.contents.hooks.specs.values(), *declared]
        return {spec.name for spec in specs if spec.in_window}

    def _patches_of(self, mod: FoundMod, entry: Entry) -> Iterator[Raw]:
        """Those that a mod would make to an entry, if it were on."""
        lineage = {link.id for link in entry.lineage()}
        for name, table in mod.tables.get("patch", {}).get(entry.kind, {}).items():
            with suppress(ValueError):
                if self._build.contents.names.find(entry.kind, name, mod.id)[1] in lineage:
                    yield self._build.kinds.with_keys_resolved(entry.kind, table)


def _replaces_a_plugin(mod: FoundMod) -> bool:
    return mod.built_in and not mod.shipped


def _patchers(met: list[Entry]) -> set[str]:
    """The mods whose patches or appends make one of these entries play differently."""
    found = set()
    for entry in met:
        authors = {_author(layer) for layer in _layers(entry)} - {entry.mod}
        found |= {mod for mod in authors if mod and _changed_by(entry, mod)}
        appends = (table for link in entry.lineage() for _, table in link.appends)
        found |= {mod for table in appends if table.keys() - _NOT_PLAY and (mod := _author(table))}
    return found


def _changed_by(entry: Entry, author: str | None) -> set[str]:
    """The keys that matter in play, and would be otherwise without this author's patches."""
    layers = _layers(entry)
    others = [layer for layer in layers if _author(layer) != author]
    if len(others) == len(layers):
        return set()
    now, without = _merged(entry.kind, layers), _merged(entry.kind, others)
    keys = {key for key in {*now, *without} - _NOT_PLAY if now.get(key) != without.get(key)}
    # Each link has its own `extends`, so a patch to a parent's would be hidden by the child's.
    if any("extends" in layer for layer in layers if _author(layer) == author):
        keys.add("extends")
    return set(map(str, keys))


def _layers(entry: Entry) -> list[Raw]:
    """Its parents' definitions and patches, then its own."""
    parents = reversed([*entry.lineage()][1:])
    inherited = [layer for parent in parents for layer in parent.layers]
    kept = [{key: value for key, value in each.items() if key != "enabled"} for each in inherited]
    return [layer for layer in (*kept, *entry.layers) if layer]


def _merged(kind: str, layers: list[Raw]) -> Raw:
    table: Raw = {"enabled": True}
    for layer in layers:
        table = layered(kind, table, layer)
    return table


def _author(layer: Raw) -> str | None:
    """None for the player."""
    first: Any = next(iter(layer))
    mod: str | None = first.source.mod
    return mod
