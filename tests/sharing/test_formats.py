"""A share code, a set and an index in format 1 keep opening. The files must never be rewritten."""

import shutil
from pathlib import Path

import glowsnake
from glowsnake import tools

DATA = Path(__file__).parents[1] / "promises/data/sharing"


def test_a_share_code(home):
    tools.carry_out(tools.plan_install(DATA / "code.txt"))
    assert glowsnake.load(player=True).content("food")["chili:chili"].icon == ("flame",)


def test_an_exported_set_and_the_players_own(home):
    tools.carry_out(tools.plan_install(DATA / "spicy.zip"))
    mods = glowsnake.load(player=True).mods
    assert (mods["fog"].state, mods["chili"].values) == ("on", {"heat": 3})
    assert glowsnake.read_config()["patch"] == {"food": {"chili:chili": {"weight": 40}}}
    shutil.copy(DATA / "sets.json", home)
    assert tools.named_sets()[1] == tools.ModSet("Hot evening", ("chili", "fog"), True, False)


def test_an_index():
    sources = tools.read_sources([str(DATA / "source")])
    assert [(each.id, each.icon) for each in sources.search("hot")] == [("chili", "flame")]
    (arrival,) = tools.plan_install("chili", sources=sources).arrivals
    assert arrival.version == "1.0"
