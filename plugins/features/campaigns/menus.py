"""The ways to a map: from the start screen, New game, the pause menu and a mission's end."""

from collections.abc import Iterator

from glowsnake import Game, Player, hookimpl
from glowsnake.blocks import Menu, MenuEntry, Open

from .links import label, open_map, start
from .progress import campaign_of, own_missions, owner_of, progress_in, switched_off

_MOST_CARDS = 100


@hookimpl
def menu_entries(player: Player, menu: Menu) -> list[MenuEntry]:
    if menu == "new_game":
        return [card for _, card in _cards(player)][:_MOST_CARDS]
    if menu == "play" and (first := _main_card(player)):
        return [MenuEntry("Campaign", first.action, icon="map", note=first.label, order=-20)]
    if menu == "pause" and player.game and (campaign := campaign_of(player.game)):
        link = open_map(owner_of(campaign.id), campaign.id, player.game.rules.id)
        return [MenuEntry("Map", link, icon="map")]
    return []


def _main_card(player: Player) -> MenuEntry | None:
    """A campaign that comes with the game, or else the first by id. New game has them all."""
    cards, mods = sorted(_cards(player), key=lambda each: each[0]), player.catalog.mods
    shipped = [card for mod_id, card in cards if mods[mod_id].origin == "bundled"]
    return next(iter(shipped or [card for _, card in cards]), None)


def _cards(player: Player) -> Iterator[tuple[str, MenuEntry]]:
    """Each with its mod's id. A mod that is off lends its own name to its first campaign."""
    catalog = player.catalog
    for key, campaign in catalog.content("campaign").items():
        progress = progress_in(catalog, campaign, player.profile)
        won, most = progress.stars
        card = MenuEntry(
            campaign.name,
            open_map(owner_of(key), key),
            note=f"Campaign: {won} of {most} stars",
            description=campaign.description,
            preview=start(progress, progress.reached),
        )
        yield owner_of(key), card
    for mod in switched_off(catalog):
        card = MenuEntry(
            label(mod.name), open_map(mod.id), note="Campaign", description=mod.description[:2000]
        )
        yield mod.id, card


@hookimpl
def hidden_rulesets(player: Player) -> list[str]:
    catalog = player.catalog
    own = (each for one in catalog.content("campaign").values() for each in own_missions(one))
    return [*own, *(each for mod in switched_off(catalog) for each in mod.rulesets)]


@hookimpl
def result_page(game: Game) -> Open | None:
    return Open("result") if campaign_of(game) else None
