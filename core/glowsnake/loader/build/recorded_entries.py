"""The entries that a replay carries, so that retuning content does not spoil it."""

import json
from collections.abc import Container, Mapping
from contextlib import suppress

from pydantic_core import PydanticSerializationError

from glowsnake.content.contents import Contents
from glowsnake.content.names import Names, ResolvedSource, SwitchedOffError
from glowsnake.content.raw_tables import TOML_KINDS
from glowsnake.content.source import Text
from glowsnake.loader.build import strips
from glowsnake.loader.build.merging import Entry, Key

Recorded = Mapping[str, Mapping[str, str]]
"""By kind, then id: an entry's table, as JSON."""

_NOT_RECORDED = ("sound", "shader", "theme", "ruleset", "page")
"""Looks don't affect play, and the replay's own start has its rules."""
_LOOKS = ("icon", "sound")
"""They name files, which may have gone, so today's are used."""


def record(contents: Contents, levels: Container[str]) -> Recorded:
    """Of the levels, only those that were played."""
    recorded: dict[str, dict[str, str]] = {}
    for kind in (kind for kind in contents.models if kind not in _NOT_RECORDED):
        for full_id, entry in contents.entries[kind].items():
            if kind == "level" and full_id not in levels:
                continue
            if (kind, full_id) not in contents.as_json:
                with suppress(PydanticSerializationError):  # a mod's own type may have no JSON
                    contents.as_json[kind, full_id] = entry.model_dump_json(
                        exclude={"id", *_LOOKS},
                        exclude_unset=True,
                        exclude_none=True,
                        by_alias=True,
                    )
            if text := contents.as_json.get((kind, full_id)):
                recorded.setdefault(kind, {})[full_id] = text
    return recorded


def with_recorded_entries(
    entries: dict[Key, Entry], names: Names, recorded: Recorded, contents: Contents
) -> dict[Key, Entry]:
    """The entries as they were, in their order. One added since neither spawns nor reacts."""
    old: dict[Key, Entry] = {}
    for kind in (kind for kind in contents.models if kind not in _NOT_RECORDED):
        for full_id, text in recorded.get(kind, {}).items():
            mod, _, name = full_id.partition(":")
            if mod not in contents.settings:
                continue
            source = ResolvedSource("the replay", mod=mod)
            table = source.tag(json.loads(text), (kind, name))
            written = Text(name, source, (kind, name))
            entry = old[kind, full_id] = Entry(kind, full_id, written, [table], table=table)
            with suppress(ValueError, SwitchedOffError, KeyError):
                today = entries[names.find(kind, full_id, None)]
                looks = {*_LOOKS, *(strips.KEYS - contents.models[kind].model_fields.keys())}
                table |= {key: value for key, value in today.table.items() if key in looks}
                # `Game.changes` must still see who has patched it.
                entry.layers, entry.appends = today.layers, today.appends
            names.add(kind, full_id)
            names.off.pop((kind, full_id), None)
    for key, entry in entries.items():
        if key not in old and entry.kind == "food":
            entry.table = entry.table | {"weight": 0}
        elif key not in old and entry.kind in contents.models.keys() - TOML_KINDS.keys():
            names.off[key] = "is newer than the replay"
    return old | {key: entry for key, entry in entries.items() if key not in old}
