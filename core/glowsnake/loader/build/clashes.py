"""Warnings about two mods that overwrite each other's patches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from glowsnake.content.names import noun
from glowsnake.content.source import Raw, Text, dotted
from glowsnake.loader.build.kind_table import required_by
from glowsnake.loader.build.merging import Entry
from glowsnake.loader.found_mod import FoundMod
from glowsnake.problems import Problem, quoted

_MOST = 100


def clashes(entries: Iterable[Entry], mods: Mapping[str, FoundMod]) -> list[Problem]:
    """One for each loser, winner and field, however many entries they clash in."""
    found: dict[tuple[str, str, tuple[str, ...]], Problem] = {}
    for entry in entries:
        last: dict[tuple[str, ...], tuple[Text, Any]] = {}
        for layer in reversed(entry.layers[1:]):
            for path, key, value in _leaves(layer, ()):
                if key.source.mod is None or mods[key.source.mod].built_in:
                    continue
                later, new = next((last[p] for p in _overlapping(path, last)), (key, value))
                last.setdefault(path, (key, value))
                loser, winner = mods[key.source.mod], mods[later.source.mod or ""]
                if new != value and len(found) < _MOST and not _related(loser, winner, mods):
                    found.setdefault(
                        (loser.id, winner.id, path[:2]), _warning(entry, path[:2], key, winner)
                    )
    return list(found.values())


def _leaves(table: Raw, above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Text, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), key, value


def _overlapping(
    path: tuple[str, ...], set_later: Mapping[tuple[str, ...], Any]
) -> Iterator[tuple[str, ...]]:
    """A later value replaces this one if it is at the same path, or at one above it."""
    return (path[:end] for end in range(1, len(path) + 1) if path[:end] in set_later)


def _related(one: FoundMod, other: FoundMod, mods: Mapping[str, FoundMod]) -> bool:
    return one.id in required_by(other, mods) or other.id in required_by(one, mods)


def _warning(entry: Entry, path: tuple[str, ...], lost: Text, winner: FoundMod) -> Problem:
    loser = lost.source.mod
    return lost.problem(
        f"the mods {quoted(loser)} and {quoted(winner.id)} both set {dotted(path)} of the"
        f" {noun(entry.kind)} {quoted(entry.id)}, and {quoted(winner.id)} wins. To keep both"
        f" lists or effects, write append in place of patch."
        " To settle it, let the one that should win require the other, or switch one off.",
        warning=True,
    )
