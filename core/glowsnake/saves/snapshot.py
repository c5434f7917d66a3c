"""A game as plain data: its snapshot and its digest."""

import hashlib
import json
from typing import Any

from glowsnake.content.contents import Contents
from glowsnake.engine.world import World
from glowsnake.saves.migrations import SAVE
from glowsnake.saves.state import STATE


def snapshot(world: World) -> dict[str, Any]:
    return {
        "glowsnake": "save",
        "format": SAVE.newest,
        "rules_version": world.rules_version,
        **mods_in_use(world.contents),
        "rules": world.rules.model_dump(mode="json", exclude_none=True, by_alias=True),
        "overrides": json.dumps(world.overrides) if world.overrides else "{}",
        "altered": sorted(world.altered),
        "names": [snake.name for snake in world.snakes],
        "state": STATE.write(world, world),
        **({"past": [*world.past], "future": [*world.future]} if world.turn_based else {}),
    }


def mods_in_use(contents: Contents) -> dict[str, Any]:
    """The keys of a snapshot that say which content it was played with."""
    settings = contents.settings
    mods = [
        {
            "id": mod_id,
            "version": mod.version,
            "fingerprint": mod.fingerprint,
            "settings": {**settings[mod_id]},
        }
        for mod_id, mod in contents.mods.items()
        if not mod.only_translates  # so that a save stays ranked when a language comes or goes
    ]
    return {"mods": mods, "replaced": [*contents.replaced], "patches": contents.patches}


def digest(world: World) -> str:
    """A hash of the state alone. Names, looks and mods that change nothing don't count."""
    state = STATE.write(world, world)
    # These two make a restored game exact, but the digests in older replays do not have them.
    state.pop("budget", None)
    for store in state["stores"]:
        store.pop("aliases", None)
    for timer in state["timers"]:
        if "effects" in timer:  # their authors are only for blame, and a replay does not keep them
            timer["effects"] = [table for _, table in json.loads(timer["effects"])]
    text = json.dumps([world.rules.id, state], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
