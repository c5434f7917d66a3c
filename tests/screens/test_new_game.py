"""Choosing a game, and finding the choices again."""

import pytest

import glowsnake
from glowsnake_frontend.player.choices import Plan, recall, remember
from glowsnake_frontend.player.file_watcher import Edit
from support.modding import write_mod


@pytest.fixture
def sitting(launch):
    sitting = launch()
    sitting.pick("New game")
    sitting.press("TAB")
    sitting.pick("Exact figures")
    return sitting


def test_the_choices_are_previewed_played_and_played_again_after_a_launch(launch):
    sitting = launch()
    sitting.pick("New game")
    sitting.card("Party")
    sitting.press("TAB")
    sitting.pick("Exact figures")
    sitting.wait(1)
    assert (sitting.game.rules.name, sitting.now_ms) == ("Party", 1000)
    for label, keys in {
        "Line-up": ["LEFT"],
        "Snakes": ["RIGHT", "RIGHT"],
        "Seat 1": ["RIGHT"],
        "Seat 3": ["LEFT", "LEFT", "LEFT"],
        "Walls": ["RIGHT", "RIGHT"],
        "Level": ["RIGHT"],
    }.items():
        sitting.go_to(label)
        sitting.press(*keys)
    typed = {"Nickname": "Zoë", "Time limit": "2:30", "Starting length": " 7 ", "Speed": "12,5"}
    for label, text in typed.items():
        sitting.go_to(label)
        sitting.type(text)
    sitting.pick("Start")
    again = launch()
    again.press("ENTER")
    for each in sitting, again:
        rules = each.game.rules
        assert each.screen == "PlayScreen"
        assert [snake.name for snake in each.game.snakes] == ["Greedy", "Survivor", "Zoë"]
        assert (rules.name, rules.walls, rules.level) == ("Party", "walls:solid", "levels:pillars")
        assert (rules.time_limit_s, rules.length, rules.interval_ms) == (150, 7, 80)


def test_a_bad_value_is_explained_beside_it_and_an_empty_field_is_the_default(sitting):
    for label, text, words in (
        ("Time limit", "soon", "like 2:30"),
        ("Time limit", "99999999", "at most 1,000,000"),
        ("Starting length", "0", "It must be at least 1"),
        ("Starting length", "2.5", "whole number"),
        ("Starting length", "640", "only 640 cells"),
        ("Speed", "0", "from 0.1"),
    ):
        field = sitting.go_to(label)
        sitting.type(text)
        sitting.press("TAB")
        sitting.pick("Start")
        assert words in field.error
        assert sitting.app.screen.form.row is field
        sitting.press(*["BACKSPACE"] * len(text))
    sitting.pick("Start")
    assert sitting.screen == "PlayScreen"
    assert sitting.game.rules == Plan().start(sitting.game.catalog).rules


def test_a_preset_fills_the_seats(sitting):
    sitting.go_to("Line-up")
    sitting.press("LEFT", "LEFT")
    sitting.pick("Start")
    assert sitting.game.rules.seats == sitting.game.rules.presets["Two players"]


def test_flags_and_a_new_mode_beat_the_last_choices():
    catalog = glowsnake.load()
    last = Plan("classic:classic", ["human", "human"], {"length": 7}, ["Al"])
    remember(catalog, last)
    assert recall(catalog, Plan()) == recall(catalog, Plan("classic")) == last
    assert recall(catalog, Plan("party")) == Plan("party", names=["Al"])
    mixed = recall(catalog, Plan(seats=["greedy"], rules={"length": 2}))
    assert mixed == Plan(last.ruleset, ["greedy"], {"length": 2}, ["Al"])
    for changed in glowsnake.load(enable=["royale"]), glowsnake.load(disable=["classic"]):
        assert recall(changed, Plan()) == Plan(names=["Al"])


def test_choices_that_cannot_be_read_are_forgotten(home):
    catalog = glowsnake.load()
    head = '{"format": 1, "usual": "neon:neon", "plan": '
    plans = ("3", '{"seats": 3}', '{"rules": []}', '{"names": 0}', '{"ruleset": []}', '{"x": 1}')
    for text in ("", "[]", "{", *(f"{head}{plan}}}" for plan in plans)):
        (home / "choices.json").write_text(text)
        assert recall(catalog, Plan()).start(catalog).rules.name == "Neon"


def test_a_level_that_is_saved_meanwhile_is_offered(sitting, home):
    write_mod(home / "mods/maze", '[level.maze]\nboard = """\n' + "..........\n" * 8 + '"""')
    sitting.app.reload([Edit.MODS])
    sitting.wait(0.1)
    sitting.go_to("Level")
    sitting.press("LEFT")
    sitting.pick("Start")
    assert (sitting.game.rules.level, sitting.game.size) == ("maze:maze", (10, 8))
