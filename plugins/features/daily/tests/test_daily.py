"""The daily game: the same for everyone, and its streak."""

import hashlib
import json
import time
from datetime import date, datetime, timedelta

import pytest

import glowsnake
from glowsnake.blocks import Badges, Copy, Open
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


def fingerprint(data):
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def test_every_date_keeps_the_seed_and_the_twists_that_1_1_0_gave_it(shipped):
    starts = [start_of(shipped, date(2020, 1, 1) + timedelta(n)) for n in range(4000)]
    mixes = [[start.seed, list(start.rules["mods"])[1:]] for start in starts]
    assert fingerprint(mixes).startswith("0c7ded66dafa4188")


# Recorded with 1.1.0. Together these days have every twist that a day can have.
@pytest.mark.parametrize(
    ("day", "twists", "score", "board"),
    [
        ("2026-01-05", "toadstool statue cheese", 165, "6941ca573fe5"),
        ("2026-01-07", "delivery gates fog", 133, "6ee592508d49"),
        ("2026-01-08", "lockbox masonry dimension", 75, "a3472cd6bea6"),
        ("2026-01-15", "wormhole arrows twin", 360, "a452bd7093a2"),
        ("2026-06-11", "magnet mines borderless", 265, "9e7ce91a2d2a"),
        ("2026-01-03", "winged mirror", 115, "1f4b49d57372"),
        ("2026-01-30", "armor statue spikes", 170, "d54370636c85"),
    ],
)
def test_a_past_date_plays_as_it_did_in_1_1_0(shipped, day, twists, score, board):
    game = game_of(shipped, day)
    game.autopilot()
    game.advance(20_000)
    snake, items = game.snakes[0], sorted([each.id, each.cell] for each in game.foods + game.tiles)
    assert (list(game.overrides["mods"])[1:], snake.score) == (twists.split(), score)
    assert fingerprint([snake.score, snake.lives, list(snake.body), items]).startswith(board)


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


def played(window, game):
    window.follow(game)
    game.autopilot()
    game.advance(30_000)
    game.autopilot(on=False)
    game.advance(120_000)
    window.follow(game)
    return game.snakes[0].score


def medals_in(blocks):
    tiles = next(each for each in blocks if isinstance(each, Badges) and each.items[0].caption)
    return [int(tile.name.replace(",", "")) for tile in tiles.items]


def test_each_mix_has_rising_medals_of_its_own(shipped, go_to):
    window, golds = HarnessWindow(shipped, None, {}), set()
    go_to(date(2026, 12, 31))
    window.open("daily:calendar")
    for _ in range(4):
        for card in (each for each in window.page.blocks[0].items if each.enabled):
            bronze, silver, gold = medals_in(card.details)
            assert 0 < bronze < silver < gold
            golds.add(gold)
        window.press("Earlier")
    assert len(golds) > 30
    assert max(golds) > 2 * min(golds)


def test_a_past_day_is_played_from_the_calendar_and_wins_its_medal(shipped, go_to):
    window = HarnessWindow(shipped, None, {"[daily]": {"days": ["2027-01-02"], "best": "junk"}})
    go_to(DAY + timedelta(2))
    assert window.open("daily:calendar").title == "January 2027"
    window.press("1")
    assert window.requests == [start_of(shipped, DAY)]
    with pytest.raises(glowsnake.GlowsnakeError, match="not enabled"):
        window.press("4")

    score = played(window, game := game_of(shipped, DAY))
    result = window.result(game)
    _, silver, gold = medals_in(result)
    assert silver <= score < gold
    line = f"Glowsnake · 2027-01-01 · Toadstool + Mines + Mirror · {score} points · Silver"
    assert Copy(line) in [getattr(each, "action", None) for each in result]
    cards = window.open("daily:calendar").blocks[0].items
    assert [card.note for card in cards[4:7]] == ["Silver", "Played", "Today"]
    assert medals_in(cards[4].details) == medals_in(result)
    assert window.profiles["[daily]"]["days"] == ["2027-01-02"]
    go_to(DAY)
    window.open("daily:calendar")
    window.press("Copy today's best")
    assert window.requests[-1] == Copy(line)


@pytest.mark.parametrize(("day", "title"), [(date.max, "January 2027"), (date.min, "January 2020")])
def test_the_calendar_of_a_far_day_opens_at_the_nearest_month(shipped, go_to, day, title):
    go_to(DAY)
    window = HarnessWindow(shipped, None, {})
    assert window.open(Open("daily:calendar", {"month": day.replace(day=1)})).title == title
