"""Which file set each field of an entry, and which values it overruled."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from glowsnake.api.catalog import Catalog
from glowsnake.content.header import id_from
from glowsnake.content.names import SwitchedOffError, noun
from glowsnake.content.source import Raw, Text, untag
from glowsnake.loader.build.merging import Entry
from glowsnake.problems import GlowsnakeError, quoted, unknown


@dataclass(frozen=True)
class Word:
    """The value that one file gives one field."""

    value: Any
    place: str
    """`file:line`."""
    mod: str | None
    """None for the player's config."""
    patch: bool


@dataclass(frozen=True)
class Explanation:
    """One entry, and who set each of its fields."""

    kind: str
    id: str
    place: str
    state: str
    """The end of a sentence about it, such as `is in play`."""
    fields: dict[str, list[Word]]
    """By dotted key: the value in force, then those that it overruled, latest first."""
    defaults: dict[str, Any]
    """The fields that no file sets."""
    table: dict[str, Any]
    """What the files set in all, as one table of TOML."""

    def fights(self) -> dict[str, list[str]]:
        """For each field that mods patch to different values, those mods, latest first."""
        found = {}
        for name, words in self.fields.items():
            patches = [word for word in words if word.patch and word.mod]
            mods = list(dict.fromkeys(str(word.mod) for word in patches))
            if len(mods) > 1 and any(word.value != patches[0].value for word in patches):
                found[name] = mods
        return found


def explain(catalog: Catalog, name: str) -> list[Explanation]:
    """Each entry that `apple`, `fruit:apple` or `food.apple` can mean; else those of a mod."""
    entries = catalog._build.entries.values()
    kind, dot, rest = name.partition(".")
    known = catalog._build.contents.kinds
    kinds, name = ((kind,), rest) if dot and kind in known else (known, name)
    found = [e for e in entries if e.kind in kinds and name in (e.id, e.key)]
    if found := found or [entry for entry in entries if entry.mod == id_from(name)]:
        return [_explain(catalog, entry) for entry in found]
    if mod := catalog.mods.get(id_from(name)):
        state = "adds no entry of its own" if mod.state == "on" else mod.reason
        raise GlowsnakeError(f"the mod {quoted(mod.id)} {state}.")
    for kind in kinds:
        try:
            catalog._build.contents.scope().resolve(kind, name)
        except SwitchedOffError as error:
            raise GlowsnakeError(f"{error}.") from None
        except ValueError:
            continue
    choices = [entry.id if ":" in name else str(entry.key) for entry in entries]
    raise GlowsnakeError(unknown("entry", name, choices))


def _explain(catalog: Catalog, entry: Entry) -> Explanation:
    history: defaultdict[str, list[tuple[Text, Any]]] = defaultdict(list)
    for link in entry.lineage():
        for layer in reversed(link.layers):
            for name, key, value in _leaves(layer):
                history[name].append((key, value))
    final = list(_leaves(entry.table))
    holding = {id(key) for _, key, _ in final}
    fields: dict[str, list[Word]] = {}
    for name, key, value in final:
        overruled = [said for said in history.pop(name, ()) if id(said[0]) not in holding]
        while name in fields:
            name += " (again)"  # in a list of tables, an effect may repeat
        fields[name] = [_word(*said) for said in [(key, value), *overruled]]
    content = catalog.content(entry.kind).get(entry.id)
    defaults = {}
    if content and entry.code:
        defaults = {"name": content.name, "description": content.description}
    elif content:
        defaults = content.model_dump(mode="json", exclude={"id", "lineage", *entry.table})
    return Explanation(
        kind=noun(entry.kind),
        id=entry.id,
        place=_place(entry.key),
        state=catalog.left_out(entry.kind).get(entry.id, "is in play"),
        fields=fields,
        defaults={key: value for key, value in defaults.items() if key not in entry.table},
        table=untag(entry.table),
    )


def _leaves(table: Raw, above: str = "") -> Iterator[tuple[str, Text, Any]]:
    for key, value in table.items():
        parts = value if isinstance(value, list) and not above else [value]
        if parts and all(isinstance(part, dict) and part for part in parts):
            for part in parts:
                yield from _leaves(part, f"{above}{key}.")
        else:
            yield f"{above}{key}", key, value


def _word(key: Text, value: Any) -> Word:
    return Word(untag(value), _place(key), key.source.mod, key.path[0] == "patch")


def _place(key: Text) -> str:
    return f"{key.source.file}:{key.source.line(key.path)}"
