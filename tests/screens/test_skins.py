"""Choosing a skin, a colour and a switched-off theme."""

import json
import tomllib

import glowsnake
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.screens import places
from support.keeping import close
from support.modding import write_mod


def test_a_choice_is_worn_and_remembered_and_changes_no_game(launch):
    plain = launch()
    plain.press("ENTER")
    plain.wait(3)
    digest, ranking = plain.game.digest(), ranking_of(plain.game)
    sitting = launch()
    sitting.open("Skins")
    sitting.press("RIGHT", "RIGHT", "DOWN", *["RIGHT"] * 5, "ESCAPE")

    sitting = launch()
    sitting.press("ENTER")
    sitting.wait(3)
    own, rival = sitting.app.screen.match.scene.snakes
    assert (own.skin.pattern, own.color, rival.skin) == (
        "zigzag",
        "#ff7a1f",
        None,
    )
    assert rival.color != own.color
    assert (sitting.game.digest(), ranking_of(sitting.game)) == (digest, ranking)
    assert ranking_of(glowsnake.load(disable=["skins"]).new_game()) == ranking_of(
        glowsnake.load().new_game()
    )


def test_each_player_has_their_own(launch):
    sitting = launch()
    sitting.open("Skins")
    sitting.pick("For")
    sitting.pick("Skin")
    match = sitting.app.match_of(glowsnake.load().new_game(seats=["human", "greedy", "human"]))
    assert [snake.skin and snake.skin.shape for snake in match.scene.snakes] == [None, None, "tube"]


def test_the_choices_of_an_earlier_release_are_taken_over_once(launch, home):
    outfits = [["skins:viper", "Orange"], ["", ""], ["", "Red"]]
    (home / "choices.json").write_text(json.dumps({"format": 1, "outfits": outfits}))
    sitting = launch()
    assert sitting.app.session.looks[0].skin.pattern == "zigzag"
    sitting.open("Skins")
    sitting.press("RIGHT")
    assert launch().app.session.looks[0].skin.pattern == "stripes"


def test_damaged_choices_give_the_plain_look(launch, home):
    for outfits in 7, [3, ["gone:skin", "Puce"], [[], {}]], [["skins:dragon", ""]] * 9:
        (home / "choices.json").write_text(json.dumps({"format": 1, "outfits": outfits}))
        assert {(each.skin, each.color) for each in launch().app.session.looks} == {(None, None)}


def test_closing_the_window_on_the_skins_keeps_the_paused_game(launch):
    sitting = launch()
    sitting.press("ENTER")
    sitting.wait(3)
    sitting.press("P")
    sitting.app.open(places.SETTINGS)
    sitting.pick("Skin and colour")
    sitting.wait(0.2)
    close(sitting)
    assert game_files.kept(sitting.app.session.catalog)


def test_a_switched_off_theme_is_offered_and_a_strangers_code_waits_for_leave(launch, home):
    ran = home / "ran"
    toml = '[mod]\nenabled = false\n[theme.rose]\naccent = "#ff00aa"'
    write_mod(home / "mods/rose", toml, f"open({str(ran)!r}, 'w').close()", trusted=False)
    sitting = launch()
    sitting.pick("Settings")
    while sitting.row("Theme").value != "lcd:lcd":
        sitting.pick("Theme")
    assert sitting.app.screen.match.scene.theme.roundness == 0
    while sitting.row("Theme").value != "rose:rose":
        sitting.pick("Theme")
    assert "runs the code of" in sitting.row("Theme").hint
    sitting.pick("Switch its mod on")
    sitting.press("ENTER")
    assert not ran.exists()
    sitting.pick("Switch its mod on")
    sitting.pick("Run it")
    assert ran.exists()
    assert sitting.app.screen.match.scene.theme.accent == "#ff00aa"
    config = tomllib.loads((home / "config.toml").read_text())
    assert config == {"theme": "rose:rose", "mods": {"lcd": True, "rose": True}}
