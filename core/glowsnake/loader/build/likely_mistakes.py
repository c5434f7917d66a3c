"""Warnings about TOML that is valid, but cannot be what its writer meant."""

import difflib
from collections.abc import Collection, Iterator

from glowsnake.content.names import Names, noun
from glowsnake.content.table import MOST_HINTS
from glowsnake.loader.build.merging import Entry
from glowsnake.problems import Problem, quoted

_SIGNS_OF_A_NEW_ENTRY = {"extends", "icon", "color", "effects", "board", "file", "notes", "spawn"}
_TYPO = 0.75
"""How alike a name and its typo are. Related names, such as door and open_door, are less so."""


def likely_mistakes(entries: Collection[Entry], names: Names) -> Iterator[Problem]:
    built_in = names.built_in
    taken = {(entry.kind, entry.key) for entry in entries if entry.mod in built_in}
    added = [entry for entry in entries if entry.mod not in built_in and not entry.code]
    for entry in added:
        if (entry.kind, entry.key) in taken and _SIGNS_OF_A_NEW_ENTRY.isdisjoint(entry.layers[0]):
            patch = f"[patch.{entry.kind}.{entry.key}]"
            words = f"this makes a second {noun(entry.kind)} {quoted(entry.key)}."
            yield entry.key.problem(f"{words} To change the first, write {patch}.", warning=True)
    only_effects = [entry for entry in added if list(entry.layers[0]) == ["effects"]]
    for entry in only_effects[:MOST_HINTS]:
        lacking = [
            other.key
            for other in added
            if (other.mod, other.kind) == (entry.mod, entry.kind) and "effects" not in other.table
        ]
        for near in difflib.get_close_matches(entry.key, lacking[:MOST_HINTS], n=1, cutoff=_TYPO):
            words = f"this makes a {entry.kind} {quoted(entry.key)} with nothing but effects."
            meant = f"[{entry.kind}.{near}.effects]"
            yield entry.key.problem(f"{words} Did you mean {meant}?", warning=True)
