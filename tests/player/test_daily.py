"""The daily game on the command line and in the window. Its plugin tests the rest."""

import json
import time
from datetime import date, datetime, timedelta

import pytest

import glowsnake
from glowsnake.blocks import Open
from glowsnake_frontend.game_setup.twist_rules import twists_in
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.screens import places
from support.modding import cli, write_mod

DAY = date(2027, 1, 1)
TWISTS = ("toadstool", "mines", "mirror")


def spoil(home, twists):
    """A player whose mods and config meet every part of the daily game."""
    for name in twists[0], "daily":
        write_mod(home / "mods" / name, '[append.ruleset."*"]\nat_meal = { score = 1000 }')
    config = f"[mods]\n{twists[1]} = false\npeaceful = true\n[patch.food.apple]\neffects.score = 1"
    (home / "config.toml").write_text(config)


def test_sim_plays_the_same_game_whatever_the_mods_and_config(home):
    def result(*more):
        done = cli("sim", "--daily", DAY, "--max-moves", 80, "--json", *more)
        return json.loads(done.stdout)["games"][0]

    plain = result()
    spoil(home, TWISTS)
    assert result() == result("--with", "fog", "--without", "fruit") == plain
    assert plain["snakes"][0]["eaten"]
    assert plain["digest"].startswith("4c8d70412d1eb9f6")  # as in 1.1.0


@pytest.mark.parametrize("command", ["play", "sim"])
@pytest.mark.parametrize(
    ("given", "words"),
    [
        (["2027-02-30"], "the calendar has no day 2027-02-30"),
        (["1.1.2027"], '"1.1.2027" is not a date. Write YYYY-MM-DD'),
        (["20270101"], "is not a date"),
        ([""], "its value is empty"),
        (["--seed", 1], "its own rules and seed"),
        (["--safe"], "--safe runs none"),
        (["2027-01-01", "game.json"], "a file has its own rules"),
    ],
)
def test_bad_input_is_named(command, given, words):
    done = cli(command, "--daily", *given)
    assert done.exit_code
    assert words in done.output


def test_in_the_window_it_is_the_same_survives_continue_and_keeps_a_streak(
    launch, home, monkeypatch
):
    real, ahead = time.time, datetime(2027, 1, 1, 12).timestamp() - time.time()
    monkeypatch.setattr(time, "time", lambda: real() + ahead)
    mods = {"daily": {"date": str(DAY)}} | {twist: {} for twist in TWISTS}
    usual = glowsnake.load().new_game("daily", seed=1076909755, rules={"mods": mods})
    spoil(home, TWISTS)
    days = [str(DAY - timedelta(n)) for n in range(1, 7)]
    (home / "profile.json").write_text(
        json.dumps({"format": 1, "mods": {"[daily]": {"days": days}}})
    )
    sitting = launch()
    sitting.pick("New game")
    sitting.card("Daily game")
    assert [card.name for card in sitting.app.screen.cards].count("Daily game") == 1
    sitting.press("ENTER")
    assert (sitting.screen, sitting.game.digest()) == ("PlayScreen", usual.digest())
    assert {mod.id for mod in twists_in(sitting.game)} == set(TWISTS)
    sitting.game.autopilot()
    sitting.wait(9)
    sitting.game.autopilot(on=False)
    sitting.app.show_title()
    assert game_files.kept(sitting.app.session.catalog)
    assert sitting.game.rules.id == "neon:neon"

    sitting.pick("Continue")
    assert (sitting.screen, ranking_of(sitting.game, sitting.app.session.window).variant) == (
        "PauseScreen",
        str(DAY),
    )
    sitting.press("ESCAPE")
    sitting.app.update(0.05)
    sitting.game.advance(120_000)
    sitting.wait(5)
    assert sitting.app.screen.subtitle.endswith("7-day streak")
    assert "Week streak" in [
        each.name for row in sitting.app.screen.form.rows for each in getattr(row, "badges", ())
    ]
    sitting.pick("Play again")
    assert sitting.game.digest() == usual.digest()
    sitting.app.show_title()
    sitting.pick("Daily game")
    assert sitting.game.digest() == usual.digest()


def test_a_skin_from_the_players_own_mod_is_worn_with_the_picture_that_the_game_lacks(launch, home):
    toml = '[skin.own]\nshape = "tube"\nhead_picture = "face.svg"'
    face = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9z"/></svg>'
    write_mod(home / "mods/dress", toml, files={"face.svg": face})
    (home / "choices.json").write_text(json.dumps({"format": 1, "outfits": [["dress:own", ""]]}))
    sitting = launch()
    sitting.pick("Daily game")
    sitting.wait(0.1)
    skin = sitting.app.screen.match.scene.snakes[0].skin
    assert (skin.shape, skin.head_picture, sitting.notices) == ("tube", "dress:face.svg", "")


def test_menus_and_the_calendar_turn_over_at_midnight(launch, home, monkeypatch):
    def go_to(day):
        moment = datetime(2027, 1, day, 0, 0, 1).timestamp()
        monkeypatch.setattr(time, "time", lambda: moment)
        sitting.app.update(0.01)

    def note():
        buttons = sitting.app.screen.button_group.buttons
        return next(each.note for each in buttons if each.label == "Daily game")

    notes = {"[daily]": {"days": [str(DAY)]}}
    (home / "profile.json").write_text(json.dumps({"format": 1, "mods": notes}))
    sitting = launch()
    go_to(1)
    assert note() == "1-day streak"
    go_to(2)
    assert note() == "Keep your 1-day streak"
    sitting.app.open(places.NEW_GAME)
    sitting.card("Daily game")
    go_to(3)
    card = next(each for each in sitting.app.screen.cards if each.name == "Daily game").entry
    assert card.note == card.preview.rules["mods"]["daily"]["date"] == "2027-01-03"
    sitting.app.perform(Open("daily:calendar"), None)
    go_to(4)
    assert [c.name for c in sitting.app.screen.page.blocks[0].items if c.note == "Today"] == ["4"]
