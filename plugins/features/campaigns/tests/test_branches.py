"""Maps that branch, extra missions and stories."""

import pytest

import glowsnake
from glowsnake.blocks import Start
from glowsnake.testing import Harness

MOD = """
[[campaign.fork.chapters]]
name = "Woods"
missions = ["gate", "hill", "marsh", "troll", "cave"]
after = { marsh = ["gate"], troll = ["hill", "marsh"] }
boss = "troll"
extras = { cave = 2 }
opening = ["It is dark.", { speaker = "Owl", text = "Who?" }]
ending = ["It is light."]

[[campaign.fork.chapters]]
missions = ["home"]

[ruleset]
gate = { size = [12, 12], goal = { text = "Move", count = "snake.moves", target = 1 } }
hill.extends = "gate"
marsh.extends = "gate"
troll.extends = "gate"
cave.extends = "gate"
home.extends = "gate"
"""


@pytest.fixture(scope="module")
def harness(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mods") / "fork"
    folder.mkdir()
    (folder / "mod.toml").write_text(MOD)
    return Harness(folder)


def having_won(missions):
    return {"campaigns": {f"fork:{each}": {"stars": [0]} for each in missions.split()}}


def stops_in(window):
    trail = window.open("campaigns:map").blocks[0]
    return [stop for stretch in trail.stretches for stop in stretch.stops]


def after_winning(harness, mission, before):
    game = harness.load().new_game(mission, seed=1, strict=True, profiles=having_won(before))
    game.advance(500)
    window = harness.window(profiles=game.profiles)
    return window, game, window.open("campaigns:result", game)


@pytest.mark.parametrize(
    ("won", "opened"),
    [
        ("", "Gate"),
        ("gate", "Gate Hill Marsh"),
        ("gate marsh", "Gate Hill Marsh Troll Cave"),
        ("gate hill troll", "Gate Hill Marsh Troll Cave Home"),
        ("cave", "Gate Cave"),
    ],
)
def test_any_road_opens_a_mission_and_stars_open_an_extra(harness, won, opened):
    stops = stops_in(harness.window(profiles=having_won(won)))
    assert [stop.name for stop in stops if stop.enabled] == opened.split()


def test_a_shut_mission_says_what_opens_it(harness):
    stops = stops_in(harness.window())[3:]
    assert [(stop.style, stop.details[-1].label) for stop in stops] == [
        ("boss", "Win mission 2 or 3"),
        ("extra", "2 stars open it"),
        ("usual", "Win mission 4 to open it"),
    ]


def test_the_next_mission_is_on_the_same_road(harness):
    _, _, page = after_winning(harness, "hill", "gate")
    assert page.buttons[0].action.state["mission"] == "fork:troll"


def test_an_opening_is_told_once(harness):
    window = harness.window()
    window.open(stops_in(window)[0].action)
    assert [block.text for block in window.page.blocks[1:]] == ["It is dark.", "Owl", "Who?"]
    window.press("Play")
    assert window.requests == [stops_in(window)[0].action] == [Start("fork:gate", mod="fork")]


def test_an_ending_is_told_once_after_the_boss(harness):
    window, game, _ = after_winning(harness, "troll", "gate hill")
    window.press("Continue")
    assert [block.text for block in window.page.blocks[1:]] == ["It is light."]
    assert window.open("campaigns:result", game).buttons[0].label == "Next mission"


def test_a_campaign_is_complete_without_its_extras(harness):
    assert after_winning(harness, "home", "gate hill marsh troll")[2].title == "Campaign complete!"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('marsh = ["gate"]', 'marsh = ["troll"]', "list that before it in missions"),
        ('boss = "troll"', 'boss = "home"', "is not in this chapter"),
    ],
)
def test_a_road_that_cannot_be_walked_is_an_error(tmp_path, right, wrong, message):
    (folder := tmp_path / "fork").mkdir()
    (folder / "mod.toml").write_text(MOD.replace(right, wrong))
    (problem,) = glowsnake.load([folder]).problems
    assert message in str(problem)
