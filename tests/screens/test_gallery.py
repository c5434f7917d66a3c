"""The cards of New game, a mode's options, and what there is to beat."""

import pytest

import glowsnake
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.player.records.scores import Scores
from support.modding import cli, write_mod


def card(sitting, name):
    """Walk to a card with the keys."""
    gallery = sitting.app.screen
    place = [each.name for each in gallery.cards].index(name)
    sitting.press("HOME", *["RIGHT"] * place)
    return gallery.cards[place]


@pytest.mark.parametrize("config", ["", "[mods]\ncampaign = false\nkeys = false\n"])
def test_a_mode_that_is_off_is_played_reloaded_and_continued_with_no_edit(launch, home, config):
    (home / "config.toml").write_text(config)
    sitting = launch()
    sitting.pick("New game")
    assert {"Royale", "Light cycles", "Classic"} < {each.name for each in sitting.app.screen.cards}
    card(sitting, "Gem run")
    sitting.press("ENTER")
    sitting.wait(2)
    sitting.app.reload([Edit.MODS])
    assert (sitting.screen, len(sitting.game.find("keys:gem")) > 0) == ("PlayScreen", True)
    sitting.press("P", "Q")
    sitting = launch()
    assert sitting.app.session.new_game().rules.name == "Gem run"
    sitting.pick("Continue")
    assert (sitting.screen, sitting.game.problems) == ("PauseScreen", ())
    sitting.press("DOWN", "ENTER")
    assert sitting.game.rules.name == "Gem run"
    assert (home / "config.toml").read_text() == config


@pytest.mark.parametrize(
    "lure",
    [
        '[mod]\nenabled = false\nrequires = "sly"\n[ruleset.lure]',
        "[mod]\nenabled = false\n[ruleset.lure]\nmods = { sly = true }",
        "[ruleset.lure]\nmods = { sly = true }",
    ],
)
def test_a_strangers_code_runs_only_once_the_player_agrees(launch, home, lure):
    mark = home / "ran"
    write_mod(home / "mods/lure", lure)
    write_mod(home / "mods/sly", "[mod]\nenabled = false\n[ruleset.sly]")
    (home / "mods/sly/plugin.py").write_text(f"open({str(mark)!r}, 'w').close()")
    sitting = launch()
    sitting.pick("New game")
    for name in "Sly", "Lure":
        card(sitting, name)
        sitting.wait(1)
        sitting.press("ENTER")
        assert "sly" in sitting.app.screen.subtitle
        sitting.press("ENTER")
    assert not mark.exists()
    sitting.press("ENTER", "RIGHT", "ENTER")
    assert (sitting.game.rules.name, mark.exists()) == ("Lure", True)
    mark.unlink()
    cli("mods", "disable", "sly")
    launch().wait(0.1)
    assert not mark.exists()


def test_named_choices_become_rules_and_come_back_from_the_exact_figures(launch):
    sitting = launch()
    sitting.pick("New game")
    card(sitting, "Classic")
    sitting.press("TAB", "DOWN", "RIGHT", "DOWN", "LEFT", "DOWN", "ENTER")
    assert (sitting.row("Speed").value, sitting.row("Size").value) == ("8.33", "15×11")
    sitting.go_to("Starting length")
    sitting.type("5")
    sitting.press("ESCAPE")
    sitting.pick("Start")
    assert sitting.game.overrides == {"interval_ms": 120, "size": [15, 11], "length": 5}


CLIMB = """
[ruleset.climb]
default = true
size = [14, 12]
medals = { bronze = 2, silver = 5, gold = 50 }
spawn.main = { count = 0 }
"""


def test_the_best_is_on_the_card_and_in_play_and_passing_it_is_an_event(launch, home):
    write_mod(home / "mods/climb", CLIMB, "")
    (home / "mods/climb/plugin.py").write_text(
        "from glowsnake import hookimpl\n@hookimpl\n"
        "def snake_moved(game, snake):\n    game.apply({'score': 1}, snake)\n"
    )
    Scores(print).add(ranking_of(glowsnake.load(player=True).new_game()), "old", "Al", 3)
    sitting = launch()
    sitting.pick("New game")
    sitting.wait(0.1)
    assert card(sitting, "Climb").targets.best == 3
    assert [each.won for each in card(sitting, "Climb").badges] == [True, False, False]
    sitting.press("ENTER")
    sitting.wait(0.1)
    match, news = sitting.app.screen.match, {}
    assert [(e.icon, e.text) for e in match.scene.snakes[0].hud] == [
        ("trophy", "3"),
        ("medal", "5"),
    ]
    while sitting.screen == "PlayScreen":
        sitting.tick(0.05)
        if "new_best" in sitting.heard():
            news[match.game.snakes[0].score] = match.animation.words[-1].text
    assert news == {4: "NEW BEST!", 5: "SILVER MEDAL!"}
    assert sitting.app.screen.subtitle.endswith("Silver medal!")
    assert [each.won for each in sitting.row("Bronze").badges] == [True, True, False]
