import pytest

import glowsnake
from glowsnake_frontend.player.choices import Plan, recall
from support.desk import display, environment  # noqa: F401
from support.modding import write_mod
from support.sitting import hidden_window, open_app  # noqa: F401

# Each snake has five points from the start, and is out at the edge within a second.
SPRINT = """
[ruleset.sprint]
default = true
size = [12, 12]
at_start = { score = 5 }
spawn.main = { count = 0 }
"""


@pytest.fixture
def sprint(home):
    return write_mod(home / "mods/sprint", SPRINT)


@pytest.fixture
def launch(open_app):  # noqa: F811
    """Opens the start screen as the command does, with what is in the player's folder."""

    def launch():
        catalog = glowsnake.load(player=True)
        return open_app(catalog, None, straight_in=False, plan=recall(catalog, Plan()))

    return launch
