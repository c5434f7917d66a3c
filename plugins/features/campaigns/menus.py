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
        return list(_cards(player))[:_MOST_CARDS]
    if menu == "play" and (first := next(_cards(player), None)):
        return [MenuEntry("Campaign", first.action, icon="map", note=first.label, order=-20)]
    if menu == "pause" and player.game and (campaign := campaign_of(player.game)):
        link = open_map(owner_of(campaign.id), campaign.id, player.game.rules.id)
        return [MenuEntry("Map", link, icon="map")]
    return []


def _cards(player: Player) -> Iterator[MenuEntry]:
    """A mod that is off lends its own name to its first campaign."""
    catalog = player.catalog
    for key, campaign in catalog.content("campaign").items():
        progress = progress_in(catalog, campaign, player.profile)
        won, most = progress.stars
        yield MenuEntry(
            campaign.name,
            open_map(owner_of(key), key),
            note=f"Campaign: {won} of {most} stars",
            description=campaign.description,
            preview=start(progress, progress.reached),
        )
    for mod in switched_off(catalog):
        yield MenuEntry(
            label(mod.name), open_map(mod.id), note="Campaign", description=mod.description[:2000]
        )


@hookimpl
def hidden_rulesets(player: Player) -> list[str]:
    catalog = player.catalog
    own = (each for one in catalog.content("campaign").values() for each in own_missions(one))
    return [*own, *(each for mod in switched_off(catalog) for each in mod.rulesets)]


@hookimpl
def result_page(game: Game) -> Open | None:
    return Open("result") if campaign_of(game) else None
