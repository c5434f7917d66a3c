from collections import Counter

import pytest


def test_foods_come_by_their_weights_with_at_most_two_rockets_or_snails(glowsnake):
    game = glowsnake.game(ruleset="party", rules={"interval_ms": 1, "min_interval_ms": 1})
    fruit = dict.fromkeys(["grape", "pear", "apple", "peach"], 20)
    wanted = fruit | {"rocket": 5, "snail": 5, "shield": 5, "green_apple": 2.5, "heart": 2.5}
    spawner = game.rules.spawn["main"]
    assert {food.partition(":")[2]: w for food, w in spawner.foods.items()} == wanted
    dealt = Counter()
    for _ in range(1500):
        oldest = game.foods[0]
        dealt[oldest.id.partition(":")[2]] += 1
        game.remove(oldest)
        game.step()
        assert len(game.foods) == 3
    assert {food: count / 15 for food, count in dealt.items()} == pytest.approx(wanted, abs=3)


@pytest.mark.parametrize("food", ["rocket", "snail"])
def test_there_is_never_a_third(glowsnake, food):
    game = glowsnake.game(ruleset="party", rules={"spawn": {"main": {"foods": {food: 10**6}}}})
    assert (len(game.find(food)), len(game.foods)) == (2, 3)


def test_it_has_five_modes(glowsnake):
    presets = glowsnake.load().get("ruleset", "party").presets
    humans = [("human",) * count for count in (1, 2, 3)]
    assert list(presets.values()) == [*humans, ("ai:greedy",), ("human", "ai:greedy")]
