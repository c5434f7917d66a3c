"""Mods follow the games that people steer at the window, and no others."""

import json

from support.modding import cli, write_mod

# A lone snake eats a crumb with every move, and is out at the edge.
FEAST = """
[food.crumb]
weight = 0
effects = { score = 2 }

[ruleset.feast]
default = true
size = [12, 12]
spawn.main = { count = 0 }
medals = { bronze = 1, silver = 2, gold = 3 }
"""
FEED = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, snake):
    ahead = game.next_cell(snake.head, snake.heading)
    if ahead and game.is_free(ahead):
        game.place("crumb", ahead)
"""


def test_live_play_wins_announces_shows_and_unlocks_and_nothing_else_does(launch, home):
    write_mod(home / "mods/feast", FEAST, FEED)
    chosen = {"[skins]": {"player 1": {"skin": "skins:gilded", "color": ""}}}
    (home / "profile.json").write_text(unplayed := json.dumps({"format": 1, "mods": chosen}))
    sitting = launch()
    sitting.wait(3)
    cli("sim", "--max-moves", 20)
    assert (home / "profile.json").read_text() == unplayed
    assert sitting.app.session.looks[0].skin is None

    sitting.press("ENTER")
    while not (sitting.game.snakes[0].eaten or sitting.game.over):
        sitting.tick(0.05)
    assert sitting.notices == "Achievement won: First bite"
    assert "unlocked" in sitting.heard()
    assert "achievements:first_bite" in (home / "profile.json").read_text()
    sitting.wait(4)
    shown = [each.name for each in sitting.row("Achievement").badges]
    assert shown == ["First bite", "On the podium", "Gold medal"]
    assert sitting.app.session.looks[0].skin.shape == "scales"

    stored = json.loads((home / "profile.json").read_text())
    sitting.pick("Watch replay")
    sitting.wait(3)
    sitting.app.show_title()
    assert json.loads((home / "profile.json").read_text()) == stored
    sitting.open("Achievements")
    assert sitting.app.screen.subtitle.startswith("3 of ")
    assert sitting.row("Gold medal").badge.won
