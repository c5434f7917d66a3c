"""The cards of New game, a mode's options, and what there is to beat."""

from itertools import count
from types import SimpleNamespace

import pytest

import glowsnake
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.player.modes import modes_of
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.player.records.scores import Scores
from glowsnake_frontend.screens.start.mode_groups import mode_groups
from glowsnake_frontend.ui.blocks import mode_card
from support.modding import cli, write_mod
from support.sitting import targets


@pytest.mark.parametrize("config", ["", "[mods]\ncampaign = false\nkeys = false\n"])
def test_a_mode_that_is_off_is_played_reloaded_and_continued_with_no_edit(launch, home, config):
    (home / "config.toml").write_text(config)
    sitting = launch()
    sitting.pick("New game")
    sitting.card("Gem run")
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
        sitting.card(name)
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
    sitting.card("Classic")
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
    assert sitting.card("Climb").targets.best == 3
    assert [each.won for each in sitting.card("Climb").badges] == [True, False, False]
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


def test_the_start_screen_has_few_choices_and_all_else_is_one_step_on(launch):
    sitting = launch()
    sitting.wait(0.1)
    first = [
        "Play",
        "New game",
        "Campaign",
        "Daily game",
        "Make",
        "More",
        "Settings",
        "Paste a code",
    ]
    assert list(targets(sitting.app.screen)) == first
    further = set()
    for way in "New game", "Make", "More":
        sitting.pick(way)
        sitting.wait(0.4)
        further |= set(targets(sitting.app.screen))
        sitting.press("ESCAPE")
    wanted = "Twists Mods Editor Host Join Load Replays Scores Achievements Skins Quit"
    assert set(wanted.split()) <= further


def test_every_mode_is_offered_and_every_shipped_one_names_its_group(
    launch,
):
    session = launch().app.session
    found = mode_groups(session)
    cards = [*found.first, *(card for group in found.groups.values() for card in group)]
    modes = modes_of(session.catalog, session.window.hidden_rulesets())
    assert {mode.name for mode in modes} | {"The Long Glow"} <= {card.name for card in cards}
    assert (len(found.first), "" in found.groups) == (4, False)


def test_mods_choose_their_group_and_the_first_page_while_they_are_off(launch, home):
    write_mod(home / "mods/a", '[mod]\nenabled = false\ngroup = "Ours"\n[ruleset.a]\n[ruleset.b]')
    write_mod(home / "mods/c", "[mod]\nenabled = false\nfeatured = 1\n[ruleset.c]")
    write_mod(home / "mods/d", "[ruleset.d]")
    sitting = launch()
    sitting.pick("New game")
    ways = {way.name: way.contents for way in sitting.app.screen.ways_on}
    assert (ways["Ours"], ways["Other modes"]) == (["A", "B"], ["C", "D"])
    assert sitting.app.screen.cards[0].name == "C"
    sitting.card("B")
    sitting.press("ENTER", "P", "Q")
    sitting.pick("New game")
    assert sitting.app.screen.cards[sitting.app.screen.focus].name == "B"


def test_no_mod_is_loaded_while_the_focus_moves_and_a_slow_game_stands_still(
    launch, home, monkeypatch
):
    write_mod(home / "mods/c", "[mod]\nenabled = false\nfeatured = 1\n[ruleset.c]")
    sitting = launch()
    sitting.pick("New game")
    card = sitting.app.screen.cards[0]
    for key in ["RIGHT", "LEFT"] * 4:
        sitting.press(key)
        sitting.app.update(0.2)
    assert card.game is None
    monkeypatch.setattr(mode_card, "time", SimpleNamespace(thread_time=count(step=0.1).__next__))
    sitting.wait(1)
    stopped_at = card.game.now_ms
    sitting.wait(0.5)
    assert card.game.now_ms == stopped_at
