"""Creatures that watch, and things that react to a loop round them."""

import pytest

from glowsnake.testing import Harness
from support.modding import write_mod

MOD = """
[tile.post]
[creature.guard]
count = "count('post')"
starts_on = "post"
moves = "still"
watches = 4
at_start.veer = "down"
at_sight.score = 1

[tile.nest]
[creature.hen]
count = "count('nest')"
starts_on = "nest"
moves = "still"
at_circled = { score = 1, vanish = true }
[food.pearl]
weight = 0
at_circled = { score = 10, remove = true }
[tile.well]
at_circled.score = 100
"""
LEGEND = {"g": "post", "n": "nest", "p": "pearl", "w": "well"}


@pytest.fixture(scope="module")
def harness(tmp_path_factory):
    return Harness(write_mod(tmp_path_factory.mktemp("mods") / "yard", MOD))


def score_after(harness, board, moves):
    game = harness.game(board.replace("/", "\n"), legend=LEGEND)
    harness.play(game, A=moves)
    return game.snakes[0].score


@pytest.mark.parametrize(
    ("board", "moves", "sightings"),
    [
        ("....g..../........./........./>A.......", "RRRRRRR", 1),
        ("....g..../....#..../........./>A.......", "RRRRRRR", 0),
        (">A......./....g..../.........", "RRRRRRR", 0),
        ("....g../......./......./......./......./>A.....", "RRRRR", 0),
        ("....g..../>A......./.........", "RRRRRRRULLLLDR", 2),
    ],
    ids=["once while in sight", "behind a wall", "behind its back", "too far", "and again"],
)
def test_a_guard_reacts_as_a_snake_comes_into_sight(harness, board, moves, sightings):
    assert score_after(harness, board, moves) == sightings


def test_the_cone_is_drawn(harness):
    game = harness.game("..g..\n.....\n.....\nA....", legend=LEGEND)
    bare = harness.game(".....\n.....\n.....\nA....")
    assert len(game.scene().marks) - len(bare.scene().marks) == 1 + (1 + 3 + 5)


@pytest.mark.parametrize(("glyph", "points"), [("n", 1), ("p", 10), ("w", 100)])
def test_a_loop_catches_what_is_inside_it_once(harness, glyph, points):
    board = f"...>>v./>>>^{glyph}v./{glyph}....A./......."
    assert score_after(harness, board, "D") == 0
    assert score_after(harness, board, "L") == points
    assert score_after(harness, board, "LLD") == points


def test_the_edge_of_the_board_is_no_part_of_a_loop(harness):
    assert score_after(harness, ".v<<<<</pv...../.A.....", "L") == 0


def test_a_formula_that_does_not_hold_fails_a_scenario(harness):
    scenario = {"board": "A.n", "legend": LEGEND}
    harness.check(**scenario, expect={"holds": "count('hen') == 1"})
    with pytest.raises(AssertionError, match=r"count\('hen'\) == 2: expected true"):
        harness.check(**scenario, expect={"holds": "count('hen') == 2"})
