"""Each recipe of the cookbook is a mod with no mistake in it, and does what its heading says."""

import re
import tomllib
from pathlib import Path

import pytest

import glowsnake
from glowsnake.testing import Harness
from glowsnake.tools.useless_lines import useless_lines
from support.modding import write_mod

HERE = Path(__file__).parent
PAGE = (HERE.parents[1] / "docs/cookbook.md").read_text("utf-8")
RECIPES = dict(re.findall(r"^### How do I (.*?)\?\n\n```toml\n(.*?)^```", PAGE, re.S | re.M))
SCENARIOS = tomllib.loads((HERE / "cookbook.toml").read_text("utf-8"))
ACTS_UNASKED = re.compile(r"^(\[(trigger|patch|append)\.|count =)", re.M)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """Recipes that act only where a scenario names them share a mod, which saves loading each."""
    toml = "\n".join(each for each in RECIPES.values() if not ACTS_UNASKED.search(each))
    return Harness(write_mod(tmp_path_factory.mktemp("shared") / "mine", toml))


def test_each_is_a_whole_mod_with_no_mistake_and_no_useless_line(tmp_path):
    mods = [write_mod(tmp_path / f"recipe_{n}", toml) for n, toml in enumerate(RECIPES.values())]
    catalog = glowsnake.load(mods)
    found = [catalog._build.installed.mods[folder.name] for folder in mods]
    assert (catalog.problems, list(useless_lines(catalog, found))) == ((), [])


def test_no_recipe_is_left_untried():
    assert len(RECIPES) == PAGE.count("```toml")
    assert list(RECIPES) == list(SCENARIOS)


@pytest.mark.parametrize("heading", RECIPES)
def test_a_recipe_does_what_it_says(heading, shared, tmp_path):
    toml = RECIPES[heading]
    harness = Harness(write_mod(tmp_path / "mine", toml)) if ACTS_UNASKED.search(toml) else shared
    for scenario in SCENARIOS[heading]:
        harness.check(**scenario)
