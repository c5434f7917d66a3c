"""The skin and the colour that each player at this keyboard has chosen."""

from collections.abc import Collection
from typing import Any, NamedTuple

from glowsnake import Catalog
from glowsnake_frontend.input.keys import KEY_SETS
from glowsnake_frontend.looks import Look, scene_skin, skins_in
from glowsnake_frontend.player import choices

COLORS = {
    "Cyan": "#19e3ff",
    "Mint": "#2effb0",
    "Lime": "#b4ff2e",
    "Yellow": "#ffe433",
    "Orange": "#ff7a1f",
    "Red": "#ff4d5e",
    "Pink": "#ff3df0",
    "Violet": "#a566ff",
    "Blue": "#4d7cff",
    "White": "#e8ecff",
}


def achievements_won() -> Collection[str]:
    """The names that unlock skins, as their `won_by` gives them."""
    return frozenset()


def is_locked(skin: Any) -> bool:
    return bool(skin.won_by) and skin.won_by not in achievements_won()


class Outfit(NamedTuple):
    """A skin's id and a name from `COLORS`. Either is empty for the usual one."""

    skin: str = ""
    color: str = ""


class Wardrobe:
    def __init__(self) -> None:
        stored = choices.recall_outfits()
        self.outfits = [Outfit(*each) for each in stored[: len(KEY_SETS)]]
        self.outfits += [Outfit()] * (len(KEY_SETS) - len(self.outfits))
        self._looks: tuple[Catalog, list[Look]] | None = None

    def wear(self, player: int, outfit: Outfit) -> None:
        """Store the choice. It applies even if storing it raises."""
        self.outfits[player], self._looks = outfit, None
        choices.remember_outfits(self.outfits)

    def looks(self, catalog: Catalog) -> list[Look]:
        """One for each player. A skin that is gone or locked is plain, yet stays remembered."""
        if not self._looks or self._looks[0] is not catalog:
            skins = skins_in(catalog)
            worn = [(skins.get(each.skin), COLORS.get(each.color)) for each in self.outfits]
            looks = [Look(scene_skin(s) if s and not is_locked(s) else None, c) for s, c in worn]
            self._looks = (catalog, looks)
        return self._looks[1]
