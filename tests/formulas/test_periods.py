"""A period costs the same however many others there are."""

import pytest

import glowsnake
from glowsnake import GlowsnakeError, Replay
from support.modding import write_mod

QUIET = {"walls": "wrap", "spawn": {"main": {"count": 0}}}


def periods(count, every_s=1):
    return "".join(
        f"[trigger.t{n}]\nevery_s = {every_s}\neffects.score = 1\n" for n in range(count)
    )


@pytest.mark.parametrize(("mods", "each"), [(1, 1000), (60, 4)])
def test_every_period_fires(tmp_path, mods, each):
    for number in range(mods):
        write_mod(tmp_path / f"m{number}", periods(each))
    game = glowsnake.load([tmp_path]).new_game("classic", seed=1, rules=QUIET)
    game.advance(3500)
    assert (game.snakes[0].score, game.problems) == (3 * mods * each, ())


def test_the_periods_of_a_mod_that_is_over_its_budget_stop_until_it_is_edited(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", 20_000)
    catalog = glowsnake.load([write_mod(tmp_path / "wild", periods(20, 0.001))])
    game = catalog.new_game("classic", seed=1, rules=QUIET)
    game.advance(100)
    assert [problem.mod for problem in game.problems] == ["wild"]
    assert game.snapshot()["state"]["timers"] == []
    assert catalog.restore(game.snapshot()).snapshot() == game.snapshot()
    edited = glowsnake.load([write_mod(tmp_path / "wild", periods(20))]).carry_over(game)
    edited.advance(1000)
    assert edited.snakes[0].score == game.snakes[0].score + 20


def test_set_off_and_spend_name_a_wrong_argument(tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "m", periods(1))])
    game, trigger = catalog.new_game("classic", seed=1), catalog.get("trigger", "t0")
    with pytest.raises(GlowsnakeError, match="a kind that reacts"):
        game.set_off(catalog.get("food", "apple"))
    with pytest.raises(GlowsnakeError, match='needs the argument "due"'):
        game.set_off(trigger)
    with pytest.raises(GlowsnakeError, match="whole number from 0"):
        game.spend(-1)
    with pytest.raises(GlowsnakeError, match="an entry of this game's catalog"):
        game.spend(1, "t0")


def test_a_replay_from_1_1_counts_periods_as_that_release_did(tmp_path):
    """It asked every trigger about each period, and so silenced this mod at 55 points."""
    catalog = glowsnake.load([write_mod(tmp_path / "m", periods(90))])
    data = catalog.new_game("classic", seed=1, rules=QUIET).replay()
    data["start"]["rules_version"] = 2
    old = Replay(catalog, data).game.fork()
    old.advance(3500)
    assert (old.snakes[0].score, [problem.mod for problem in old.problems]) == (55, ["m"])
