"""Each recipe of the cookbook is a mod with no mistake in it, and does what its heading says."""

import re
import tomllib
from pathlib import Path

import pytest

from glowsnake.testing import Harness
from support.modding import write_mod

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs/cookbook.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^### How do I (.*?)\?\n\n```toml\n(.*?)^```", PAGE, re.S | re.M))
SCENARIOS = tomllib.loads((HERE / "cookbook.toml").read_text("utf-8"))


def test_no_recipe_is_left_untried():
    assert len(RECIPES) == PAGE.count("```toml")
    assert list(RECIPES) == list(SCENARIOS)


@pytest.mark.parametrize("heading", RECIPES)
def test_a_recipe_does_what_it_says(heading, tmp_path):
    harness = Harness(write_mod(tmp_path / "mine", RECIPES[heading]))
    assert harness.load().problems == ()
    for scenario in SCENARIOS[heading]:
        scenario = dict(scenario)
        formulas = scenario.pop("holds", ())
        game = harness.check(**scenario) if "expect" in scenario else harness.game(**scenario)
        assert formulas or "expect" in scenario
        assert [each for each in formulas if not game.calculate(each, game.snakes[0])] == []
