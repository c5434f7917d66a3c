import pytest

import glowsnake

MOD = """
[campaign.walk]
chapters = [{ missions = ["one", "two"] }]

[ruleset.one]
size = [12, 12]
walls = "wrap"
spawn.main = { count = 0 }
goal.text = "Make three moves"
goal.count = "snake.moves"
goal.target = 3
goal.stars = [{ text = "Go straight", if = "snake.y == 6" }, { text = "Never", if = "false" }]

[ruleset.two]
extends = "one"
time_limit_s = 1
goal.stars = []

[trigger.cleared]
on = "campaigns_mission_cleared"
effects.set = { game.stars = "stars" }

[trigger.finished]
on = "campaigns_finished"
effects.set = { game.missions = "missions", game.missing = "stars_missing" }
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mods") / "walk"
    folder.mkdir()
    (folder / "mod.toml").write_text(MOD)
    return glowsnake.load(mods=[folder])


def played(catalog, mission, turn=None, **options):
    game = catalog.new_game(mission, seed=1, strict=True, **options)
    if turn:
        game.turn(game.snakes[0], turn)
    game.advance(2000)
    return game


def heard(game):
    return [game.counter(f"walk:{name}") for name in ("stars", "missions", "missing")]


def test_stars_add_up_over_games_and_the_last_mission_finishes_the_campaign(catalog):
    first = played(catalog, "one")
    assert (first.ended, first.snakes[0].moves, heard(first)) == ("goal_reached", 3, [2, 0, 0])
    again = played(catalog, "one", glowsnake.Direction.UP, profiles=first.profiles)
    assert (heard(again), again.profiles) == ([1, 0, 0], first.profiles)
    assert heard(played(catalog, "two", profiles=again.profiles)) == [1, 2, 1]


@pytest.mark.parametrize(
    "options", [{"rules": {"length": 2}}, {"seats": ["human", "human"]}, {"seats": ["greedy"]}]
)
def test_a_changed_mission_wins_no_stars(catalog, options):
    game = played(catalog, "one", **options)
    assert (game.ended, game.profiles, heard(game)) == ("goal_reached", {}, [0, 0, 0])


def test_nobody_wins_when_time_runs_out(catalog):
    game = played(catalog, "two", rules={"interval_ms": 600})
    assert (game.ended, list(game.winners)) == ("time_up", [])


@pytest.mark.parametrize("record", [7, {"stars": "all"}, {"stars": [None, -1], "times_ms": [[]]}])
def test_a_damaged_record_counts_as_none(catalog, record):
    game = played(catalog, "one", profiles={"campaigns": {"walk:one": record, "walk:two": record}})
    assert (game.profiles["campaigns"]["walk:one"]["stars"], heard(game)) == ([0, 1], [2, 0, 0])
