"""How a mix of twists is written in a game's rules, and read from a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from glowsnake import Game, ModInfo


def with_twists(rules: Mapping[str, Any], twists: Sequence[str]) -> Mapping[str, Any]:
    """The rules with these twists switched on. Settings that the rules give them are kept."""
    given = rules.get("mods", {})
    mods = {mod_id: given.get(mod_id) or {} for mod_id in twists}
    return {**rules, "mods": {**given, **mods}} if mods else rules


def twists_in(game: Game) -> list[ModInfo]:
    return [mod for mod in game.catalog.mods.values() if mod.twist and mod.state == "on"]
