"""The one rule for names: a mod may take any of ours, and both work."""

import pytest

import glowsnake
from support.campaigns import missions_on_the_map
from support.modding import write_mod

TOML = """
[skin.leather]
price = 3

["builtin_skins:skin".plaid]

[ruleset.shop]
extends = "classic"
goal = 40
stock = "leather"

[trigger.paid]
on = "campaigns_finished"
effects.score = "loud"
"""
PYTHON = """
from typing import Annotated
from glowsnake import Ref, Table, hookimpl

class Skin(Table):
    price: int = 0

def campaigns_finished(snake, loud): ...

@hookimpl
def register(registry):
    registry.kind("skin", Skin)
    registry.kind("achievement", Skin)  # our skins name ours
    registry.field("ruleset", "goal", int, 0)
    registry.field("ruleset", "stock", Annotated[str | None, Ref("skin")], None)
    registry.hook(campaigns_finished)

@hookimpl
def game_started(game):
    if game.rules["goal"]:
        price = game.catalog.get("skin", game.rules["stock"]).price
        game.emit(campaigns_finished, snake=game.snakes[0], loud=game.rules["goal"] + price)
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    folder = write_mod(tmp_path_factory.mktemp("mods") / "campaigns", TOML, PYTHON)
    return glowsnake.load(folder, enable=["journey"])


def test_a_mod_uses_its_own_id_kind_key_and_hook(catalog):
    assert catalog.problems == ()
    game = catalog.new_game("shop", seed=1, strict=True)
    assert game.snakes[0].score == 43
    assert list(catalog.content("skin")) == ["campaigns:leather"]
    restored = catalog.restore(game.snapshot(), strict=True)
    assert (restored.rules["goal"], restored.problems) == (40, ())


def test_ours_work_beside_them(catalog):
    usual = glowsnake.load(enable=["journey"])
    skins = catalog.content("builtin_skins:skin")
    assert skins.keys() == {*usual.content("skin"), "campaigns:plaid"}
    assert len(missions_on_the_map(catalog)) == len(missions_on_the_map(usual)) == 54
    ends = []
    for each in (usual, catalog):
        game = each.new_game("journey:first_light", seed=1, seats=["survivor"], strict=True)
        game.advance(120_000)
        ends.append((game.ended, game.now_ms, game.snakes[0].score, len(game.winners)))
    assert ends[0] == ends[1]
    assert ends[0][-1] == 1


def test_the_player_means_the_added_mods_and_then_the_games(tmp_path, home):
    write_mod(home / "mods/orchard", '[food.apple]\nicon = "apple"')
    (home / "config.toml").write_text("[patch.food]\napple.weight = 77\npear.weight = 66")
    foods = glowsnake.load(player=True).content("food")
    assert (foods["orchard:apple"].weight, foods["fruit:pear"].weight) == (77, 66)
    assert foods["fruit:apple"].weight != 77


def test_a_short_name_is_the_writers_then_a_required_mods_then_the_games(tmp_path):
    child = '[food.child]\nextends = "apple"'
    write_mod(tmp_path / "base", "[food.apple]\nweight = 1\nicon = 'apple'")
    write_mod(tmp_path / "own", f"mod.requires = 'base'\n{child}\n[food.apple]\nextends = 'apple'")
    write_mod(tmp_path / "needs", f"mod.requires = 'base'\n{child}")
    write_mod(tmp_path / "apart", child)
    write_mod(tmp_path / "tune", "[patch.food.'own:apple']\nlifetime_s = 9")
    foods = glowsnake.load(tmp_path).content("food")
    assert (foods["own:child"].lifetime_s, foods["own:child"].weight) == (9, 1)
    assert (foods["needs:child"].weight, foods["needs:child"].lifetime_s != 9) == (1, True)
    assert foods["apart:child"].weight == foods["fruit:apple"].weight != 1


def test_two_mods_with_one_key_each_read_their_own(tmp_path):
    python = """
    from glowsnake import hookimpl
    @hookimpl
    def register(registry): registry.field("ruleset", "bonus", int, {})
    @hookimpl
    def game_started(game): game.adjust(game.snakes[0], score=game.rules["bonus"])
    """
    write_mod(tmp_path / "one", "", python.format(1))
    write_mod(tmp_path / "two", "", python.format(20))
    catalog = glowsnake.load(tmp_path)
    assert catalog.new_game(rules={"two:bonus": 300}, strict=True).snakes[0].score == 301
    with pytest.raises(glowsnake.GlowsnakeError, match=r"(one|two):bonus"):
        catalog.new_game(rules={"bonus": 5})


def test_a_hook_with_the_name_of_the_cores_is_another_hook(tmp_path):
    python = """
    from glowsnake import hookimpl
    def food_eaten(loud): ...
    @hookimpl
    def register(registry): registry.hook(food_eaten)
    @hookimpl(specname="food_eaten")
    def mine(game, loud): game.adjust(game.snakes[0], lives=loud)
    @hookimpl(specname="glowsnake:food_eaten")
    def ours(game): game.emit("food_eaten", loud=10)
    """
    catalog = glowsnake.load(write_mod(tmp_path / "food", "", python))
    game = catalog.new_game("classic", seed=1, seats=["greedy"], strict=True)
    lives = game.snakes[0].lives
    while not game.snakes[0].score:
        game.step()
    assert game.snakes[0].lives == lives + 10


PLUM = '[mod]\ndescription = "A."\n[food.plum]\nicon = "plum.svg"\ndescription = "B."\nweight = 3\n'
CODE = 'def unused():\n    """C."""\n    return f"{1:>{2}}"\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'


def test_only_what_plays_makes_a_mod_changed(tmp_path):
    def loaded(toml, code, radius=4):
        files = {"plum.svg": SVG.format(radius)}
        return glowsnake.load(write_mod(tmp_path / "plum", toml, code, files))

    save = loaded(PLUM, CODE).new_game(seed=1).snapshot()
    # Saves hold it, so it must be the same in every version of Python.
    assert save["mods"][-1]["fingerprint"] == "dd132e3b0b877c66"
    reworded = "# Hello\n" + PLUM.replace('."', ' more."').replace("plum.svg", "apple")
    mended = loaded(reworded, "# Hello\n" + CODE.replace("C.", "D."), radius=3)
    assert mended.restore(save).problems == ()
    for toml, code in (PLUM.replace("3", "4"), CODE), (PLUM, CODE.replace("1", "5")):
        assert "has changed" in loaded(toml, code).restore(save).problems[0].message
