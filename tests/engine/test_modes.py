"""What a mod that is a whole mode needs."""

import pytest

import glowsnake
from glowsnake import Direction, GlowsnakeError
from glowsnake.testing import Harness
from support.modding import write_mod

BLASTER = """
[ruleset.blaster]
[ruleset.turbo]
extends = "blaster"

[action.fire]
key = "space"
ruleset = "blaster"
effects.score = 1
"""
BELT = """
from glowsnake import hookimpl

@hookimpl
def snake_turns():
    return "up"
"""


@pytest.mark.parametrize(("ruleset", "works"), [("blaster", 1), ("turbo", 1), ("classic", 0)])
def test_an_action_can_belong_to_one_ruleset(tmp_path, ruleset, works):
    game = glowsnake.load([write_mod(tmp_path / "gun", BLASTER)]).new_game(ruleset)
    (snake,) = game.snakes
    assert game.act(snake, "fire") == works
    assert snake.score == len(game.actions) == len(game.scene().snakes[0].hud) == works


def test_ais_see_a_turn_that_a_mod_forces(tmp_path):
    game = Harness(write_mod(tmp_path / "belt", python=BELT)).game(". # .\n> A .\n. . .")
    option = game.view(game.snakes[0]).option(Direction.DOWN)
    assert (option.cell, option.deadly) == ((1, 0), True)


def test_an_items_cell_cannot_be_written(glowsnake):
    game = glowsnake.game("> A * .", legend={"*": "apple"})
    with pytest.raises(GlowsnakeError, match=r"game\.move"):
        game.foods[0].cell = (3, 0)
    assert game.items_at((2, 0))[0].cell == (2, 0)


def test_a_direction_can_be_the_type_of_a_field(tmp_path):
    python = """
    from glowsnake import Direction, hookimpl

    @hookimpl
    def register(registry):
        registry.field("tile", "belt", Direction | None, None)
    """
    good = glowsnake.load([write_mod(tmp_path / "a", 'tile.up.belt = "up"', python)])
    assert good.get("tile", "up")["belt"] is Direction.UP
    bad = glowsnake.load([write_mod(tmp_path / "b", 'tile.up.belt = "north"', python)])
    assert 'must be "up", "left", "down" or "right"' in bad.problems[0].message
