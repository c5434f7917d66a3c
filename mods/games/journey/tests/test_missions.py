import re

import pytest

import glowsnake

from .hands import Hands, keys_of, recordings

RECORDINGS = recordings()
PAR_OVER_RECORDED = 1.6
"""A mission of the story is not made longer by a generous par."""


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load().with_mod("journey")


def chapters_of(catalog):
    return catalog.get("campaign", "journey").chapters


def missions_of(catalog):
    return [each for chapter in chapters_of(catalog) for each in chapter.missions]


def is_a_trial(catalog, mission):
    return "journey:dewdrops" not in catalog.get("ruleset", mission).lineage


def par_of(catalog, mission):
    """The seconds that its star for speed allows."""
    stars = catalog.get("ruleset", mission)["campaigns:goal"].stars
    (limit,) = re.findall(r"game.seconds <= (\d+)", " ".join(str(each.condition) for each in stars))
    return int(limit)


def test_every_mission_has_a_recording(catalog):
    assert {f"journey:{name}" for name in RECORDINGS} == set(missions_of(catalog))
    assert catalog.problems == ()


def test_the_story_alone_takes_45_minutes_at_par(catalog):
    story = [
        each
        for chapter in chapters_of(catalog)
        for each in chapter.missions
        if each not in chapter.extras and not is_a_trial(catalog, each)
    ]
    assert sum(par_of(catalog, each) for each in story) >= 45 * 60


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_persons_hands_can_win_every_star(catalog, name):
    mission = f"journey:{name}"
    game = catalog.new_game(mission, seed=RECORDINGS[name]["seed"], strict=True)
    hands = Hands(game)
    hands.play(keys_of(RECORDINGS[name]))
    hands.wait_until(game.now_ms + 10_000)
    assert game.profiles["campaigns"][mission]["stars"] == [0, 1, 2]
    if not is_a_trial(catalog, mission):
        assert par_of(catalog, mission) <= PAR_OVER_RECORDED * game.now_ms / 1000


@pytest.mark.parametrize(
    ("keys", "why"),
    [([(100, "D")], "a new room"), ([(500, "D"), (649, "R")], "too soon after the last key")],
)
def test_hands_that_are_too_quick_are_refused(catalog, keys, why):
    with pytest.raises(AssertionError, match=why):
        Hands(catalog.new_game("dewdrops", seed=1)).play(keys)


def test_greedy_beats_no_boss(catalog):
    for boss in filter(None, (chapter.boss for chapter in chapters_of(catalog))):
        game = catalog.new_game(boss, seed=1, strict=True)
        snake = game.snakes[0]
        while not game.over and game.now_ms < 1000 * par_of(catalog, boss):
            game.turn(snake, game.ask_ai(snake, "greedy"))
            game.step()
        assert not game.winners, boss


def test_each_twist_is_first_met_alone_in_a_trial(catalog):
    met, trials = set(), [each for each in missions_of(catalog) if is_a_trial(catalog, each)]
    for mission in trials:
        twists = set(catalog.get("ruleset", mission).mods)
        assert twists <= met or len(twists) == 1, mission
        met |= twists
    assert met == {mod.id for mod in catalog.mods.values() if mod.twist}
    assert len(trials) == 24


def test_eating_a_dull_double_costs_its_star(catalog):
    game = catalog.new_game("bitter_kelp", seed=1, strict=True)
    snake, star = game.snakes[0], game.rules["campaigns:goal"].stars[0]
    assert game.calculate(star.condition, snake)
    game.place("toadstool:toadstool", snake.heading.beyond(snake.head))
    game.step()
    assert not game.calculate(star.condition, snake)


@pytest.mark.parametrize("mission", ["harvest", "turnstiles"])
def test_a_saved_mission_ends_with_the_same_stars_and_replays(catalog, mission):
    game = catalog.new_game(mission, seed=4, strict=True)
    game.autopilot()
    game.advance(20_000)
    saved = catalog.restore(game.snapshot(), strict=True)
    for each in game, saved:
        each.advance(40_000)
    assert (saved.ended, saved.profiles) == ("goal_reached", game.profiles)
    replay = glowsnake.Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())
