import shutil

import pytest

import glowsnake
from glowsnake.files import places

FEW = """
ais/ai ais/perfect content/classic content/glow content/pellet features/commands formats/json
rules/collisions rules/effects rules/respawn rules/walls
"""


@pytest.fixture(scope="session")
def _few_shipped(tmp_path_factory):
    root = tmp_path_factory.mktemp("game")
    for name in (
        *(f"plugins/{each}" for each in FEW.split()),
        "mods/twists/fog",
        "mods/examples/lcd",
    ):
        shutil.copytree(places.bundled() / name, root / name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(places, "bundled", lambda: root)
        assert glowsnake.load().problems == ()
    return root


@pytest.fixture
def small_game(_few_shipped, monkeypatch):
    """Few mods ship, since these tests load many times, and reading them all is slow."""
    monkeypatch.setattr(places, "bundled", lambda: _few_shipped)


@pytest.fixture
def mark(tmp_path):
    """The file that `marking` makes."""
    return tmp_path / "ran"


@pytest.fixture
def marking(mark):
    return f"open({str(mark)!r}, 'w').close()\n"
