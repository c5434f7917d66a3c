"""The skin and the colour that each player at this keyboard has chosen."""

from typing import NamedTuple

from glowsnake import Catalog
from glowsnake_frontend.game_setup.looks import SKIN_KIND, Look, scene_skin, skins_in
from glowsnake_frontend.platform.keys import KEY_SETS
from glowsnake_frontend.player import choices
from glowsnake_frontend.player.achievements import won_in
from glowsnake_frontend.player.profile import Profile
from glowsnake_frontend.text.language import tr_later

COLORS = {
    tr_later("Cyan"): "#19e3ff",
    tr_later("Mint"): "#2effb0",
    tr_later("Lime"): "#b4ff2e",
    tr_later("Yellow"): "#ffe433",
    tr_later("Orange"): "#ff7a1f",
    tr_later("Red"): "#ff4d5e",
    tr_later("Pink"): "#ff3df0",
    tr_later("Violet"): "#a566ff",
    tr_later("Blue"): "#4d7cff",
    tr_later("White"): "#e8ecff",
}


class Outfit(NamedTuple):
    """A skin's id and a name from `COLORS`. Either is empty for the usual one."""

    skin: str = ""
    color: str = ""


class ChosenSkins:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        stored = choices.recall_outfits()
        self.outfits = [Outfit(*each) for each in stored[: len(KEY_SETS)]]
        self.outfits += [Outfit()] * (len(KEY_SETS) - len(self.outfits))
        self._looks: tuple[Catalog, list[Look]] | None = None

    def wear(self, player: int, outfit: Outfit) -> None:
        """Store the choice. It applies even if storing it raises."""
        self.outfits[player], self._looks = outfit, None
        choices.remember_outfits(self.outfits)

    def outfit(self, player: int, catalog: Catalog) -> Outfit:
        """With the id that its skin has today."""
        outfit = self.outfits[player]
        if outfit.skin and skins_in(catalog):
            for today, former in catalog.former_ids(SKIN_KIND).items():
                if outfit.skin in former:
                    return outfit._replace(skin=today)
        return outfit

    def locked(self, catalog: Catalog) -> set[str]:
        """The ids of the skins that are still to be won."""
        won = {None, *won_in(catalog, self._profile.read())}
        return {key for key, skin in skins_in(catalog).items() if skin.won_by not in won}

    def refresh(self) -> None:
        """A skin has been won, and a player may have chosen it before."""
        self._looks = None

    def looks(self, catalog: Catalog) -> list[Look]:
        """One for each player. A skin that is gone or locked is plain, yet stays remembered."""
        if not self._looks or self._looks[0] is not catalog:
            locked = self.locked(catalog) if any(each.skin for each in self.outfits) else ()
            skins = {key: skin for key, skin in skins_in(catalog).items() if key not in locked}
            outfits = [self.outfit(player, catalog) for player in range(len(self.outfits))]
            worn = [(skins.get(each.skin), COLORS.get(each.color)) for each in outfits]
            looks = [Look(scene_skin(s) if s else None, c) for s, c in worn]
            self._looks = (catalog, looks)
        return self._looks[1]
