"""Which content there is, and what a name means to the mod that wrote it."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

from glowsnake.content.code import Term
from glowsnake.content.name_rule import BUILTIN_PREFIX, CORE, NO_NAMES, NameRule
from glowsnake.content.source import Source, Text
from glowsnake.content.table import MOST_HINTS, UnknownNameError
from glowsnake.problems import quoted, suggest

PLAYER = "<player>"
"""Stands for the mod when the player's config or command line wrote something."""
_NOUNS = {
    "ai": "AI",
    "walls": "wall mode",
    "collisions": "collision rule",
    "respawn": "respawn rule",
    "save": "save format",
    "item": "food or tile",
}

SOUND_SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")


class SwitchedOffError(Exception):
    """The name is known, but its content is not in play.

    It is not a `ValueError`, so pydantic lets it through to a caller that can skip the content.
    """


def noun(kind: str) -> str:
    return _NOUNS.get(kind, kind)


class ResolvedSource(Source):
    """A table that the game has written. Its names are ids, whichever mod it is said to be of."""


class _Candidate(NamedTuple):
    kind: str
    id: str
    owner: str
    """The mod that has the name. For an old name, it may not be the mod of the id."""


class Names:
    """The ids of all content, switched on or off."""

    def __init__(self, rule: NameRule, absent_mods: dict[str, str]) -> None:
        self.rule, self.built_in = rule, rule.built_in
        self.kinds = self.hooks = NO_NAMES
        self.terms: dict[str, Term] = {}
        """What mods have added to formulas, by `Term.key`."""
        self.first_names: dict[tuple[str, str], str] = {}
        """The oldest id of each entry that has been renamed."""
        self.off: dict[tuple[str, str], str] = {}
        """The entries that are not in play, with the reason."""
        self.absent_mods = absent_mods
        """The same for whole mods. Their code has not run, so any name in them may exist."""
        self.deleted_plugins: Collection[str] = ()
        """Built-in plugins whose folders are gone. Nothing is known of what they declared."""
        self._ids: defaultdict[str, dict[str, dict[str, str]]] = defaultdict(dict)
        """By kind, then short name, then mod."""
        self._hints = 0

    @property
    def not_running(self) -> dict[str, str]:
        """The absent mods and the deleted plugins, with the reason."""
        return dict.fromkeys(self.deleted_plugins, "is not installed") | self.absent_mods

    def add(self, kind: str, full_id: str) -> None:
        mod, _, short = full_id.partition(":")
        self._ids[kind].setdefault(short, {})[mod] = full_id

    def add_old_name(self, kind: str, old_id: str, full_id: str) -> None:
        """An entry that really has that name keeps it."""
        mod, _, short = old_id.partition(":")
        self._ids[kind].setdefault(short, {}).setdefault(mod, full_id)
        self.first_names.setdefault((kind, full_id), old_id)

    def find(
        self, kind: str, name: str, mod: str | None, *, loose: bool = False
    ) -> tuple[str, str]:
        """The kind and id that a name means, in play or not. The kind `item` is food or tile."""
        kinds = ("food", "tile") if kind == "item" else (kind,)
        if isinstance(name, Text) and not isinstance(name.source, ResolvedSource):
            name = self.rule.as_written_by(mod, name)
        owner, _, short = name.rpartition(":")
        found = [
            _Candidate(each_kind, full_id, its_owner)
            for each_kind in kinds
            for its_owner, full_id in self._ids[each_kind].get(short, {}).items()
        ]
        meant = self.rule.owners_meant(name, {each.owner for each in found}, mod, loose=loose)
        matches = list(dict.fromkeys((each.kind, each.id) for each in found if each.owner in meant))
        if len(matches) == 1:
            return matches[0]
        if matches:
            options = " or ".join(f"the {each} {quoted(id_)}" for each, id_ in matches[:4])
            raise ValueError(f"{quoted(name)} could be {options}. Use a full id.")
        if (absent := owner or mod) in self.absent_mods:
            raise SwitchedOffError(f"the mod {quoted(absent)} {self.absent_mods[absent or '']}")
        if self.deleted_plugins and not any(self._ids[each] for each in kinds):
            raise SwitchedOffError(f"no {noun(kind)} is installed")
        if self._is_missing_mod(owner, [each.owner for each in found]):
            hint = f" It needs the mod {owner}, which is not installed."
        else:
            hint = f" Did you mean {quoted(found[0].id)}?" if found else self._hint(kinds, short)
        if kind == "sound" and name.lower().endswith(SOUND_SUFFIXES):
            hint = (
                f" Give the file a name, in a [sound.mine] with file = {quoted(name)},"
                ' and write "mine" here.'
            )
        raise UnknownNameError(f"there is no {noun(kind)} {quoted(name)}.{hint}")

    def terms_meant(self, word: str, mod: str | None) -> list[Term]:
        """The additions to formulas that a mod means by a word."""
        terms = [term for term in self.terms.values() if term.word == word]
        meant = self.rule.owners_meant(word, {term.run.mod for term in terms}, mod)
        return [term for term in terms if term.run.mod in meant]

    def _is_missing_mod(self, owner: str, namesakes: list[str]) -> bool:
        """Unless it looks like a typo for one of the mods that have something of that name."""
        known = {CORE, *self.rule.requires, *self.rule.aliases}
        is_an_id = bool(re.fullmatch(r"\w{1,200}", owner)) and owner == owner.lower()
        is_installed = owner in known or owner.removeprefix(BUILTIN_PREFIX) in known
        return is_an_id and not is_installed and not get_close_matches(owner, namesakes, cutoff=0.8)

    def find_parent(self, kind: str, name: str, child: str) -> tuple[str, str] | None:
        """`[food.apple]` with `extends = "apple"` means the next nearest apple, not itself."""
        mod = child.partition(":")[0]
        by_owner = self._ids[kind].get(name, {})
        others = {owner: full_id for owner, full_id in by_owner.items() if full_id != child}
        meant = self.rule.owners_meant(name, others, mod)
        return (kind, others[meant[0]]) if len(meant) == 1 else None

    def _hint(self, kinds: tuple[str, ...], name: str) -> str:
        self._hints += 1
        if self._hints > MOST_HINTS * 10:
            return ""
        return suggest(name, [known for kind in kinds for known in self._ids[kind]], or_list=True)


@dataclass
class Scope:
    """The context in which a table is validated."""

    names: Names
    effects: dict[str, Any]
    """Each `Effect`, by id."""
    asset: Callable[[str, str | None, str], str]
    """Checks a file or icon, given its name, its mod and its sort, and returns its key."""
    mod: str | None = None
    """The mod that wrote any string which is not a `Text`."""
    loose: bool = False
    """Whether a short name may mean any mod's content."""
    lost: frozenset[str] = frozenset()
    """Mods that have changed or gone since the table was saved."""
    settings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    events: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The arguments of each event."""
    arguments: Collection[str] | None = ()
    """The event's arguments that formulas may name here. None: they were checked before."""
    needs_snake: bool = False
    """Set by an effect or a formula that needs one."""
    full_names: dict[int, tuple[Text, str]] = field(default_factory=dict)
    """By its `id()`: a name or a formula, and how to write it so that any mod can read it."""
    used: set[tuple[str, str, str | None]] = field(default_factory=set)
    """Each reference that has been resolved: its kind, its id and the mod that wrote it."""

    def author(self, text: str) -> str | None:
        return text.source.mod if isinstance(text, Text) else self.mod

    def note(self, written: object, in_full: str) -> str:
        if isinstance(written, Text):
            self.full_names[id(written)] = (written, in_full)
        return in_full

    def find(self, kind: str, name: str, mod: str | None) -> tuple[str, str]:
        """The kind and id of content, in play or not."""
        try:
            return self.names.find(kind, name, mod, loose=self.loose)
        except UnknownNameError:
            if (name.rpartition(":")[0] or mod) in self.lost:
                raise SwitchedOffError(f"the {noun(kind)} {quoted(name)} is gone") from None
            raise

    def resolve(self, kind: str, name: str) -> str:
        """The id of content in play."""
        return self.resolve_with_kind(kind, name)[1]

    def resolve_with_kind(self, kind: str, name: str) -> tuple[str, str]:
        entry = self.find(kind, name, self.author(name))
        if entry in self.names.off:
            reason = self.names.off[entry]
            raise SwitchedOffError(f"the {noun(entry[0])} {quoted(entry[1])} {reason}")
        self.used.add((*entry, self.author(name)))
        self.note(name, entry[1])
        return entry
