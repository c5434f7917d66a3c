"""How mods combine: order, switches, `extends`, `patch` and `enabled`."""

import pytest

import glowsnake
from support.modding import write_mod


@pytest.fixture
def load(home):
    def load(config="", *, safe=False, **mods):
        for name, toml in mods.items():
            write_mod(home / "mods" / name, toml)
        (home / "config.toml").write_text(config)
        return glowsnake.load(player=True, safe=safe)

    return load


def effects(food):
    return [(call.effect.id.partition(":")[2], call.value) for call in food.effects]


def test_extends_passes_on_the_rules_but_not_what_names_or_chooses_an_entry(load):
    catalog = load(
        "patch.food.apple = { enabled = false, name = 'Cox' }",
        mine='ruleset.quick.extends = "neon"\nfood.crab.extends = "apple"',
    )
    quick, crab = catalog.get("ruleset", "quick"), catalog.get("food", "crab")
    assert (quick.lives, quick.lineage) == (3, ("mine:quick", "neon:neon"))
    assert catalog.get("ruleset").id == "neon:neon"
    assert (crab.name, crab.description) == ("Crab", "")
    assert effects(crab) == [("score", 15), ("grow", 1)]


def test_tables_merge_in_place_and_false_removes(load):
    toml = '[food.crab]\nextends = "apple"\neffects = { lives = 1, score = 2, grow = false }'
    assert effects(load(mine=toml).get("food", "crab")) == [("score", 2), ("lives", 1)]


def test_a_patch_reaches_what_extends_its_entry_and_the_config_comes_last(load):
    catalog = load(
        "patch.food.apple.color = 'red'",
        a='food.crab.extends = "apple"',
        b="patch.food.apple = { weight = 1, color = 'blue' }\nmod.after = ['c']",
        c="patch.food.apple.weight = 2",
    )
    crab = catalog.get("food", "crab")
    assert (crab.weight, crab.color) == (1, "#ff0000")
    assert [mod for mod in catalog.mods if len(mod) == 1] == ["a", "c", "b"]


def test_a_bare_name_means_what_it_meant_to_the_mod_that_wrote_it(load):
    catalog = load(
        a="food.apple.weight = 0\nruleset.base.spawn.main.foods.apple = 1",
        b='mod.requires = ["a"]\nruleset.more = { extends = "a:base", spawn.main.foods.pear = 1 }',
    )
    assert list(catalog.get("ruleset", "more").spawn["main"].foods) == ["a:apple", "fruit:pear"]


@pytest.mark.parametrize(
    ("config", "states"), [("", ("on", "on")), ("mods.base = false", ("off", "left out"))]
)
def test_a_required_mod_comes_on_unless_the_player_has_switched_it_off(load, config, states):
    mods = load(config, base="mod.enabled = false", top='mod.requires = ["base"]').mods
    assert (mods["base"].state, mods["top"].state) == states


@pytest.mark.parametrize(
    ("config", "radius"), [("", 3), ("settings.fog.radius = 8", 8), ("mods.fog = false", None)]
)
def test_a_ruleset_switches_a_mod_on_for_its_own_games(load, config, radius):
    catalog = load(config, mine="ruleset.murky.mods.fog = { radius = 3 }")
    radii = [light.radius for light in catalog.new_game("murky").scene().lights]
    assert radii == ([radius] if radius else [])
    assert catalog.new_game("classic").scene().darkness == 0


def test_safe_leaves_out_mods_with_code_and_keeps_the_rest(load, home):
    write_mod(home / "mods/coded", python="")
    mods = load(safe=True, plain="").mods
    assert [mods[name].state for name in ("coded", "plain", "effects")] == ["left out", "on", "on"]


def test_a_size_drops_an_inherited_level(load):
    assert load().new_game("neon", rules={"size": [9, 8]}).size == (9, 8)


def test_one_mod_can_be_switched_without_a_list():
    mods = glowsnake.load(enable="fog", disable="hazards").mods
    assert (mods["fog"].state, mods["hazards"].state) == ("on", "off")
