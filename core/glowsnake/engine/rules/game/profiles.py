"""Mods' profiles, as they enter and leave a game. Keeping them is the frontend's job."""

import json
from collections.abc import Mapping
from typing import Any

from glowsnake import limits
from glowsnake.engine.hooks.mod import PROFILE
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError, Problem, quoted


def plain_copy(mod_id: str, profile: Mapping[Any, Any]) -> dict[Any, Any]:
    """A profile outlives its game, so it holds only what JSON gives back unchanged."""
    whose = f"the profile of the mod {quoted(mod_id)}"
    if (result := _through_json(profile)) is None:
        entries = profile.items() if isinstance(profile, Mapping) else ()
        wrong = [quoted(key) for key, value in entries if _through_json({key: value}) is None]
        raise GlowsnakeError(
            f"{whose} may hold only numbers, text, None, lists (not tuples), and dicts whose keys"
            " are text." + (f" See its key {wrong[0]}." if wrong else "")
        )
    copied, size = result
    if size > limits.STORE_BYTES:
        raise GlowsnakeError(f"{whose} is over the limit of {limits.STORE_BYTES // limits.MB} MB.")
    return copied


def _through_json(profile: Mapping[Any, Any]) -> tuple[dict[Any, Any], int] | None:
    """A copy and its size as text, or None if the copy would differ."""
    try:
        text = json.dumps(profile, allow_nan=False)
        copied = json.loads(text)
    except (TypeError, ValueError, RecursionError):
        return None
    return (copied, len(text)) if isinstance(copied, dict) and copied == profile else None


def under_todays_ids(
    profiles: Mapping[str, Mapping[Any, Any]], former: Mapping[str, tuple[str, ...]]
) -> dict[str, Mapping[Any, Any]]:
    """A renamed mod that has no profile yet takes over its old one, the last listed first."""
    carried = {mod: profiles[old] for mod, ids in former.items() for old in ids if old in profiles}
    return {**carried, **profiles}


def hand_out(world: World, profiles: Mapping[str, Mapping[Any, Any]]) -> None:
    """Replace every mod's profile. Those of mods that are not in the game are passed over."""
    copies = {
        mod_id: plain_copy(mod_id, profile)
        for mod_id, profile in profiles.items()
        if mod_id in world.contents.settings and profile
    }
    for mod in world.mods.values():
        mod._stores.pop(PROFILE, None)
    for mod_id, copied in copies.items():
        world.mod(mod_id)._stores[PROFILE] = copied


def collect(world: World) -> dict[str, dict[Any, Any]]:
    profiles = {}
    for mod_id, mod in world.mods.items():
        try:
            if profile := mod._stores.get(PROFILE):
                profiles[mod_id] = plain_copy(mod_id, profile)
        except GlowsnakeError as error:
            world.guard.report(Problem(mod_id, 0, str(error), mod_id), error)
    return profiles
