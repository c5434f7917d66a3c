"""Building a catalog's content from the installed mods and the player's choices.

A mod that turns out to be broken is left out whole, and the build starts again without it.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Any

from glowsnake.config.player_config import as_ignored
from glowsnake.content.code import Spec
from glowsnake.content.contents import Contents, LoadedMod
from glowsnake.content.header import id_from
from glowsnake.content.kinds import Content
from glowsnake.content.name_rule import CORE, NameRule, Namespace
from glowsnake.content.names import Names, noun
from glowsnake.content.source import Raw, Source, Text, dotted, untag, without_keys
from glowsnake.content.table import Mistake
from glowsnake.engine.hooks.dispatch import CORE_SPECS, connect
from glowsnake.engine.rules.effects.reactions import reaction_handlers
from glowsnake.loader.build.appending import apply_appends
from glowsnake.loader.build.called_functions import wrong_calls
from glowsnake.loader.build.clashes import clashes
from glowsnake.loader.build.defaults import choose_defaults
from glowsnake.loader.build.keyed_call import KeyedCall
from glowsnake.loader.build.kind_table import KindTable
from glowsnake.loader.build.likely_mistakes import likely_mistakes
from glowsnake.loader.build.merging import Entry, Key, add_old_names, inherit, targets
from glowsnake.loader.build.mod_info import ModInfo, icon_of, mod_infos
from glowsnake.loader.build.mod_settings import checked_settings, settings_of
from glowsnake.loader.build.recorded_entries import with_recorded_entries
from glowsnake.loader.build.selection import Choices, Selection, select_with_fallback
from glowsnake.loader.build.stale_patches import keys_to_blame
from glowsnake.loader.build.validation import Validation, misnamed
from glowsnake.loader.code.built_ins import shared_plugins
from glowsnake.loader.code.importer import Importer
from glowsnake.loader.code.plugins import Plugin, handlers_of, run_plugin
from glowsnake.loader.find.discovery import Installed
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import InputError, Problem, quoted


class Build:
    # Each attempt makes these afresh.
    selection: Selection
    contents: Contents
    kinds: KindTable
    entries: dict[Key, Entry]
    validation: Validation

    def __init__(self, installed: Installed, choices: Choices, *, nested: bool = False) -> None:
        self.choices: Choices = choices
        self.nested = nested
        """Whether another build has made it, for a ruleset or a save that needs other mods."""
        self.errors: dict[str, list[Problem]] = {}
        """The problems of each broken mod."""
        self._start_with(installed if nested else installed.before_fallback or installed)
        while not self._attempt():
            pass
        found = [*installed.problems, *choices.config.warnings, *self.selection.problems]
        found += [problem for problems in self.errors.values() for problem in problems]
        found += [*self._config_warnings, *self._new_problems, *self.importer.warnings]
        for mod in self.selection.order:
            icon_of(mod, installed, found)
        self.problems = sorted(dict.fromkeys(found), key=lambda p: (p.file, p.line))
        self._complete_contents()
        self.problems += choose_defaults(
            self.contents, self.entries, choices.config, self.validation.left_out
        )
        self._variants = lru_cache(maxsize=4)(KeyedCall.run)  # each takes megabytes
        self.saved_rules = lru_cache(maxsize=16)(KeyedCall.run)
        """A cache of the rules that have been read from saves."""
        self.has_added_code = any(mod.has_code and not mod.shipped for mod in self.selection.order)

    def _start_with(self, installed: Installed) -> None:
        self.installed = installed
        self._shared = shared_plugins(installed.mods)
        self.importer = Importer(installed.mods, self._shared.importer if self._shared else None)
        self.patches: Raw = self.choices.config.tables.get("patch", {})
        self.plugins: dict[str, Plugin] = {}
        self._config_warnings: list[Problem] = []

    def _select(self) -> None:
        installed, self.choices, self.selection = select_with_fallback(
            self.installed, self.choices, self.errors, usual=not self.nested
        )
        if installed is not self.installed:
            # Any other mod may have failed only because of a replacement that is now left out.
            replacements = [mod.id for mod in self.installed.mods.values() if mod.replaces]
            self.errors = {each: self.errors[each] for each in replacements if each in self.errors}
            self._start_with(installed)
            self._select()

    @cached_property
    def mod_infos(self) -> dict[str, ModInfo]:
        return mod_infos(self.installed, self.selection, self.contents.settings)

    def variant(
        self, choices: Choices, name: object, installed: Installed | None = None
    ) -> "Build":
        """A build of the same installed mods with other choices. It is cached under `name`."""
        call = KeyedCall(
            json.dumps(name, default=str),
            lambda: Build(installed or self.installed, choices, nested=True),
        )
        build: Build = self._variants(call)
        return build

    def _complete_contents(self) -> None:
        contents = self.contents
        contents.patches = json.dumps(untag(self.patches), default=str)
        contents.replaced = [mod.id for mod in self.selection.order if mod.replaces]
        contents.tables = {key: entry.table for key, entry in self.entries.items()}
        for mod in self.selection.order:
            package, file = self.importer.package(mod.id), (mod.plugin or mod.folder).shown
            contents.mods[mod.id] = LoadedMod(
                mod.header.version,
                mod.fingerprint,
                package,
                file,
                mod.usual_id,
                mod.only_translates,
            )
        for key in self.entries:
            why = self.validation.left_out.get(key)
            if reason := f"is left out: {why}" if why else contents.names.off.get(key):
                contents.left_out.setdefault(key[0], {})[key[1]] = reason

    def _attempt(self) -> bool:
        """Returns whether the build is finished."""
        self._select()
        mods = self.selection.order
        self._new_problems: list[Problem] = [problem for mod in mods for problem in mod.problems]
        layers = (*self.choices.settings, self.choices.config.tables.get("settings", {}))
        settings = settings_of(mods, layers, self.installed.mods, self._new_problems)
        plugins = [
            self._plugin(mod, settings[mod.id]) for mod in mods if mod.plugin and mod.readable
        ]
        names = self._names(plugins)
        self.contents = Contents(names, self._asset_key(mods), settings)
        off = [p for p in self.plugins.values() if p.mod.built_in and p not in plugins]
        self.kinds = KindTable([*plugins, *off], self.installed.mods, names.rule)
        self.kinds.lacks_plugins = bool(names.deleted_plugins)
        self.contents.models, names.kinds = self.kinds.models, self.kinds.names
        names.terms = {term.key: term for p in (*plugins, *off) for term in p.registry._terms}
        self._new_problems += self.kinds.problems
        self._add_names_of_absent_mods(names)
        self.entries = self._entries(mods, names)
        self._merge(mods, names)
        specs = self._specs(plugins)
        self.validation = Validation(self.entries, self.contents)
        self.validation.run()
        self._new_problems += wrong_calls(self.validation.uses.values(), self.plugins)
        warnings = self.installed.assets.warnings.values()
        self._new_problems += [each for each in warnings if each.mod in settings]
        self._connect_hooks(plugins, specs)
        return self._mark_broken_mods()

    def _asset_key(self, mods: list[FoundMod]) -> Callable[[str, str | None, str], str]:
        return partial(self.installed.assets.key, in_use={mod.id for mod in mods})

    def _plugin(self, mod: FoundMod, settings: dict[str, Any]) -> Plugin:
        if mod.id in self.plugins:
            return self.plugins[mod.id]
        if self._shared and mod.origin == "built-in":
            plugin = self._shared.plugin(mod, settings)
        else:
            plugin = run_plugin(mod, self.importer, settings)
        self.plugins[mod.id] = plugin
        return plugin

    def _names(self, plugins: list[Plugin]) -> Names:
        mods = self.installed.mods.values()
        absent: dict[str, str] = {}
        rule = NameRule(
            built_in=frozenset(mod.id for mod in mods if mod.built_in),
            shipped=frozenset(mod.id for mod in mods if mod.shipped),
            requires={mod.id: mod.requires for mod in mods},
            aliases=self.installed.aliases,
            absent=absent,
        )
        names = Names(rule, absent)
        names.deleted_plugins = self.installed.deleted_plugins
        for plugin in plugins:
            self._new_problems += plugin.problems
            if plugin.failed:
                names.absent_mods[plugin.mod.id] = "has errors"
        for mod in mods:
            state, reason = self.selection.states[mod.id]
            if state != "on":
                names.absent_mods[mod.id] = reason
                if mod.origin == "built-in" and mod.plugin:
                    # Run only for its names: without them, `walls = "wrap"` would look like a typo.
                    self._plugin(mod, mod.defaults)
        return names

    def _add_names_of_absent_mods(self, names: Names) -> None:
        for mod in self.installed.mods.values():
            state, reason = self.selection.states[mod.id]
            if state == "on":
                continue
            why = f"is in the mod {quoted(mod.id)}, which {reason}"
            for entry in self._defined_by(mod, None):
                names.add(entry.kind, entry.id)
                names.off[entry.kind, entry.id] = why
                add_old_names(entry, names, is_field=False)

    def _merge(self, mods: list[FoundMod], names: Names) -> None:
        """Work out each entry's table: its definition, then patches, `extends` and appends."""
        entries, problems = self.entries, self._new_problems
        for (kind, _), entry in entries.items():
            fields = self.kinds.models.get(kind, Content).model_fields
            problems += add_old_names(entry, names, is_field="renamed_from" in fields)
            if (owner := self.kinds.owners.get(kind)) and owner.id in names.absent_mods:
                why = f"needs the mod {quoted(owner.id)}, which {names.absent_mods[owner.id]}"
                names.off[kind, entry.id] = why
        absent_code = any(self.installed.mods[mod].plugin for mod in names.absent_mods)

        def changes(verb: str, tables: Iterable[Raw]) -> Iterator[tuple[list[Entry], Raw]]:
            for table in tables:
                known = self.kinds.changes(table, verb, absent_code, problems)
                yield from targets(entries, names, known, problems)

        patches = [*(mod.tables.get("patch", {}) for mod in mods), self.patches]
        for patched, patch in changes("patch", patches):
            for entry in patched:
                entry.layers.append(patch)
        appends = changes("append", (mod.tables.get("append", {}) for mod in mods))
        for rank, (extended, append) in enumerate(appends):
            for entry in extended:
                entry.appends.append((rank, append))
        problems += inherit(entries, names)
        problems += apply_appends(entries, self.kinds.models)
        problems += likely_mistakes(entries.values(), names)
        problems += clashes(entries.values(), self.installed.mods)
        if self.choices.recorded is not None:
            self.entries = with_recorded_entries(
                entries, names, self.choices.recorded, self.contents
            )

    def _defined_by(self, mod: FoundMod, problems: list[Problem] | None) -> list[Entry]:
        plugin = self.plugins.get(mod.id)
        tables = self.kinds.tables_of(mod, plugin.registry._tables if plugin else (), problems)
        entries = []
        if plugin:
            for kind, code in plugin.registry._code:
                name, (file, line) = code.id.partition(":")[2], code.run.place()
                key = Text(name, Source(file, "", mod.id, line), (kind, name))
                entries.append(Entry(kind, code.id, key, [{}], code))
        return entries + [
            Entry(kind, f"{mod.id}:{name}", name, [table]) for kind, name, table in tables
        ]

    def _entries(self, mods: list[FoundMod], names: Names) -> dict[Key, Entry]:
        entries: dict[Key, Entry] = {}
        for entry in (entry for mod in mods for entry in self._defined_by(mod, self._new_problems)):
            entry.layers = [self.kinds.with_keys_resolved(entry.kind, entry.layers[0])]
            if problem := misnamed(entry.key):
                self._new_problems.append(problem)
            elif entries.setdefault((entry.kind, entry.id), entry) is entry:
                names.add(entry.kind, entry.id)
            else:
                self._new_problems.append(
                    entry.key.problem(
                        f"the {noun(entry.kind)} {quoted(entry.key)} is defined twice."
                    )
                )
        self.contents.glyphs.update(
            (table["glyph"], None)
            for mod in self.installed.mods.values()
            for kind in ("food", "tile")
            for table in mod.tables.get(kind, {}).values()
            if isinstance(table.get("glyph"), str) and mod.built_in
        )
        return entries

    def _specs(self, plugins: list[Plugin]) -> dict[str, Spec]:
        """The core's hooks and those that mods declare, each under its key in `Names.hooks`."""
        declared = {(CORE, name): spec for name, spec in CORE_SPECS.items()}
        for plugin in plugins:
            for spec in plugin.registry._specs:
                full_name = f"{plugin.mod.id}:{spec.name}"
                declared[plugin.mod.id, spec.name] = replace(spec, key=full_name)
        hooks = self.contents.names.hooks = Namespace(self.contents.names.rule, declared)
        specs = {hooks.key_of(mod, name): spec for (mod, name), spec in declared.items()}
        self.contents.events = {
            key: spec.arguments
            for key, spec in specs.items()
            if not (spec.question or spec.in_window) and spec.key != "draw"
        }
        return specs

    def _connect_hooks(self, plugins: list[Plugin], specs: dict[str, Spec]) -> None:
        handlers = []
        for plugin in plugins:
            found, problems = handlers_of(plugin, specs, self.contents)
            handlers += found
            self._new_problems += problems
        handlers += reaction_handlers(self.kinds.reactions, self.contents, self.entries, specs)
        self.contents.hooks = connect(specs, handlers)

    def _mark_broken_mods(self) -> bool:
        """Mark the mods that have errors as broken. Returns whether there were none."""
        checked_apart = self._check_rulesets_with_their_mods()
        stale = []
        for entry, mistake, key, problem in self.validation.mistakes:
            if entry in checked_apart:
                continue
            if key.source.mod is None and self._may_need_an_absent_mod(entry, mistake):
                # The player's patch names content that has gone: that alone must not stop the game.
                stale.append(replace(problem, warning=True))
            elif problem.mod and (keys := keys_to_blame(entry, self.choices.config, self.contents)):
                clash = (
                    f"does not suit the {noun(entry.kind)} {quoted(entry.id)}: {problem.message}"
                )
                self._new_problems += [
                    each.problem(f"{dotted(each.path)} {clash}") for each in keys
                ]
            else:
                self._new_problems.append(problem)
        if self._drop_stale_patches(stale):
            return False  # the other mistakes may have followed from those
        errors = [problem for problem in self._new_problems if not problem.warning]
        blamed = {problem.mod for problem in errors}
        broken = {
            mod.id
            for mod in self.selection.order
            if mod.id in blamed or any(not problem.warning for problem in mod.problems)
        }
        for mod in self.selection.order:
            if mod.id in broken:
                self.errors[mod.id] = [
                    *mod.problems,
                    *(p for p in self._new_problems if p.mod == mod.id),
                ]
        if errors and not broken:
            raise InputError(*dict.fromkeys(errors))
        if broken:  # the patches that were blamed may be right without those mods
            self.patches, self._config_warnings = self.choices.config.tables.get("patch", {}), []
        return not broken

    def _drop_stale_patches(self, stale: list[Problem]) -> bool:
        """Make warnings of the config's mistakes. Returns whether that has changed the patches."""
        file = self.choices.config.file
        mistakes = [each for each in self._new_problems if each.file == file and not each.warning]
        self._new_problems = [
            each for each in self._new_problems if each.file != file or each.warning
        ]
        stale = [*stale, *map(as_ignored, mistakes)]
        self._config_warnings += stale
        before = self.patches
        in_patches = [each._keys[1:] for each in stale if each._keys[:1] == ("patch",)]
        self.patches = without_keys(before, in_patches)
        return self.patches != before

    def _may_need_an_absent_mod(self, entry: Entry, mistake: Mistake) -> bool:
        """Whether it names content that has gone, or a field that a mod not in use may add."""
        # The absent mod may have a key of its own with the name of another mod's.
        is_added_key = mistake.path and (entry.kind, mistake.path[0]) in self.kinds.key_owners
        if mistake.about != "key" and not is_added_key:
            return mistake.about == "name"
        absent = (self.installed.mods[each] for each in self.contents.names.absent_mods)
        for mod in (mod for mod in absent if mod.plugin):
            if not mod.shipped:
                return True  # an added mod's code must not run while it is off, so it may add any
            fields = run_plugin(mod, self.importer, mod.defaults).registry._fields
            if any((kind, name) == (entry.kind, mistake.path[0]) for kind, name, *_ in fields):
                return True
        return False

    def _check_rulesets_with_their_mods(self) -> set[Entry]:
        """Check again, with those mods on, each ruleset that needs the mods it switches on."""
        checked_apart = set()
        for key, entry in self.entries.items():
            wanted = entry.table.get("mods")
            if entry.kind != "ruleset" or not isinstance(wanted, dict):
                continue
            for name, values in wanted.items():
                checked_settings(name, values, self.installed.mods, self._new_problems)
            choices = with_mods(self.choices, wanted)
            has_mistakes = any(wrong is entry for wrong, *_ in self.validation.mistakes)
            fails_here = has_mistakes or key in self.validation.left_out
            switches_more_on = not choices.wanted <= self.choices.wanted
            if fails_here and switches_more_on:
                checked_apart.add(entry)
                if not self.nested:
                    self._take_ruleset_from(Build(self.installed, choices, nested=True), entry)
        return checked_apart

    def _take_ruleset_from(self, other: "Build", entry: Entry) -> None:
        """Its errors there count here. If it is in play there, it is offered here too."""
        self._new_problems += other.errors.get(entry.mod, [])
        if rules := other.contents.entries["ruleset"].get(entry.id):
            self.contents.entries["ruleset"][entry.id] = rules
            self.contents.names.off.pop(("ruleset", entry.id), None)
            self.validation.left_out.pop(("ruleset", entry.id), None)
            if rules.default:
                self.contents.defaults["ruleset"] = entry.id


def with_mods(choices: Choices, mods: Raw) -> Choices:
    """The choices, with a ruleset's `mods` table on top."""
    on = {name: values for name, values in mods.items() if values is not False}
    return replace(
        choices, wanted=choices.wanted | set(map(id_from, on)), settings=(*choices.settings, on)
    )
