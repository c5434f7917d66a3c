import pytest

import glowsnake
from glowsnake.testing.pages import HarnessWindow

NEEDED = {"workshop", "effects", "walls", "classic", "pellet", "fruit", "creatures", "skins"}
NEEDED |= {"looks", "collisions", "ai", "themes", "sounds", "achievements"}


@pytest.fixture(scope="session")
def unneeded():
    """Each change loads the mods again, so fewer of them make these tests quicker."""
    mods = glowsnake.load().mods
    needed = NEEDED.union(*(mods[each].needs for each in NEEDED))
    return [mod.id for mod in mods.values() if mod.state == "on" and mod.id not in needed]


@pytest.fixture(scope="session")
def plain_catalog(unneeded):
    return glowsnake.load(disable=unneeded)


@pytest.fixture
def workshop(plain_catalog, unneeded):
    """Opens the workshop, with the mods that are in the player's folder by then."""

    def workshop():
        has_mods = (glowsnake.home() / "mods").exists()
        catalog = glowsnake.load(player=True, disable=unneeded) if has_mods else plain_catalog
        window = HarnessWindow(catalog, "workshop", {})
        window.open("workshop")
        return window

    return workshop
