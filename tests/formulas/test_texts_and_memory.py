"""`{formula}` in texts, and `profile.NAME`."""

import pytest

from glowsnake import Replay, load
from glowsnake.tools import check
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.text.language import tr_content
from support.modding import write_mod

BOARD = {"board": "> > A * . . . . .", "legend": {"*": "x"}}
SETTINGS = "[settings.mood]\ndefault = 'hot'\nchoices = ['hot', 'cold']\n"


def words(game):
    return [event.text for event in game.scene().events if event.kind == "text"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("{snake.length} long, { game.width }!", "3 long, 9!"),
        ("{snake.length / 7} {snake.length / 2} {snake.length / 3}", "0.43 1.5 1"),
        ("{snake.length > 1} {-snake.length / 1000} {snake.length * 1000}", "1 0 3000"),
        ("{settings.mood} {count('x')} {profile.never}", "hot 0 0"),
        ("{1 / snake.score}", "0"),
        ("{} {1} {2 + 2} {:-)} { {true} }{", None),
        ("{hello} {snake.scor} {snake.score +} {snake.__class__} {a: b}", None),
    ],
)
def test_braces_are_filled_in_only_if_they_hold_a_formula_with_a_name(harness, written, read):
    tests = harness(f'{SETTINGS}[food.x]\neffects.show = "{written}"')
    assert words(tests.game(**BOARD, moves={"A": "R"})) == [read or written]


@pytest.mark.parametrize("number", ["", ', number = "snake.length"'])
def test_a_delayed_text_keeps_its_event_and_its_mod_through_a_save(harness, number):
    show = f'{{ text = "{{points}} {{snake.vars.n}} {{other}} {"x" * 166}"{number} }}'
    game = harness(f"""
        [food.x]
        effects = {{ add.n = 4, score = 7 }}
        [trigger.t]
        on = "food_eaten"
        effects.after = {{ seconds = 0.3, effects.show = {show} }}
    """).game(**BOARD, moves={"A": "R"})
    restored = game.catalog.restore(game.snapshot())
    assert restored.digest() == game.digest()
    for each in (game, restored):
        each.advance(300)
        assert words(each) == [f"7 4 {{other}} {'x' * 166}{'3' if number else ''}"]


def test_a_text_from_python_stays_as_it_is_and_an_entrys_is_filled_in(harness):
    game = harness('[food.x]\nname = "Worth {game.width}"').game(**BOARD)
    game.show("{game.width}")
    game.show(game.catalog.get("food", "x").name)
    assert words(game) == ["{game.width}", "Worth 9"]


def test_a_translation_fits_the_filled_text(tmp_path):
    po = 'msgid "Heat {snake.vars.heat / 2}"\nmsgstr "{snake.vars.heat / 2} Grad"\n'
    catalog = load([write_mod(tmp_path / "m", "", files={"locale/de.po": po})])
    german = catalog.translation("de")
    assert [german.content(each) for each in ("Heat 2.5", "Heat wave")] == ["2,5 Grad", "Heat wave"]


EARNING = """
[food.x]
weight = 0
effects = { add.profile.plums = 2, set.profile.best = "snake.length", score = "profile.plums" }
[level.row]
board = "A * . . . . . ."
legend = { "*" = "x" }
[ruleset.row]
level = "row"
length = 1
"""


def test_a_replay_holds_what_its_game_read_and_the_given_profile_is_left_alone(tmp_path):
    catalog, given = load([write_mod(tmp_path / "m", EARNING)]), {"m": {"plums": 5, "note": "hi"}}
    game = catalog.new_game("row", seed=1, profiles=given, strict=True)
    game.step()
    assert game.snakes[0].score == 7
    assert game.profiles == {"m": {"plums": 7, "best": 1, "note": "hi"}}
    assert given == {"m": {"plums": 5, "note": "hi"}}
    replay = Replay(catalog, game.replay())
    replay.advance(game.now_ms)
    assert replay.game.digest() == game.digest()


def test_what_is_no_number_in_a_profile_is_read_as_0_and_not_overwritten(tmp_path):
    catalog = load([write_mod(tmp_path / "m", EARNING)])
    game = catalog.new_game("row", seed=1, profiles={"m": {"plums": ["a"]}})
    assert game.calculate("m: profile.plums + 1") == 1
    game.step()
    assert game.profiles == {"m": {"plums": ["a"]}}
    assert 'something else than a number under "plums"' in game.problems[0].message


def test_a_mod_cannot_change_anothers_profile(mistake):
    problem = mistake('[food.x]\neffects.set.profile."rogue:rooms" = 0')
    assert "only its own profile" in problem.message


def test_mods_check_names_a_remembered_number_that_nothing_sets(tmp_path):
    toml = '[food.x]\neffects = { add.profile.plums = 1, score = "profile.plum" }'
    (problem,) = check([write_mod(tmp_path / "m", toml)]).problems
    assert problem.message == 'nothing sets profile.plum, so it is always 0. Did you mean "plums"?'


def test_a_description_in_a_menu_reads_the_players_profile(tmp_path):
    toml = '[ruleset.r]\ndescription = "Won {profile.wins} times, at {snake.score}."'
    catalog = load([write_mod(tmp_path / "m", toml)])
    Session(catalog, catalog.new_game).profile.merge({}, {"m": {"wins": 3}})
    assert tr_content(catalog.get("ruleset", "r").description) == "Won 3 times, at 0."
