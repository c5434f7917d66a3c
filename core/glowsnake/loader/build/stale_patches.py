"""Finding the key of the player's `[patch]` that has made a mod's own values wrong."""

from pydantic import ValidationError

from glowsnake.config.player_config import Config
from glowsnake.content.contents import Contents
from glowsnake.content.names import SwitchedOffError
from glowsnake.content.source import Raw, Text
from glowsnake.loader.build.merging import Entry, layered
from glowsnake.loader.build.validation import read_entry


def keys_to_blame(entry: Entry, config: Config, contents: Contents) -> list[Text]:
    """The config's keys without which an entry is valid. Empty if the mistake is a mod's.

    A rule about two keys is reported at one of them, or at the entry, whoever changed the other.
    """
    keys = [
        key
        for link in entry.lineage()
        for layer in link.layers
        for key in layer
        if isinstance(key, Text) and key.source.file == config.file
    ]
    for suspects in [*([key] for key in keys), keys] if keys else ():
        if _is_valid(entry, _table_without(entry, suspects), contents):
            return suspects
    return []


def _table_without(entry: Entry, keys: list[Text]) -> Raw:
    table = _table_without(entry.parent, keys) if entry.parent else {}
    for layer in entry.layers:
        rest = {key: value for key, value in layer.items() if all(key is not k for k in keys)}
        table = layered(entry.kind, table, rest)
    return table


def _is_valid(entry: Entry, table: Raw, contents: Contents) -> bool:
    try:
        read_entry(entry, table, contents.models, contents.scope())
    except (ValidationError, SwitchedOffError):
        return False
    return True
