import pytest

import glowsnake
from glowsnake.testing import Harness

BOARD = {"board": "> > A * . . .\n> > B . . . .", "legend": {"*": "chili"}}
METERS = """
[food.chili]
effects.add = { heat = 4, game.eaten = 1 }
[meter.heat]
text = "Heat {snake.vars.heat}"
value = "snake.vars.heat"
max = 16
if = "snake.vars.heat > 0"
[meter.chilis]
value = "game.vars.eaten / 2"
slot = "left"
[meter.elsewhere]
slot = "top"
ruleset = "classic"
"""


def write(folder, toml):
    folder.mkdir()
    (folder / "mod.toml").write_text(toml)
    return folder


def test_a_scenario_reads_the_card_and_the_other_slots_apart(tmp_path):
    tests, moves = Harness(write(tmp_path / "m", METERS)), {"A": "R", "B": "R"}
    expect = {"A": {"hud": ["Heat 4"]}, "hud": ["Chilis 0.5"]}
    game = tests.check(**BOARD, moves=moves, expect=expect)
    assert game.scene().panels[0].lines[0].shares == (0.25,)
    for wrong in ({"hud": ["Heat 4"]}, {"B": {"hud": ["Heat 0"]}}, {"hud": ["Elsewhere"]}):
        with pytest.raises(AssertionError, match="hud: expected"):
            tests.check(**BOARD, moves=moves, expect=wrong)


def test_a_meter_changes_neither_a_game_nor_its_ranking(tmp_path):
    catalog = glowsnake.load([write(tmp_path / "m", '[meter.m]\ntext = "{1 / snake.score}"')])
    game = catalog.new_game("classic", seed=1, strict=True)
    before = game.digest()
    assert game.scene().panels[0].lines[0].text == "0"
    assert (game.digest(), game.changes) == (before, ())


@pytest.mark.parametrize(
    ("key", "line", "words"),
    [
        ('slot = "middle"', 3, 'must be "card", "top", "bottom", "left" or "right"'),
        ('text = "Heat {snake.scor}"', 3, 'Did you mean "snake.score"?'),
        ('text = "{snake.score +}"', 3, "is not a formula"),
        ('value = "heat"', 3, 'there is no name "heat"'),
        ('if = "snake.score = 1"', 3, "To compare, write =="),
        (f'text = "{"x" * 201}"', 3, "at most 200 characters"),
        ("max = 3", 1, "needs a value"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, key, line, words):
    folder = write(tmp_path / "m", f'[meter.m]\nicon = "flame"\n{key}')
    (problem,) = glowsnake.load([folder]).problems
    assert (problem.file.endswith("mod.toml"), problem.line) == (True, line)
    assert words in problem.message
