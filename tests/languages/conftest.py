import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shipped_messages():
    """Every text of the window and of all that comes with the game."""
    script = Path(__file__).parents[2] / "scripts" / "update_catalogs.py"
    return runpy.run_path(str(script))["all_messages"]()
