"""`append`, and the warning about mods that overwrite each other."""

import pytest

from glowsnake import load, tools
from support.modding import cli, errors, write_mod


def loaded(folder, **mods):
    for mod_id, toml in mods.items():
        write_mod(folder / mod_id, toml)
    return load([folder])


def scores(effects):
    return [call.value for call in effects if call.effect.id == "effects:score"]


def test_each_mod_adds_its_effects_once_after_all_patches(tmp_path):
    catalog = loaded(
        tmp_path,
        a='[append.ruleset."*"]\nat_meal = { score = 1 }\n[ruleset.child]\nextends = "classic"',
        b="[append.ruleset.classic]\nat_meal = [{ score = 2 }, { score = 3 }]",
        c="[patch.ruleset.classic]\nat_meal = { score = 9 }",
    )
    assert catalog.problems == ()
    for name, wanted in (("classic", [9, 1, 2, 3]), ("child", [9, 1, 2, 3]), ("party", [1])):
        assert scores(catalog.new_game(name).rules.at_meal) == wanted


def test_lists_and_tables_grow(tmp_path):
    toml = """
    [ruleset.bare]
    [append.ruleset.bare]
    seats = "greedy"
    [append.ruleset.classic]
    spawn.main.foods.apple = 2
    [append.food.apple]
    icon = ["cherry"]
    effects.score = 1
    """
    catalog = loaded(tmp_path, m=toml)
    assert catalog.get("ruleset", "bare").seats == ("human", "ai:greedy")
    assert catalog.get("ruleset", "classic").spawn["main"].foods == {
        "fruit:apple": 2,
        "pellet:pellet": 1,
    }
    apple = catalog.get("food", "apple")
    assert (apple.icon[-1], len(apple.icon) > 1, scores(apple.effects)) == ("cherry", True, [15, 1])
    (explained,) = tools.explain(catalog, "food.apple")
    assert [word.mod for word in explained.fields["effects.score (again)"]] == ["m"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("weight = 3", "use patch"),
        ("efects.score = 1", '"effects"'),
        ("effects.scor = 1", '"score"'),
    ],
)
def test_a_mistake_names_its_line(tmp_path, keys, words):
    (problem,) = errors(loaded(tmp_path, m=f"[append.food.apple]\n{keys}"))
    assert (problem.line, words in problem.message) == (2, True)


def every(number):
    return (
        f'[patch.ruleset."*".at_meal]\nwhen = {{ every = {number}, then = {{ score = {number} }} }}'
    )


def test_two_mods_that_overwrite_a_field_get_one_warning(tmp_path):
    catalog = loaded(tmp_path, gate=every(3), wall=every(2))
    (problem,) = catalog.problems
    assert (problem.warning, problem.mod, problem.line) == (True, "gate", 2)
    for words in ('"gate" and "wall" both set at_meal.when', '"wall" wins', "append", "require"):
        assert words in problem.message
    assert catalog.mods["gate"].state == "on"
    result = cli("mods", "check", tmp_path)
    assert (result.exit_code, problem.message in result.output) == (0, True)


@pytest.mark.parametrize(
    "other",
    [every(3), '[mod]\nrequires = "gate"\n' + every(2), '[patch.ruleset."*".at_meal]\nscore = 1'],
)
def test_agreement_a_requirement_or_another_field_is_no_clash(tmp_path, other):
    assert loaded(tmp_path, gate=every(3), wall=other).problems == ()
