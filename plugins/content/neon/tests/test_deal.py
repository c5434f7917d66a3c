import pytest

from glowsnake import load


def test_it_is_the_default_with_a_human_and_an_ai(glowsnake):
    game = glowsnake.load().new_game(seed=0)
    assert (game.rules.id, [snake.human for snake in game.snakes]) == ("neon:neon", [True, False])


def test_built_in_weights_add_up_to_about_a_hundred(glowsnake):
    assert 90 <= sum(food.weight for food in glowsnake.load().content("food").values()) <= 110


@pytest.mark.parametrize(("food", "sign"), [("rocket", -1), ("snail", 1)])
def test_a_rocket_and_a_snail_can_be_felt(glowsnake, food, sign):
    game = glowsnake.game("A * .\n. . .", ruleset="neon", legend={"*": food}, moves={"A": "."})
    assert sign * (game.snakes[0].interval_ms / game.rules.interval_ms - 1) > 0.1


@pytest.mark.parametrize("count", [3, 7])
def test_the_opening_deal_has_a_food_of_each_added_mod_that_fits(tmp_path, count):
    for number in range(count):
        (tmp_path / f"mod{number}").mkdir()
        (tmp_path / f"mod{number}/mod.toml").write_text("[food.rare]\nweight = 0.01")
    catalog = load([tmp_path])
    for seed in range(5):
        foods = catalog.new_game(seed=seed).foods
        added = {food.id for food in foods if food.id.endswith(":rare")}
        assert (len(added), len(foods)) == (min(count, 5), 5)
