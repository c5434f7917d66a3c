"""The player's config goes on applying to a mod that has been renamed."""

from collections.abc import Mapping

from glowsnake.content.header import id_from
from glowsnake.content.source import Raw, Text
from glowsnake.loader.find.folder_names import stand_ins
from glowsnake.loader.found_mod import FoundMod


def by_todays_ids(table: Raw, mods: Mapping[str, FoundMod]) -> Raw:
    """`[mods]` or `[settings]` with old ids replaced. What it says under the new id wins."""
    new_ids = {
        old: new for old, new in stand_ins(mods).items() if old in mods[new].header.renamed_from
    }
    result: Raw = {}
    for name in sorted(table, key=lambda name: id_from(name) not in new_ids):
        value = table[name]
        if new := new_ids.get(id_from(name)):
            name = Text(new, name.source, name.path) if isinstance(name, Text) else new
        before = result.get(name)
        both_tables = isinstance(before, dict) and isinstance(value, dict)
        result[name] = {**result[name], **value} if both_tables else value
    return result
