import pytest

import glowsnake
from glowsnake.testing import Harness


def marks(game, icon):
    return [mark for mark in game.scene().marks if icon in mark.icon]


def twisted(*twists):
    game = glowsnake.load(enable=twists).new_game("classic", seed=1, rules={"size": [20, 12]})
    game.set_body(game.snakes[0], [(5, 5), (4, 5), (4, 6)])
    return game


def test_twins_second_head_faces_the_way_that_it_will_lead():
    game = twisted("twin")
    [sleeper] = marks(game, "sleeper")
    game.reverse(game.snakes[0])
    assert (sleeper.tail, sleeper.angle) == (True, 0.5)
    assert game.snakes[0].heading is glowsnake.Direction.DOWN


def test_wingeds_arrow_lies_where_the_food_goes_next_also_at_a_bounce():
    game = twisted("winged")
    [food] = game.foods
    assert (len(marks(game, "wings")), marks(game, "arrow")) == (1, [])
    game.apply({"drift": True}, source=food)
    for _ in range(30):
        [arrow] = marks(game, "arrow")
        game.apply({"drift": True}, source=food)
        assert arrow.at == pytest.approx(food.cell, abs=0.01)


def test_the_magnet_marks_only_what_it_will_pull():
    game = twisted("magnet", "toadstool")
    for food in game.foods:
        game.remove(food)
    near, _, _ = (
        game.place(name, cell)
        for name, cell in [("apple", (8, 5)), ("apple", (9, 5)), ("toadstool:toadstool", (5, 3))]
    )
    pulls = [mark for mark in marks(game, "chevrons") if round(mark.at[1]) == 5]
    assert [(mark.item, mark.angle) for mark in pulls] == [(near.serial, 0.75)]
    assert not [mark for mark in marks(game, "chevrons") if round(mark.at[0]) == 5]


def test_a_mark_along_the_edge_goes_all_the_way_round():
    assert sum(mark.size for mark in marks(twisted("dimension"), "edge")) == 2 * (20 + 12)


def test_a_condition_and_a_ruleset_limit_a_mark(tmp_path):
    toml = """
        [mark.crown]
        on = "head"
        icon = "crown"
        if = "snake.length > 2"
        [mark.elsewhere]
        on = "head"
        icon = "crown"
        ruleset = "cyber"
    """
    (tmp_path / "mod.toml").write_text(toml)
    game = Harness(tmp_path).game("> > A .\n> B . .")
    assert [mark.seat for mark in marks(game, "crown")] == [0]
