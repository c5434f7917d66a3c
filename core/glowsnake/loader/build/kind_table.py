"""The kinds of TOML content of one catalog: the core's, mods' own, and the fields that mods add."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pydantic import create_model

from glowsnake import released
from glowsnake.content.code import PYTHON_KINDS, Callback
from glowsnake.content.kinds import Content
from glowsnake.content.raw_tables import TOML_KINDS, entry_tables
from glowsnake.content.source import Raw, Text
from glowsnake.loader.code.plugins import Plugin
from glowsnake.loader.find.manifest import FoundMod
from glowsnake.problems import Problem, quoted, suggest, unknown

_NOT_KINDS = ("patch", "append")


class KindTable:
    """A field that we have added since 1.0.0 yields its name to a mod's field. It is then known
    only in full, as `plugin:name`. That form always works."""

    def __init__(self, plugins: Iterable[Plugin], mods: Mapping[str, FoundMod]) -> None:
        self.models: dict[str, type[Content]] = dict(TOML_KINDS)
        self.owners: dict[str, FoundMod] = {}
        """The mod that has registered each kind which is not the core's."""
        self.reactions: dict[str, Callback] = {}
        self.observers: dict[str, Callback] = {}
        self.newer_fields: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """By kind: the full name of each field added since 1.0.0, and its name in the model."""
        self.problems: list[Problem] = []
        self._mods = mods
        plugins = sorted(plugins, key=lambda plugin: not plugin.mod.built_in)
        for plugin in plugins:
            self._add_kinds(plugin)
        fields: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        for newer in (False, True):
            for plugin in plugins:
                self._add_fields(plugin, fields, newer=newer)
        for kind, added in fields.items():
            base = self.models[kind]
            self.models[kind] = create_model(
                base.__name__, __base__=base, __doc__=base.__doc__, **added
            )

    def tables_of(
        self, mod: FoundMod, more: Iterable[tuple[str, Text, Raw]], problems: list[Problem] | None
    ) -> list[tuple[str, Text, Raw]]:
        """The entries that a mod defines: those in its TOML, and `more` from its code."""
        found, written = [], mod.tables
        if problems is None:  # nobody asks, and finding a mistake's line is slow
            problems, written = [], {k: v for k, v in written.items() if k in self.models}
        for kind, tables in written.items():
            if kind not in _NOT_KINDS and self._may_use(mod, kind, kind, problems):
                found += [
                    (str(kind), *each) for each in entry_tables(tables, kind, problems).items()
                ]
        order = list(self.models)
        found.sort(key=lambda each: order.index(each[0]))
        found += [each for each in more if self._may_use(mod, each[0], each[1], problems)]
        return [(kind, name, self.spelt(kind, table)) for kind, name, table in found]

    def changes(self, tables: Raw, verb: str, may_exist: bool, problems: list[Problem]) -> Raw:
        """A `patch` or `append` table without unknown kinds. One that `may_exist` only warns."""
        known = {}
        for kind, entries in tables.items():
            if kind in self.models or kind in PYTHON_KINDS:
                entries = entry_tables(entries, kind, problems)
                known[kind] = {name: self.spelt(kind, table) for name, table in entries.items()}
                continue
            hint = suggest(kind, [*self.models, *PYTHON_KINDS])
            shaped = all(isinstance(table, dict) for table in entries.values())
            absent = may_exist and shaped and not hint and "effects" not in entries
            hint = hint or f" Name the kind first, as in [{verb}.food.{kind[:60]}]."
            if absent:
                hint = " If a mod adds it, that mod is not in use."
            words = f"there is no kind {quoted(kind)} to {verb}.{hint}"
            problems.append(kind.problem(words, warning=absent))
        return known

    def spelt(self, kind: str, table: Raw) -> Raw:
        """A table whose keys have the names that the kind's model knows them by."""
        if not (newer := self.newer_fields.get(kind)):
            return table
        ours = {full.partition(":")[2]: name for full, name in newer.items()}

        def spell(key: Any) -> Any:
            author = self._mods.get(key.source.mod or "") if isinstance(key, Text) else None
            name = newer.get(key) or (ours.get(key, key) if author and author.newer else key)
            return Text(name, key.source, key.path) if isinstance(key, Text) else name

        return {spell(key): value for key, value in table.items()}

    def _add_kinds(self, plugin: Plugin) -> None:
        for name, model, react, observe in plugin.registry._kinds:
            if owner := self.owners.get(name):
                self._refuse(
                    plugin, f"the mod {quoted(owner.id)} already has a kind {quoted(name)}."
                )
                continue
            self.owners[name] = plugin.mod
            bases: Any = (model, Content)
            self.models[name] = create_model(model.__name__, __base__=bases, __doc__=model.__doc__)
            if react:
                self.reactions[name] = react
            if observe:
                self.observers[name] = observe

    def _add_fields(
        self, plugin: Plugin, fields: defaultdict[str, dict[str, Any]], *, newer: bool
    ) -> None:
        for kind, name, field_type, info in plugin.registry._fields:
            if newer != (plugin.mod.newer and name not in released.MOVED_KEYS):
                continue
            if kind not in self.models:
                self._refuse(plugin, unknown("kind", kind, self.models, or_list=True))
                continue
            taken = name in fields[kind] or name in self.models[kind].model_fields
            if newer:
                full = f"{plugin.mod.folder_name}:{name}"
                name = self.newer_fields[kind][full] = full if taken else name
            elif taken:
                self._refuse(
                    plugin, f"another mod has already given each {kind} the key {quoted(name)}."
                )
            fields[kind].setdefault(name, (field_type, info))

    def _refuse(self, plugin: Plugin, message: str) -> None:
        assert plugin.mod.plugin
        self.problems.append(Problem(plugin.mod.plugin.shown, 1, message, plugin.mod.id))

    def _may_use(self, mod: FoundMod, kind: str, key: Text, problems: list[Problem]) -> bool:
        owner = self.owners.get(kind)
        if kind not in self.models:
            hint = suggest(kind, ["mod", "settings", *_NOT_KINDS, *self.models])
            if kind in PYTHON_KINDS:
                hint = " That kind of content is written in plugin.py."
            if kind in ("effect", "effects"):
                hint = " Effects go under their food: [food.my_food.effects]."
            words = f"a mod has no table {quoted(kind)}.{hint}"
            problems.append(
                key.problem(
                    words if key is kind else unknown("kind", kind, self.models, or_list=True)
                )
            )
        elif owner and not owner.built_in and owner.id not in required_by(mod, self._mods):
            remedy = f'Add requires = ["{owner.id}"] under [mod].'
            problems.append(
                key.problem(f"{quoted(kind)} is a kind of the mod {quoted(owner.id)}. {remedy}")
            )
        else:
            return True
        return False


def required_by(mod: FoundMod, mods: Mapping[str, FoundMod]) -> Collection[str]:
    """Its own id, and those of all that it requires, directly or not."""
    found = [mod.id]
    for each in found:
        found += (
            [i for i in mods[each].requires if i in mods and i not in found] if each in mods else []
        )
    return found
