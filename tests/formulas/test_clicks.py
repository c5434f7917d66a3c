"""Actions that act at a clicked cell."""

import pytest

import glowsnake
from glowsnake import GlowsnakeError, Replay
from support.modding import errors, write_mod

MOD = """
[ruleset.field]
size = [20, 15]
walls = "wrap"
spawn.main = { count = 0 }

[action.plant]
key = "click"
effects.spawn = "apple"

[action.survey]
key = "click"
effects.score = "100 * cell.x + cell.y"

[action.sow]
key = "click"
effects.after = { seconds = 1, effects = { spawn = "apple", score = "cell.x" } }

[action.dig]
key = "click"
effects.when = { if = "item.id == 'wall'", then.remove = true }

[action.shine]
key = "click"
effects.release = "firefly"

[creature.firefly]
icon = "sun"
"""


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    catalog = glowsnake.load([write_mod(tmp_path_factory.mktemp("mods") / "garden", MOD)])
    assert errors(catalog) == []
    return catalog


@pytest.fixture
def game(catalog):
    return catalog.new_game("field", seed=1)


def foods(game):
    return [food.cell for food in game.foods]


def test_effects_and_formulas_get_the_cell(game):
    snake = game.snakes[0]
    game.act(snake, "plant", (3, 1))
    game.act(snake, "survey", (12, 2))
    game.act(snake, "shine", (7, 1))
    assert (foods(game), snake.score) == ([(3, 1)], 1202)
    assert [each.cell for each in game.emit("creatures_all")] == [(7, 1)]


def test_what_lies_there_is_the_source(game):
    game.place("wall", (3, 1))
    game.place("apple", (4, 1))
    for cell in (3, 1), (4, 1), (5, 1):
        game.act(game.snakes[0], "dig", cell)
    assert (game.tiles, foods(game)) == ([], [(4, 1)])


def test_with_no_cell_it_acts_ahead(game):
    snake = game.snakes[0]
    game.act(snake, "plant")
    assert foods(game) == [game.next_cell(snake.head, snake.heading)]


def test_a_delayed_click_survives_a_save_a_fork_and_a_replay(catalog, game):
    game.act(game.snakes[0], "sow", (3, 1))
    game.advance(500)
    copies = [game.fork(), catalog.restore(game.snapshot())]
    for each in game, *copies:
        each.advance(600)
        assert (foods(each), each.snakes[0].score) == ([(3, 1)], 3)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert replay.game.digest() == copies[1].digest() == game.digest()


def test_clicks_off_the_board_and_floods_of_clicks_are_harmless(game):
    snake, before = game.snakes[0], game.digest()
    assert not any(game.act(snake, "survey", cell) for cell in [(-1, 0), (20, 3), (0, 10**30)])
    assert game.digest() == before
    for _ in range(2000):
        game.act(snake, "survey", (0, 1))
    assert snake.score == len(game.replay()["commands"]) == 20
    game.advance(100)
    assert sum(game.act(snake, "survey", (0, 1)) for _ in range(10)) == 2
    assert not game.problems
    with pytest.raises(GlowsnakeError, match="is not a cell"):
        game.act(snake, "survey", (0.5, 1))


def test_only_a_click_has_a_cell(tmp_path):
    mod = write_mod(tmp_path / "m", MOD + '[action.z]\nkey = "f1"\neffects.score = "cell.x"')
    assert 'there is no name "cell.x"' in str(errors(glowsnake.load([mod])))
