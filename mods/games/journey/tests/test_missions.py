import pytest

import glowsnake


@pytest.fixture(scope="module")
def catalog():
    return glowsnake.load().with_mod("journey")


def missions_of(catalog):
    return [
        each for chapter in catalog.get("campaign", "journey").chapters for each in chapter.missions
    ]


def stars_of_an_ai(catalog, mission, seed):
    game = catalog.new_game(mission, seed=seed, strict=True)
    game.autopilot()
    game.advance(60_000)
    return game.profiles.get("campaigns", {}).get(mission, {}).get("stars", [])


@pytest.mark.parametrize("number", range(24))
def test_a_mission_can_be_won_with_every_star(catalog, number):
    mission = missions_of(catalog)[number]
    assert any(stars_of_an_ai(catalog, mission, seed) == [0, 1, 2] for seed in range(1, 9)), mission


def test_each_twist_is_first_met_alone(catalog):
    met = set()
    for mission in missions_of(catalog):
        twists = set(catalog.get("ruleset", mission).mods)
        assert twists <= met or len(twists) == 1, mission
        met |= twists
    assert met == {mod.id for mod in catalog.mods.values() if mod.twist}
    assert (len(missions_of(catalog)), catalog.problems) == (24, ())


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
