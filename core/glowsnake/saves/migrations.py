"""The versions of the save and the replay. A step gets data that has not been validated yet."""

import json
from typing import Any

from glowsnake.content.name_rule import free_id
from glowsnake.files.formats import Format
from glowsnake.saves.mod_migrations import mark_old_mods, with_todays_keys


def _switch_on_endings(save: dict[str, Any]) -> dict[str, Any]:
    """In version 1 the engine applied `ends_with_humans`. Now a plugin does, and a save switches
    on only the mods that it lists."""
    mods, rules = save.get("mods"), save.get("rules")
    if not (isinstance(mods, list) and isinstance(rules, dict) and rules.get("ends_with_humans")):
        return save
    taken = [str(mod.get("id")) for mod in mods if isinstance(mod, dict)]
    plugin = {
        "id": free_id("endings", taken),
        "version": "1.0.0",
        "fingerprint": "",
        "settings": {},
    }
    return save | {"mods": [*mods, plugin]}


def _save_of_1_0(save: dict[str, Any]) -> dict[str, Any]:
    return {"rules_version": 1} | _switch_on_endings(save)


def _save_of_1_1(save: dict[str, Any]) -> dict[str, Any]:
    return {"rules_version": 2} | mark_old_mods(save)


def _number_rules_of_replay(replay: dict[str, Any]) -> dict[str, Any]:
    """The release that recorded it decides, and only 1.1.0 wrote `entries`. Its start may be a
    save from an earlier release."""
    start = replay.get("start")
    if not isinstance(start, dict):
        return replay
    version = 1 if replay.get("entries") is None else 2
    return replay | {"start": start | {"rules_version": version}}


def _replay_of_1_1(replay: dict[str, Any]) -> dict[str, Any]:
    replay = _number_rules_of_replay(replay)
    try:
        mods = replay["start"]["mods"]
        entries = {
            kind: {full_id: _entry_of_1_1(text, mods) for full_id, text in tables.items()}
            for kind, tables in replay["entries"].items()
        }
    except (KeyError, AttributeError, TypeError, ValueError, RecursionError):
        return replay  # it has no entries, or damage that is reported when it is read
    return replay | {"entries": entries}


def _entry_of_1_1(text: str, mods: Any) -> str:
    table = json.loads(text)
    renamed = with_todays_keys(table, mods)
    return text if renamed == table else json.dumps(renamed)


SAVE = Format("save", [_save_of_1_0, _save_of_1_1])
REPLAY = Format("replay", [dict, _replay_of_1_1])
"""Version 2 adds `entries`, which may be left out. `start` is a save, with its own version."""
