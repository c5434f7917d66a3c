"""`[patch.KIND."*"]` with `enabled = false`."""

import pytest

import glowsnake
from support.modding import write_mod

ALL_OFF = '[patch.ruleset."*"]\nenabled = false\n'


@pytest.mark.parametrize("mine", ["spawn.main.count = 3", 'extends = "classic"'])
def test_a_mod_keeps_its_own_ruleset_when_it_switches_off_all(tmp_path, mine):
    catalog = glowsnake.load(
        [write_mod(tmp_path / "m", f"{ALL_OFF}lives = 4\n[ruleset.mine]\n{mine}")]
    )
    game = catalog.new_game()
    assert (list(catalog.content("ruleset")), catalog.problems) == (["m:mine"], ())
    assert (game.rules.id, game.rules.lives) == ("m:mine", 4)
    assert game.foods


def test_it_keeps_its_own_foods_too_unless_it_names_one(tmp_path):
    toml = """
        [patch.food."*"]
        enabled = false
        [food.mine]
        [food.spare]
        enabled = false
    """
    assert list(glowsnake.load([write_mod(tmp_path / "m", toml)]).content("food")) == ["m:mine"]


def test_a_mod_that_leaves_no_ruleset_is_named(tmp_path):
    write_mod(tmp_path / "other", "[ruleset.mine]")
    write_mod(tmp_path / "m", ALL_OFF)
    (problem,) = glowsnake.load([tmp_path]).problems
    assert (problem.mod, problem.line, problem.warning) == ("m", 2, True)
    assert "no ruleset is left on" in problem.message


def test_so_is_the_players_config(home):
    (home / "config.toml").write_text(ALL_OFF)
    (problem,) = glowsnake.load(player=True).problems
    assert (problem.file.endswith("config.toml"), problem.line) == (True, 2)
    assert "no ruleset is left on" in problem.message
