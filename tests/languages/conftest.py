import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def update_catalogs():
    return runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "update_catalogs.py"))


@pytest.fixture(scope="session")
def shipped_messages(update_catalogs):
    """Every text of the window and of all that comes with the game."""
    return update_catalogs["all_messages"]()
