import pytest

from glowsnake import Direction, tools
from glowsnake.blocks import Start
from glowsnake.testing import Harness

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
def harness(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mods") / "walk"
    folder.mkdir()
    (folder / "mod.toml").write_text(MOD)
    return Harness(folder)


@pytest.fixture
def catalog(harness):
    return harness.load()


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
    again = played(catalog, "one", Direction.UP, profiles=first.profiles)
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


def result(harness, game):
    window = harness.window(profiles=game.profiles)
    return window, window.open("campaigns:result", game)


def test_a_result_shows_the_stars_of_this_game_and_leads_to_the_next_mission(harness, catalog):
    first = played(catalog, "one")
    window, page = result(harness, played(catalog, "one", Direction.UP, profiles=first.profiles))
    assert (page.title, page.subtitle) == ("Mission clear!", "Mission 1: One")
    assert page.message == "0:00.3 is your best time. You have 2 of 4 stars."
    stars = [(star.won, star.new, star.caption) for star in page.blocks[0].items]
    assert stars == [(True, True, ""), (True, False, "Won before"), (False, False, "")]
    window.press(page.buttons[0].label)
    assert window.requests == [Start("walk:two", mod="walk")]
    window.press("Map")
    assert (window.page.blocks[0].grown_from, window.page.blocks[0].focus) == (0, 1)
    assert window.page.corner.text == "2 / 4"


def test_a_result_says_why_there_are_no_stars(harness, catalog):
    _, lost = result(harness, played(catalog, "two", rules={"interval_ms": 600}))
    assert (lost.title, lost.message) == ("Mission failed", "Time is up  ·  You reached 1 of 3")
    _, changed = result(harness, played(harness.load("fog"), "one"))
    assert (changed.title, changed.message) == ("Mission clear!", "No stars with: Fog")
    assert [button.label for button in changed.buttons] == ["Retry", "Map", "Watch replay"]


def test_a_mission_is_locked_until_the_one_before_is_won(harness):
    window = harness.window()
    (stretch,) = window.open("campaigns:map").blocks[0].stretches
    assert [stop.enabled for stop in stretch.stops] == [True, False]
    assert "Win mission 1 to open it" in window.texts


def test_a_campaign_that_is_off_is_offered_under_its_mods_name(harness):
    window = harness.window()
    cards = {card.label: card for card in window.menu("new_game")}
    on, off = cards["Walk"], cards["The Long Glow"]
    assert (on.note, on.preview) == ("Campaign: 0 of 4 stars", Start("walk:one", mod="walk"))
    assert (off.note, off.preview, off.action.mod) == ("Campaign", None, "journey")
    assert window.open(off.action).title == "The Long Glow"


def test_checking_names_a_campaign_that_is_too_large_for_its_map(tmp_path):
    missions = [f"m{number}" for number in range(30)]
    lines = [f"[campaign.saga]\nchapters = [{{ missions = {missions} }}]"]
    lines += [f'[ruleset.{name}]\ndescription = "{"On and on. " * 170}"' for name in missions]
    (tmp_path / "mod.toml").write_text("\n".join(lines))
    (error,) = tools.check([tmp_path]).errors
    assert error.file == str(tmp_path / "mod.toml")
    assert '"Saga" cannot be shown: its texts are over the limit of 50,000' in error.message
