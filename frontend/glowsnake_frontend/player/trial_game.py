"""A game in which the player meets a mod's content at once."""

from contextlib import suppress
from typing import Any

from glowsnake import Catalog, GlowsnakeError, ModInfo
from glowsnake.blocks import Open, Start
from glowsnake_frontend.game_setup.seats import HUMAN
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.player.session import Session

_MET_IN_MENUS = frozenset({"theme", "shader", "sound", "music", "skin", "page"})
_SIZE, _FOODS, _TILES, _MOST_KINDS = [20, 14], 6, 6, 3


def is_playable(mod: ModInfo) -> bool:
    return mod.state in ("on", "off") and bool(mod.parts - _MET_IN_MENUS)


def trial_of(mod_id: str, session: Session) -> Start | Open | None:
    """Its own mode or page, or else the usual one, on its level or among its foods and tiles."""
    catalog, mod = session.catalog, session.catalog.mods.get(mod_id)
    if not (mod and is_playable(mod)):
        return None
    switched_on = mod_id if mod.state == "off" else None
    if mod.rulesets:
        hidden = session.window.hidden_rulesets()  # a mod's own page starts those
        modes = (Start(each, switched_on) for each in mod.rulesets if each not in hidden)
        return next(modes, None) or _own_page(mod_id, session)
    if not (usual := catalog.get("ruleset")):
        return None
    if switched_on and needing_consent(catalog, [mod_id]):  # its content cannot be read unasked
        return Start(usual.id, switched_on)
    with suppress(GlowsnakeError):  # the usual mode may have no room for it
        catalog = catalog.with_mod(mod_id) if switched_on else catalog
        if rules := _rules_that_show(mod, catalog):
            catalog.new_game(usual.id, rules=rules, seats=[HUMAN])
            return Start(usual.id, switched_on, rules=rules, seats=[HUMAN])
    return Start(usual.id, switched_on)


def _own_page(mod_id: str, session: Session) -> Open | None:
    """Where its card in New game leads."""
    links = (card.action for card in session.window.menu("new_game"))
    return next((each for each in links if isinstance(each, Open) and each.mod == mod_id), None)


def _rules_that_show(mod: ModInfo, catalog: Catalog) -> dict[str, Any]:
    levels, foods, tiles = (
        [each for each in catalog.content(kind).values() if each.id.startswith(f"{mod.id}:")]
        for kind in ("level", "food", "tile")
    )
    if not (shown := [*levels, *foods, *tiles]):
        return {}
    rules: dict[str, Any] = {"level": levels[0].id} if levels else {"size": _SIZE}
    # The usual mode's description may speak of a rival.
    rules["description"] = mod.description or shown[0].name
    if tiles and not levels:
        rules["scatter"] = {tile.id: _TILES for tile in tiles[:_MOST_KINDS]}
    # A food with no weight is meant to come only from another food, a tile or a level.
    if dealt := [food for food in foods if food.weight] or ([] if levels else foods):
        rules["spawn"] = {"new": {"count": _FOODS, "foods": {food.id: 1 for food in dealt}}}
    return rules
