"""`extends`, `patch` and `enabled`, on raw tables, for every kind of content alike."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from glowsnake.content.code import Code
from glowsnake.content.names import Names, SwitchedOffError, noun
from glowsnake.content.raw_tables import TOML_KINDS
from glowsnake.content.source import Raw, Text, dotted
from glowsnake.problems import Problem, cycle_of, quoted

Key = tuple[str, str]
"""A kind and an id."""
EVERY = "*"
SWITCHED_OFF = "is switched off"
RENAMED_FROM = "glowsnake:renamed_from"
"""The key in full, for where a mod has a field of that name."""
_NOT_INHERITED = ("name", "description", "default", "enabled", "extends", "glyph")


@dataclass(eq=False)
class Entry:
    """One piece of content, before it is validated."""

    kind: str
    id: str
    key: Text
    """Its name, where it was defined."""
    layers: list[Raw]
    """Its definition, then each patch."""
    code: Code | None = None
    appends: list[tuple[int, Raw]] = field(default_factory=list)
    """Each with its place in load order."""
    parent: "Entry | None" = None
    table: Raw = field(default_factory=dict)
    """The layers merged, on top of the parent's."""

    @property
    def mod(self) -> str:
        return self.id.partition(":")[0]

    def last(self, key: str) -> tuple[Text, Any] | None:
        """The last of its own layers' values for a top-level key, with that key."""
        layers = (layer for layer in reversed(self.layers) if key in layer)
        return next(((k, v) for layer in layers for k, v in layer.items() if k == key), None)

    def lineage(self) -> Iterator["Entry"]:
        entry: Entry | None = self
        while entry:
            yield entry
            entry = entry.parent


def merge(base: Any, change: Any) -> Any:
    """Tables merge and other values replace. A key keeps its place, and takes its new origin."""
    if isinstance(change, dict) and _is_list_of_tables(base):
        # A list of effect tables: change the effects that it has, and add the others at the end.
        changed = [merge(table, {k: v for k, v in change.items() if k in table}) for table in base]
        added = {k: v for k, v in change.items() if not any(k in table for table in base)}
        return [*changed, added] if added else changed
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    changed_keys = {key: key for key in change}
    merged = {
        changed_keys.get(key, key): merge(value, change[key]) if key in change else value
        for key, value in base.items()
    }
    return merged | {key: value for key, value in change.items() if key not in base}


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(t, dict) for t in value)


def layered(kind: str, base: Raw, layer: Raw) -> Raw:
    """Merge a layer into an entry's table, and drop the keys that one of its own displaces."""
    displaces = TOML_KINDS[kind]._displaces if kind in TOML_KINDS else {}
    dropped = [other for key, other in displaces.items() if key in layer]
    merged: Raw = merge({key: value for key, value in base.items() if key not in dropped}, layer)
    return merged


def targets(
    entries: Mapping[Key, Entry], names: Names, changes: Raw, warnings: list[Problem]
) -> Iterator[tuple[list[Entry], Raw]]:
    """Each table under `patch` or `append`, with its entries. One for unknown content warns."""
    for kind, tables in changes.items():
        for name, table in tables.items():
            assert isinstance(name, Text)
            if name == EVERY:
                yield from _every([e for e in entries.values() if e.kind == kind], name, table)
                continue
            try:
                key = names.find(kind, name, name.source.mod)
            except SwitchedOffError:
                continue
            except ValueError as error:
                words = f"{dotted(name.path)} does nothing: {error}"
                warnings.append(name.problem(words, warning=True))
                continue
            yield [entries[key]] if key in entries else [], table


def _every(entries: list[Entry], star: Text, table: Raw) -> Iterator[tuple[list[Entry], Raw]]:
    """A mod that switches off a whole kind means to put its own entries in their place."""
    if table.get("enabled") is not False:
        yield entries, table
        return
    own = [entry for entry in entries if entry.mod == star.source.mod]
    others = [entry for entry in entries if entry.mod != star.source.mod]
    yield others, table
    yield own, {key: value for key, value in table.items() if key != "enabled"}


def add_old_names(entry: Entry, names: Names, *, is_field: bool) -> list[Problem]:
    """`is_field`: a mod has given the kind a field `renamed_from`, so only the full key counts."""
    if entry.layers[0].keys().isdisjoint((RENAMED_FROM, "renamed_from")):
        return []  # every load asks this of every entry that is installed
    for old_id in old_ids(entry, is_field=is_field):
        names.add_old_name(entry.kind, old_id, entry.id)
    bad = [key for key, name in _old_names(entry, is_field) if not _is_name(name)]
    return [
        key.problem(f'{dotted(key.path)} must list old names: ["old_name"].') for key in bad[:1]
    ]


def old_ids(entry: Entry, *, is_field: bool) -> list[str]:
    """What its `renamed_from` lists, in full."""
    listed = (str(name) for _, name in _old_names(entry, is_field) if _is_name(name))
    return [name if ":" in name else f"{entry.mod}:{name}" for name in listed]


def _old_names(entry: Entry, is_field: bool) -> Iterator[tuple[Any, Any]]:
    """Each with the key that lists it."""
    keys = (RENAMED_FROM,) if is_field else (RENAMED_FROM, "renamed_from")
    for key, old in entry.layers[0].items():
        if key in keys:
            yield from ((key, name) for name in (old if isinstance(old, list) else [old]))


def _is_name(name: object) -> bool:
    return isinstance(name, str) and bool(name.rpartition(":")[2])


def inherit(entries: Mapping[Key, Entry], names: Names) -> list[Problem]:
    """Work out each entry's table. One whose parent is missing is marked as off in `names`."""
    problems: list[Problem] = []
    for entry in entries.values():
        problems += _find_parent(entry, entries, names)
    done: set[Entry] = set()
    for entry in entries.values():
        for link in reversed(_unfinished_lineage(entry, done, names, problems)):
            _fill_table(link, names)
            done.add(link)
    # Last, since an entry may extend one that is only switched off.
    for entry in entries.values():
        problems += _follow_enabled(entry, names)
    return problems


def _unfinished_lineage(
    entry: Entry, done: set[Entry], names: Names, problems: list[Problem]
) -> list[Entry]:
    """The entry and its ancestors, up to one that is done. A cycle is reported, and cut."""
    chain: dict[Entry, None] = {}  # a set that keeps its order
    for link in entry.lineage():
        if link in done:
            break
        if link in chain:
            problems.append(_cycle(link))
            last = next(reversed(chain))
            names.off[last.kind, last.id] = "has errors"
            last.parent = None
            break
        chain[link] = None
    return list(chain)


def _fill_table(entry: Entry, names: Names) -> None:
    """Its parent's table must be finished."""
    parent = entry.parent
    inherited = parent.table if parent else {}
    entry.table = {key: value for key, value in inherited.items() if key not in _NOT_INHERITED}
    for layer in entry.layers:
        entry.table = layered(entry.kind, entry.table, layer)
    if parent and (parent.kind, parent.id) in names.off:
        names.off[entry.kind, entry.id] = f"extends {quoted(parent.id)}, which is left out"


def _follow_enabled(entry: Entry, names: Names) -> list[Problem]:
    key, enabled = entry.last("enabled") or (entry.key, True)
    if not isinstance(enabled, bool):
        return [key.problem(f"{dotted(key.path)} must be true or false, without quotes.")]
    if not enabled:
        names.off[entry.kind, entry.id] = SWITCHED_OFF
    return []


def _find_parent(entry: Entry, entries: Mapping[Key, Entry], names: Names) -> list[Problem]:
    key, name = entry.last("extends") or (entry.key, None)
    if name is None or entry.code:
        return []
    try:
        if not isinstance(name, Text):
            raise ValueError(f"give the name of one {noun(entry.kind)}, in quotes.")
        found = names.find(entry.kind, name, name.source.mod)
        if found == (entry.kind, entry.id) and ":" not in name:
            found = names.find_parent(entry.kind, name, entry.id) or found
        if found not in entries:
            raise SwitchedOffError(f"{quoted(found[1])} {names.off[found]}")
    except SwitchedOffError as error:
        names.off[entry.kind, entry.id] = f"is left out: {error}"
        return []
    except ValueError as error:
        names.off[entry.kind, entry.id] = "has errors"
        return [key.problem(f"{dotted(key.path)}: {error}")]
    entry.parent = entries[found]
    return []


def _cycle(entry: Entry) -> Problem:
    cycle = [entry.id]
    link = entry.parent
    while link and link is not entry:
        cycle.append(link.id)
        link = link.parent
    key = (entry.last("extends") or (entry.key, None))[0]
    return key.problem(f"{dotted(key.path)} forms a cycle: {cycle_of(cycle)}.")
