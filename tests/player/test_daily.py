"""The daily game: the same for everyone, and its streak."""

import json
from datetime import date, timedelta

import pytest

from glowsnake_frontend.player import daily
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.records.rankings import ranking_of
from glowsnake_frontend.screens import places
from support.modding import cli, write_mod

DAY = date(2027, 1, 1)


def spoil(home, twists):
    """A player whose mods and config meet every part of the daily game."""
    for name in twists[0], "daily":
        write_mod(home / "mods" / name, '[append.ruleset."*"]\nat_meal = { score = 1000 }')
    config = f"[mods]\n{twists[1]} = false\npeaceful = true\n[patch.food.apple]\neffects.score = 1"
    (home / "config.toml").write_text(config)


def test_dates_give_varied_mixes_of_bundled_twists():
    days = [daily.daily_of(DAY + timedelta(n)) for n in range(200)]
    offered = {
        each for group in daily.catalog().get("ruleset", "daily")["daily_twists"] for each in group
    }
    assert {each for day in days for each in day.twists} == offered
    assert all(daily.shipped().mods[each].twist for each in offered)
    assert {len(day.twists) for day in days} == {2, 3}
    assert len({day.seed for day in days}) == len(days)
    # Players with different releases must meet the same game.
    assert (days[0].seed, days[0].twists) == (1076909755, ("toadstool", "mines", "mirror"))


def test_sim_plays_the_same_game_whatever_the_mods_and_config(home):
    def result(*more):
        done = cli("sim", "--daily", DAY, "--max-moves", 60, "--json", *more)
        return json.loads(done.stdout)["games"][0]

    plain = result()
    spoil(home, daily.daily_of(DAY).twists)
    assert result() == result("--with", "fog", "--without", "fruit") == plain
    assert plain["snakes"][0]["eaten"]


@pytest.mark.parametrize("command", ["play", "sim"])
@pytest.mark.parametrize(
    ("given", "words"),
    [
        (["2027-02-30"], "the calendar has no day 2027-02-30"),
        (["1.1.2027"], '"1.1.2027" is not a date. Write YYYY-MM-DD'),
        (["20270101"], "is not a date"),
        ([""], "is not a date"),
        (["--seed", 1], "its own rules and seed"),
        (["--safe"], "--safe runs none"),
        (["2027-01-01", "game.json"], "a file has its own rules"),
    ],
)
def test_bad_input_is_named(command, given, words):
    done = cli(command, "--daily", *given)
    assert done.exit_code
    assert words in done.output


def test_a_streak_lasts_until_a_whole_day_is_missed():
    played = ["2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01", 7, {}]
    assert [daily.streak(played, DAY + timedelta(n)) for n in range(3)] == [3, 3, 0]


def test_in_the_window_it_is_the_same_survives_continue_and_keeps_a_streak(
    launch, home, monkeypatch
):
    monkeypatch.setattr(daily, "today", lambda: DAY)
    same = daily.daily_of(DAY)
    usual = daily.catalog().new_game("daily", seed=same.seed, rules=same.rules)
    spoil(home, same.twists)
    days = [str(DAY - timedelta(n)) for n in range(1, 7)]
    (home / "profile.json").write_text(
        json.dumps({"format": 1, "mods": {"[daily]": {"days": days}}})
    )
    sitting = launch()
    sitting.pick("New game")
    assert [card.name for card in sitting.app.screen.cards].count("Daily game") == 1
    sitting.press("RIGHT", "TAB", "ENTER")
    assert (sitting.screen, sitting.game.digest()) == ("PlayScreen", usual.digest())
    assert {mod.id for mod in sitting.app.screen.tutorial.twists} == set(same.twists)
    sitting.game.autopilot()
    sitting.wait(9)
    sitting.game.autopilot(on=False)
    sitting.app.show_title()
    assert game_files.kept(sitting.app.session.catalog)
    assert sitting.game.rules.id == "neon:neon"

    sitting.pick("Continue")
    assert (sitting.screen, ranking_of(sitting.game).variant) == ("PauseScreen", str(DAY))
    sitting.press("ESCAPE")
    sitting.app.update(0.05)
    sitting.game.advance(120_000)
    sitting.wait(5)
    assert sitting.app.screen.subtitle.endswith("7-day streak")
    assert "Week streak" in [
        each.name for row in sitting.app.screen.form.rows for each in getattr(row, "badges", ())
    ]
    sitting.pick("Play again")
    assert not sitting.app.screen.tutorial.twists
    assert sitting.game.digest() == usual.digest()
    sitting.app.show_title()
    sitting.press("DOWN", "DOWN", "DOWN", "ENTER")
    assert sitting.game.digest() == usual.digest()


def test_a_skin_from_the_players_own_mod_is_worn_with_the_picture_that_the_game_lacks(launch, home):
    toml = '[skin.own]\nshape = "tube"\nhead_picture = "face.svg"'
    face = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9z"/></svg>'
    write_mod(home / "mods/dress", toml, files={"face.svg": face})
    (home / "choices.json").write_text(json.dumps({"format": 1, "outfits": [["dress:own", ""]]}))
    sitting = launch()
    sitting.app.open(places.DAILY_GAME)
    sitting.wait(0.1)
    skin = sitting.app.screen.match.scene.snakes[0].skin
    assert (skin.shape, skin.head_picture, sitting.notices) == ("tube", "dress:face.svg", "")
