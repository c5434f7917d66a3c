"""The short way through a lone snake's step gives what the five phases give."""

import random

import pytest

import glowsnake
from glowsnake import Direction
from glowsnake.engine import game as game_module
from support.modding import write_mod

MEDDLER = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, mod, snake):
    roll = mod.random.randrange(40)
    if roll < 5:
        effects = [{"grow": 1}, {"speed": {"factor": 2, "seconds": 1}}, {"die": True},
                   {"flip": True}, {"shield": 1}]
        game.apply(effects[roll], snake)
    elif roll == 5:
        game.start_round()
    elif roll < 9 and game.foods:
        game.move(snake, game.foods[0].cell)
    elif roll < 12 and "tail" in mod.store:
        game.move(snake, mod.store["tail"])  # which it has just left, and strict_tail forbids
    mod.store["tail"] = snake.tail
"""

TAIL_BITER = """
from glowsnake import hookimpl

@hookimpl
def snake_moved(game, mod, snake):
    if "tail" in mod.store:
        game.move(snake, mod.store["tail"])
    mod.store["tail"] = snake.tail
"""


@pytest.mark.parametrize("meddling", [False, True])
@pytest.mark.parametrize("ruleset", ["", "classic", "neon", "party", "powerups", "time_attack"])
def test_it_equals_the_full_step(ruleset, meddling, tmp_path, monkeypatch):
    catalog = glowsnake.load([write_mod(tmp_path / "meddler", python=MEDDLER)] if meddling else [])
    assert catalog.problems == ()
    real, taken = game_module.stride, []
    monkeypatch.setattr(game_module, "stride", lambda world: taken.append(real(world)) or taken[-1])
    for seed in range(4):
        keys = random.Random(seed)
        rules = {"lives": 5, "size": keys.choice([[4, 3], [9, 7]]), "strict_tail": seed == 3}
        quick, full = (
            catalog.new_game(ruleset, seed=seed, seats=["human"], rules=rules, strict=True)
            for _ in range(2)
        )
        full.watch(lambda hook, arguments: None)  # being watched, it takes no short way
        for _ in range(120):
            way = keys.choice(list(Direction))
            for game in (quick, full):
                game.turn(game.snakes[0], way)
                game.step()
            assert quick.scene() == full.scene()
        assert quick.replay() == full.replay()
    assert taken.count(True) > 10


@pytest.mark.parametrize(("strict_tail", "lives"), [(True, 1), (False, 2)])
def test_a_head_that_a_mod_has_moved_is_judged_where_it_lands(strict_tail, lives, tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "biter", python=TAIL_BITER)])
    rules = {"size": [20, 20], "length": 3, "lives": 2, "strict_tail": strict_tail}
    game = catalog.new_game("", seed=1, seats=["human"], rules=rules, strict=True)
    game.step()
    game.step()
    assert game.snakes[0].lives == lives
