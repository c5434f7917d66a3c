"""A game in which the player meets a mod's content at once."""

from contextlib import suppress
from typing import Any

from glowsnake import GlowsnakeError
from glowsnake.blocks import Start
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.player.session import Session

PLAYABLE = frozenset({"ruleset", "level", "food", "tile"})
"""The kinds that can be put in front of a player."""
_SIZE, _FOODS, _TILES, _MOST_KINDS = [20, 14], 6, 6, 3


def trial_of(mod_id: str, session: Session) -> Start | None:
    """Its own mode, or else the usual one, on its level or among its foods and tiles."""
    catalog, mod = session.catalog, session.catalog.mods.get(mod_id)
    if not (mod and mod.state in ("on", "off") and mod.parts & PLAYABLE):
        return None
    switched_on = mod_id if mod.state == "off" else None
    if mod.rulesets:
        hidden = session.window.hidden_rulesets()  # a campaign's missions are won in order
        return next((Start(each, switched_on) for each in mod.rulesets if each not in hidden), None)
    if switched_on and needing_consent(catalog, [mod_id]):
        return None
    with suppress(GlowsnakeError):  # the usual mode may have no room for it
        catalog = catalog.with_mod(mod_id) if switched_on else catalog
        levels, foods, tiles = (
            [each for each in catalog.content(kind).values() if each.id.startswith(f"{mod_id}:")]
            for kind in ("level", "food", "tile")
        )
        rules: dict[str, Any] = {"level": levels[0].id} if levels else {"size": _SIZE}
        if tiles and not levels:
            rules["scatter"] = {tile.id: _TILES for tile in tiles[:_MOST_KINDS]}
        # A food with no weight is meant to come only from another food, a tile or a level.
        if dealt := [food for food in foods if food.weight] or ([] if levels else foods):
            rules["spawn"] = {"new": {"count": _FOODS, "foods": {food.id: 1 for food in dealt}}}
        if (usual := catalog.get("ruleset")) and (levels or foods or tiles):
            catalog.new_game(usual.id, rules=rules, seats=[HUMAN])
            return Start(usual.id, switched_on, rules=rules, seats=[HUMAN])
    return None
