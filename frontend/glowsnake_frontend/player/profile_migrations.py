"""Moves into the profile what earlier releases stored elsewhere."""

from glowsnake_frontend.player import choices
from glowsnake_frontend.player.profile import Profile

_SKINS = "[skins]"


def migrated_profile() -> Profile:
    """1.1.0 kept each player's skin and colour in `choices.json`, which stays as it is."""
    profile, outfits = Profile(), choices.stored_under("outfits")
    moved = {
        f"player {number}": {"skin": str(outfit[0]), "color": str(outfit[1])}
        for number, outfit in enumerate(outfits if isinstance(outfits, list) else [], 1)
        if isinstance(outfit, list) and len(outfit) == 2 and any(outfit)
    }
    if moved and _SKINS not in profile.read():
        profile.merge({}, {_SKINS: moved})
    return profile
