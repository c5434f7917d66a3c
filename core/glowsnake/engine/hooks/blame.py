"""Which mod is to blame for a fault, or for work, and at which line."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Any, NamedTuple, Protocol

from glowsnake.content.contents import Contents
from glowsnake.content.names import PLAYER
from glowsnake.content.source import Text
from glowsnake.problems import last_line_in


class Caller(Protocol):
    """A function of a mod, or an effect that a mod wrote in TOML."""

    @property
    def mod(self) -> str: ...
    def place(self) -> tuple[str, int]: ...


def suspect(stack: Sequence[Caller], built_in: Container[str]) -> Caller:
    """The innermost caller that is not built in: a built-in effect only follows orders."""
    for caller in reversed(stack):
        if caller.mod not in built_in:
            return caller
    return stack[-1]


def busiest(callers: Sequence[Caller], built_in: Container[str]) -> Caller:
    """A caller from the mod that made most of these calls; an added mod, if one had a share."""
    counts = Counter(caller.mod for caller in callers)
    added = [mod for mod in counts if mod not in built_in and counts[mod] * 16 > len(callers)]
    added = [mod for mod in added if mod != PLAYER] or added
    worst = max(added or counts, key=counts.__getitem__)
    return next(caller for caller in callers if caller.mod == worst)


def place_of_fault(contents: Contents, culprit: Caller, error: BaseException) -> tuple[str, int]:
    loaded = contents.mods.get(culprit.mod)
    place = (loaded and last_line_in(error, loaded.package)) or culprit.place()
    return (loaded.code_file, 1) if loaded and not place[1] else place  # effects from Python


class Author(NamedTuple):
    """Who wrote a key of an entry, after all patches and `extends`."""

    mod: str
    key: str

    def place(self) -> tuple[str, int]:
        if isinstance(self.key, Text):
            return self.key.source.file, self.key.source.line(self.key.path)
        return self.key, 0


def author_of(table: Any, *path: str) -> Author | None:
    """None if the table has no such key."""
    for part in path[:-1]:
        table = table.get(part) if isinstance(table, dict) else None
    for key in table if isinstance(table, dict) else ():
        if key == path[-1]:
            return Author((key.source.mod if isinstance(key, Text) else None) or PLAYER, key)
    return None
