"""The daily game: the same for everyone, and its streak."""

import time
from datetime import date, datetime, timedelta

import pytest

import glowsnake
from glowsnake.internal import call_addition
from glowsnake.testing.pages import HarnessWindow

DAY = date(2027, 1, 1)
TWISTS = ("toadstool", "mines", "mirror")


@pytest.fixture(scope="module")
def shipped():
    return glowsnake.load()


@pytest.fixture
def go_to(monkeypatch):
    """Sets the computer's clock to the noon of a day."""
    real = time.time

    def go_to(day):
        ahead = datetime(day.year, day.month, day.day, 12).timestamp() - real()
        monkeypatch.setattr(time, "time", lambda: real() + ahead)

    return go_to


def start_of(shipped, day):
    return call_addition(shipped, "flag", "daily:daily", [str(day)])


def game_of(shipped, day):
    start = start_of(shipped, day)
    return shipped.new_game(start.ruleset, seed=start.seed, rules=start.rules)


def test_dates_give_varied_mixes_of_bundled_twists(shipped):
    starts = [start_of(shipped, DAY + timedelta(n)) for n in range(200)]
    mixes = [tuple(start.rules["mods"])[1:] for start in starts]
    offered = {each for group in shipped.get("ruleset", "daily")["daily_twists"] for each in group}
    assert {each for mix in mixes for each in mix} == offered
    assert all(shipped.mods[each].twist for each in offered)
    assert {len(mix) for mix in mixes} == {2, 3}
    assert len({start.seed for start in starts}) == len(starts)
    # Players with different releases must meet the same game.
    assert (starts[0].seed, mixes[0]) == (1076909755, TWISTS)


def test_a_streak_lasts_until_a_whole_day_is_missed(shipped, go_to):
    played = ["2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01", 7, {}]
    window, notes = HarnessWindow(shipped, None, {"[daily]": {"days": played}}), []
    for n in range(3):
        go_to(DAY + timedelta(n))
        notes += [each.note for each in window.menu("play") if each.label == "Daily game"]
    assert notes == ["3-day streak", "Keep your 3-day streak", "New twists each day"]


@pytest.mark.parametrize(("begun", "counted"), [(0, ["2027-01-01"]), (1, None)])
def test_a_game_counts_if_it_was_begun_on_its_own_day(shipped, go_to, begun, counted):
    window, game = HarnessWindow(shipped, None, {}), game_of(shipped, DAY)
    go_to(DAY + timedelta(begun))
    window.follow(game)
    go_to(DAY + timedelta(1))
    game.autopilot()
    game.advance(9000)
    game.autopilot(on=False)
    game.advance(120_000)
    window.follow(game)
    assert window.profiles.get("[daily]", {}).get("days") == counted
