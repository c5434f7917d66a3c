"""Which content there is, and what a name means to the mod that wrote it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from glowsnake.content.source import Text
from glowsnake.content.table import MOST_HINTS, UnknownNameError
from glowsnake.problems import quoted, suggest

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


class Names:
    """The ids of all content, switched on or off."""

    def __init__(self, built_in: frozenset[str]) -> None:
        self.built_in = built_in
        self.off: dict[tuple[str, str], str] = {}
        """The entries that are not in play, with the reason."""
        self.absent_mods: dict[str, str] = {}
        """The same for whole mods. Their code has not run, so any name in them may exist."""
        self.aliases: dict[str, str] = {}
        """The mod in which a full name is looked for when its own mod does not have it."""
        self._ids: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        self._hints = 0

    def add(self, kind: str, full_id: str) -> None:
        self._ids[kind].setdefault(full_id.partition(":")[2], []).append(full_id)

    def find(
        self, kind: str, name: str, mod: str | None, *, loose: bool = False
    ) -> tuple[str, str]:
        """The kind and id that a name means, in play or not. The kind `item` is food or tile."""
        kinds = ("food", "tile") if kind == "item" else (kind,)
        owner, colon, bare = name.rpartition(":")
        found = [(each, id_) for each in kinds for id_ in self._ids[each].get(bare, ())]
        tests: list[Callable[[str], bool]] = [lambda other: other == owner]
        if owner in self.aliases:
            tests.append(lambda other: other == self.aliases[owner])
        if not colon:
            tests = [lambda other: other == mod, self.built_in.__contains__]
            if loose or mod is None:
                tests += [lambda other: other not in self.absent_mods, bool]
        for test in tests:
            matches = [match for match in found if test(match[1].partition(":")[0])]
            if len(matches) == 1:
                return matches[0]
            if matches:
                options = " or ".join(f"the {each} {quoted(id_)}" for each, id_ in matches[:4])
                raise ValueError(f"{quoted(name)} could be {options}. Use a full id.")
        if (absent := owner or mod) in self.absent_mods:
            raise SwitchedOffError(f"the mod {quoted(absent)} {self.absent_mods[absent or '']}")
        hint = f" Did you mean {quoted(found[0][1])}?" if found else self._hint(kinds, bare)
        if kind == "sound" and name.lower().endswith(SOUND_SUFFIXES):
            hint = f" Give the file a name first: [sound.mine] with file = {quoted(name)}."
        raise UnknownNameError(f"there is no {noun(kind)} {quoted(name)}.{hint}")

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
    """Whether a bare name may mean any mod's content."""
    lost: frozenset[str] = frozenset()
    """Mods that have changed or gone since the table was saved."""
    used: set[tuple[str, str, str | None]] = field(default_factory=set)
    """Each reference that has been resolved: its kind, its id and the mod that wrote it."""

    def author(self, text: str) -> str | None:
        return text.source.mod if isinstance(text, Text) else self.mod

    def resolve(self, kind: str, name: str) -> str:
        """The id of content in play."""
        return self.resolve_with_kind(kind, name)[1]

    def resolve_with_kind(self, kind: str, name: str) -> tuple[str, str]:
        try:
            entry = self.names.find(kind, name, self.author(name), loose=self.loose)
        except UnknownNameError:
            if name.partition(":")[0] in self.lost:
                raise SwitchedOffError(f"the {noun(kind)} {quoted(name)} is gone") from None
            raise
        if entry in self.names.off:
            reason = self.names.off[entry]
            raise SwitchedOffError(f"the {noun(entry[0])} {quoted(entry[1])} {reason}")
        self.used.add((*entry, self.author(name)))
        return entry
