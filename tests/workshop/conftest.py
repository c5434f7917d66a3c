import pytest

import glowsnake
from glowsnake.testing.pages import HarnessWindow


@pytest.fixture(scope="session")
def plain_catalog():
    return glowsnake.load()


@pytest.fixture
def workshop(plain_catalog):
    """Opens the workshop, with the mods that are in the player's folder by then."""

    def workshop():
        has_mods = (glowsnake.home() / "mods").exists()
        catalog = glowsnake.load(player=True) if has_mods else plain_catalog
        window = HarnessWindow(catalog, "workshop", {})
        window.open("workshop")
        return window

    return workshop
