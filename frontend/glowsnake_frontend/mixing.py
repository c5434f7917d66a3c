"""How a mix of twists is written in a game's rules."""

from collections.abc import Mapping, Sequence
from typing import Any


def mixed_in(rules: Mapping[str, Any], twists: Sequence[str]) -> Mapping[str, Any]:
    """The rules, with these mods switched on. Any settings that they give them are kept."""
    given = rules.get("mods", {})
    mods = {mod_id: given.get(mod_id) or {} for mod_id in twists}
    return {**rules, "mods": {**given, **mods}} if mods else rules
