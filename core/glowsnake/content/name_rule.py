"""The one rule for names.

Everything has a full name, `mod:name`. A short name means the writer's own, then that of a mod
which it requires, then the game's. To the player and to programs it means an added mod's, then
the game's.
"""

import sys
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

BUILTIN_PREFIX = "builtin_"
"""In front of the id of a shipped mod, while an added mod has that id."""
CORE = "glowsnake"
"""Stands for the mod in the full name of one of the core's hooks or kinds."""
MOD_ID = "__glowsnake_mod__"
"""A global of each module of a mod, which holds the mod's id."""


def free_id(mod_id: str, taken: Container[str]) -> str:
    """The id for a shipped mod, when added mods have the `taken` ones."""
    while mod_id in taken:
        mod_id = BUILTIN_PREFIX + mod_id
    return mod_id


def calling_mod() -> str | None:
    """The mod whose code has called the function that asks. None for any other code."""
    mod: str | None = sys._getframe(2).f_globals.get(MOD_ID)
    return mod


@dataclass(frozen=True)
class NameRule:
    """What the rule needs to know about the installed mods."""

    built_in: frozenset[str] = frozenset()
    """The built-in plugins, and the mods that replace one."""
    shipped: frozenset[str] = frozenset()
    requires: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The mods that each mod requires directly."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """For a name that a mod is also known by, its id."""
    absent: Collection[str] = ()
    """The mods that are installed but not in use."""

    def owners_meant(
        self, name: str, owners: Collection[str], writer: str | None, *, loose: bool = False
    ) -> list[str]:
        """Which of the `owners`, who all have something of this name, the writer means.

        More than one means that the name is ambiguous. With `loose`, a short name may as a last
        resort be that of any mod.
        """
        prefix, colon, _ = name.rpartition(":")
        groups = self._named_by(prefix) if colon else self._in_reach_of(writer, owners, loose)
        for group in groups:
            if meant := [owner for owner in owners if owner in group]:
                return meant
        return []

    def as_written_by(self, writer: str | None, name: str) -> str:
        """A shipped mod that writes `fruit:apple` means the shipped `fruit`, whatever its id is."""
        prefix, colon, short = name.rpartition(":")
        if colon and writer in self.shipped and self.aliases.get(prefix) in self.shipped:
            return f"{self.aliases[prefix]}:{short}"
        return name

    def _named_by(self, prefix: str) -> list[set[str]]:
        """`builtin_fruit` is the shipped `fruit` even while that has its usual id."""
        ids = [prefix, self.aliases.get(prefix)]
        if prefix.startswith(BUILTIN_PREFIX) and prefix not in self.shipped:
            usual = prefix.removeprefix(BUILTIN_PREFIX)
            ids += [usual] if usual in self.shipped or usual in self.built_in else []
        return [{each} for each in sorted(filter(None, ids), key=lambda id_: id_ in self.absent)]

    def _in_reach_of(
        self, writer: str | None, owners: Collection[str], loose: bool
    ) -> Iterator[Collection[str]]:
        """Groups of mods, the nearest first."""
        games = {CORE, *self.built_in}
        in_use = {owner for owner in owners if owner not in self.absent}
        if writer is None:
            yield in_use - games - self.shipped
        else:
            yield from self._required_by(writer)
        yield games
        if loose or writer is None:
            yield in_use
            yield owners

    def _required_by(self, writer: str) -> Iterator[set[str]]:
        """The writer itself, then what it requires, then what those require, and so on."""
        seen, group = set[str](), {writer}
        while group:
            yield group
            seen |= group
            group = {needed for mod in group for needed in self.requires.get(mod, ())} - seen


class Namespace:
    """The kinds, the hooks, or the added keys of one kind, each under a key of its own.

    That key is the short name for the one that the player means by it, and the full name for
    any other. So it is the short name unless two mods have chosen the same one.
    """

    def __init__(
        self, rule: NameRule, named: Iterable[tuple[str, str]], cores: Collection[str] = ()
    ) -> None:
        """`named` has the mod and the short name of each. The `cores` names keep their keys."""
        self._rule = rule
        self._keys: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """By short name, then mod."""
        for mod, name in named:
            self._keys[name][mod] = f"{mod}:{name}"
        for name in cores:
            self._keys[name][CORE] = name
        for name, keys in self._keys.items():
            if name in cores:
                continue
            nearest = min(map(self._distance_from_player, keys))
            first, *rivals = (mod for mod in keys if self._distance_from_player(mod) == nearest)
            if not rivals:
                keys[first] = name
        self.shared = frozenset(name for name, keys in self._keys.items() if len(keys) > 1)
        """The short names that more than one mod has."""

    def key_of(self, mod: str, name: str) -> str:
        """The key of what this mod has declared."""
        return self._keys[name][mod]

    def find(self, name: str, writer: str | None) -> str:
        """The key of what the writer means. An unknown or ambiguous name comes back as it is."""
        if ":" not in name and (writer is None or name not in self.shared):
            return name
        keys = self._keys.get(name.rpartition(":")[2], {})
        written = self._rule.as_written_by(writer, name)
        owners = self._rule.owners_meant(written, keys, writer)
        return keys[owners[0]] if len(owners) == 1 else name

    def _distance_from_player(self, mod: str) -> int:
        """An added mod, then a bundled one that has been switched on, then the game itself."""
        if mod == CORE or mod in self._rule.built_in:
            return 2
        return 1 if mod in self._rule.shipped else 0


NO_NAMES = Namespace(NameRule(), ())
