import copy
import pickle
import warnings

import pytest

import glowsnake
import glowsnake_gym

checks = pytest.importorskip("pettingzoo.test", reason="PettingZoo does not support Python 3.15")
parallel_env = glowsnake_gym.parallel_env
UP, LEFT, DOWN, RIGHT = range(4)


@pytest.mark.parametrize("ruleset", list(glowsnake.load().content("ruleset")))
def test_the_standard_checks_pass(ruleset):
    with warnings.catch_warnings(action="error"):
        checks.parallel_api_test(parallel_env(ruleset, players=3), num_cycles=40)
        checks.parallel_seed_test(lambda: parallel_env(ruleset, rivals=["greedy"]), num_cycles=10)


def test_a_slower_agents_last_action_counts():
    env = parallel_env("classic")
    env.reset(seed=1)
    fast, slow = env.game.snakes
    env.game.apply({"speed": {"factor": 3, "seconds": 9}}, fast)
    env.step({})
    env.step({"snake_1": UP})
    while slow.moves < 2:
        env.step({"snake_1": DOWN})
    assert slow.heading == "down"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_are_apart(clone):
    env = parallel_env("battlesnake")
    env.reset(seed=1)
    before, twin = env.game.digest(), clone(env)
    twin.step({"snake_0": UP})
    assert (env.game.digest(), env.game.replay()["commands"]) == (before, [])
    env.step({"snake_0": UP})
    assert env.game.digest() == twin.game.digest()
    assert clone(env.game.catalog.with_mod("fog")).mods["fog"].state == "on"
