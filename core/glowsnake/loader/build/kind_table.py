"""The kinds of TOML content of one catalog: the core's, mods' own, and the fields that mods add."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

from pydantic import create_model

from glowsnake.content.code import PYTHON_KINDS, Callback
from glowsnake.content.kinds import Content
from glowsnake.content.name_rule import NameRule, Namespace
from glowsnake.content.raw_tables import SHAREABLE_KINDS, TOML_KINDS, entry_tables
from glowsnake.content.source import Raw, Text
from glowsnake.loader.build.keyed_call import KeyedCall
from glowsnake.loader.code.plugins import Plugin
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem, quoted, suggest, unknown

_NOT_KINDS = ("patch", "append")
_Fields = dict[tuple[str, str], Any]
"""By mod and name, the type and the details of each key that is added to a kind."""
_shared_model = lru_cache(maxsize=64)(KeyedCall.run)
"""Catalogs share the models that only built-in plugins shape. Making them is a third of a load.

For that, the type of a plugin's field must be equal each time, so one with a `Field` is a global.
"""


class KindTable:
    """Kinds and added keys are known here by their keys in a `Namespace`."""

    def __init__(
        self, plugins: Iterable[Plugin], mods: Mapping[str, FoundMod], rule: NameRule
    ) -> None:
        self.models: dict[str, type[Content]] = dict(TOML_KINDS)
        self.owners: dict[str, FoundMod] = {}
        """The mod that has registered each kind which is not the core's."""
        self.key_owners: dict[tuple[str, str], str] = {}
        """By kind and key, the id of the mod that has added the key."""
        self.reactions: dict[str, Callback] = {}
        self.observers: dict[str, Callback] = {}
        self.checks: defaultdict[str, list[Callback]] = defaultdict(list)
        self.problems: list[Problem] = []
        self.lacks_plugins = False
        """Whether a built-in plugin's folder is gone, and with it kinds that others may use."""
        self._mods = mods
        plugins = sorted(plugins, key=lambda plugin: not plugin.mod.built_in)
        named = [(each.mod.id, name) for each in plugins for name, *_ in each.registry._kinds]
        self.names = Namespace(rule, named, SHAREABLE_KINDS)
        for plugin in plugins:
            self._add_kinds(plugin)
        for kind, fields in self._fields_by_kind(plugins).items():
            self._add_fields(kind, fields, rule)

    def tables_of(
        self, mod: FoundMod, more: Iterable[tuple[str, Text, Raw]], problems: list[Problem] | None
    ) -> list[tuple[str, Text, Raw]]:
        """The entries that a mod defines: those in its TOML, and `more` from its code."""
        found, written = [], self._with_kinds_resolved(mod.tables)
        if problems is None:  # nobody will read them, and finding a mistake's line is slow
            problems, written = [], {k: v for k, v in written.items() if k in self.models}
        for kind, tables in written.items():
            if kind not in _NOT_KINDS and self._may_use(mod, kind, kind, problems):
                found += [
                    (str(kind), *each) for each in entry_tables(tables, kind, problems).items()
                ]
        order = list(self.models)
        found.sort(key=lambda each: order.index(each[0]))
        for written_kind, name, table in more:
            if self._may_use(mod, kind := self.names.find(written_kind, mod.id), name, problems):
                found.append((kind, name, table))
        return found

    def changes(self, tables: Raw, verb: str, may_exist: bool, problems: list[Problem]) -> Raw:
        """A `patch` or `append` table without unknown kinds. One that `may_exist` only warns."""
        known = {}
        for kind, entries in self._with_kinds_resolved(tables).items():
            if kind in self.models or kind in PYTHON_KINDS:
                entries = entry_tables(entries, kind, problems)
                known[kind] = {
                    name: self.with_keys_resolved(kind, table) for name, table in entries.items()
                }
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

    def with_keys_resolved(self, kind: str, table: Raw) -> Raw:
        """An entry's table, with each added key as the kind's model has it."""
        keys = self.models.get(kind, Content)._added_keys
        return {_resolved(key, keys): value for key, value in table.items()}

    def _with_kinds_resolved(self, tables: Raw) -> Raw:
        resolved: Raw = {}
        for written, entries in tables.items():
            kind = _resolved(written, self.names)
            before = resolved.get(kind)  # it may be written both short and in full
            both = isinstance(before, dict) and isinstance(entries, dict)
            resolved[kind] = before | entries if both else entries
        return resolved

    def _add_kinds(self, plugin: Plugin) -> None:
        for name, model, react, observe in plugin.registry._kinds:
            kind = self.names.key_of(plugin.mod.id, name)
            if kind in self.owners:
                self._refuse(plugin, f"the kind {quoted(name)} is registered twice.")
                continue
            self.owners[kind] = plugin.mod
            call = KeyedCall((kind, model), partial(_as_content, model))
            self.models[kind] = _shared_model(call) if _is_ours(plugin.mod) else call.run()
            if react:
                self.reactions[kind] = react
            if observe:
                self.observers[kind] = observe
            if check := plugin.registry._checks.get(name):
                self.checks[kind].append(check)
        for written, check in plugin.registry._field_checks:
            self.checks[self.names.find(written, plugin.mod.id)].append(check)

    def _fields_by_kind(self, plugins: Iterable[Plugin]) -> dict[str, _Fields]:
        fields: defaultdict[str, _Fields] = defaultdict(dict)
        for plugin in plugins:
            for written, name, field_type, info in plugin.registry._fields:
                kind = self.names.find(written, plugin.mod.id)
                if kind not in self.models:
                    self._refuse(plugin, unknown("kind", kind, self.models, or_list=True))
                elif (
                    name in self.models[kind].model_fields or (plugin.mod.id, name) in fields[kind]
                ):
                    self._refuse(plugin, f"a {kind} already has the key {quoted(name)}.")
                else:
                    fields[kind][plugin.mod.id, name] = (field_type, info)
        return fields

    def _add_fields(self, kind: str, fields: _Fields, rule: NameRule) -> None:
        keys, base = Namespace(rule, fields), self.models[kind]
        make = partial(_with_fields, base, fields, keys)
        owner = self.owners.get(kind)
        shapers = [self._mods[mod] for mod, _ in fields] + ([owner] if owner else [])
        if keys.shared or not all(map(_is_ours, shapers)):
            self.models[kind] = make()
        else:
            # While no two keys share a name, this is all of the rule that their names depend on.
            names = rule.built_in, rule.shipped, frozenset(rule.aliases.items())
            shape = tuple((*key, hint, repr(info)) for key, (hint, info) in fields.items())
            self.models[kind] = _shared_model(KeyedCall((base, shape, names), make))
        self.key_owners |= {(kind, keys.key_of(mod, name)): mod for mod, name in fields}

    def _refuse(self, plugin: Plugin, message: str) -> None:
        assert plugin.mod.plugin
        self.problems.append(Problem(plugin.mod.plugin.shown, 1, message, plugin.mod.id))

    def _may_use(self, mod: FoundMod, kind: str, key: Text, problems: list[Problem]) -> bool:
        owner = self.owners.get(kind)
        if kind not in self.models and mod.shipped and self.lacks_plugins:
            return False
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


def _is_ours(mod: FoundMod) -> bool:
    return mod.origin == "built-in"


def _as_content(model: Any) -> type[Content]:
    bases: Any = (model, Content)
    return create_model(model.__name__, __base__=bases, __doc__=model.__doc__)


def _with_fields(base: type[Content], fields: _Fields, keys: Namespace) -> type[Content]:
    added = {keys.key_of(mod, name): field for (mod, name), field in fields.items()}
    model: type[Content] = create_model(base.__name__, __base__=base, __doc__=base.__doc__, **added)
    model._added_keys = keys
    return model


def _resolved(name: Any, names: Namespace) -> Any:
    """A key of a table, as its writer means it. It keeps its place in the file."""
    if not isinstance(name, Text):
        return names.find(name, None)
    key = names.find(name, name.source.mod)
    return name if key == name else Text(key, name.source, name.path)


def required_by(mod: FoundMod, mods: Mapping[str, FoundMod]) -> Collection[str]:
    """Its own id, and those of all that it requires, directly or not."""
    found = [mod.id]
    for each in found:
        if each in mods:
            found += [
                other for other in mods[each].requires if other in mods and other not in found
            ]
    return found
