import copy
import pickle
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import glowsnake
import glowsnake_gym
from glowsnake import Replay
from glowsnake_gym import CHANNELS, GlowsnakeEnv
from glowsnake_gym.observing import Observer
from support.modding import write_files
from support.system import lacking

ID = "glowsnake_gym:Glowsnake-v0"
RULESETS = list(glowsnake.load().content("ruleset"))
UP, LEFT, DOWN, RIGHT = range(4)
# Gymnasium says so of any version but the highest.
pytestmark = pytest.mark.filterwarnings("ignore:.*Glowsnake-v0 is out of date")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_standard_checks_pass(ruleset):
    env = gymnasium.make(ID, ruleset=ruleset)
    with warnings.catch_warnings(action="error"):
        check_env(env.unwrapped, skip_render_check=True)


def test_the_channels(glowsnake):
    legend = {"a": "pellet", "p": "poison_food"}
    game = glowsnake.game("> A . a\n# B < p", legend=legend)
    seen = Observer((5, 2)).observe(game, game.snakes[0])
    found = {
        name: {(int(x), int(y)): float(plane[y, x]) for y, x in np.argwhere(plane)}
        for name, plane in zip(CHANNELS, seen, strict=True)
    }
    assert (list(found.pop("foods")), list(found.pop("hazards"))) == ([(3, 0)], [(3, 1)])
    assert found == {
        "head": {(1, 0): 1},
        "body": {(0, 0): 0.5, (1, 0): 1},
        "rival_heads": {(1, 1): 1},
        "rival_bodies": {(1, 1): 1, (2, 1): 0.5},
        "solids": {(0, 1): 1, (4, 0): 1, (4, 1): 1},
        "links": {},
    }


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("masks", [False, True])
def test_a_lone_snake_sees_what_its_view_holds_whatever_the_step(ruleset, masks):
    env = GlowsnakeEnv(ruleset, masks=masks)
    seen, _ = env.reset(seed=5)
    for move in range(60):
        helpful = {cell for cell, worth in env.game.view(env.snake).foods.items() if worth > 0}
        assert {(x, y) for y, x in np.argwhere(seen[CHANNELS.index("foods")])} == helpful
        assert (seen == Observer(env.game.size).observe(env.game, env.snake)).all()
        if move == 30:
            env.game.place("pellet")
        seen, _, ended, _, info = env.step(glowsnake_gym.ACTIONS.index(env.game.ask_ai(env.snake)))
        assert info["score"] == env.snake.score
        if ended:
            break


@pytest.mark.parametrize("ruleset", ["neon", "cyber", "powerups", "battlesnake_royale"])
def test_a_step_is_one_move_and_is_seen_afresh(ruleset):
    env = GlowsnakeEnv(ruleset, rivals=["survivor"])
    env.reset(seed=np.int64(3))
    total = 0
    for moves in range(1, 121):
        action = glowsnake_gym.ACTIONS.index(env.game.ask_ai(env.snake))
        seen, reward, ended, _, _ = env.step(action)
        total += reward
        assert env.snake.moves == moves
        assert (seen == Observer(env.game.size).observe(env.game, env.snake)).all()
        if ended:
            break
    assert total == env.snake.score - env.snake.deaths + (env.snake in env.game.winners)
    replay = Replay(env.game.catalog, env.game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, env.game.seed) == (None, 3)


def episodes(env, each_step=lambda: None):
    chance, steps = random.Random(1), [env.reset(seed=1)[0].tolist()]
    for _ in range(200):
        seen, *rest = env.step(chance.randrange(4))
        each_step()
        steps.append((seen.tolist(), rest, (rest[1] or rest[2]) and env.reset()[0].tolist()))
    return steps


@pytest.mark.parametrize("ruleset", ["classic", "neon", "battlesnake"])
def test_a_game_that_was_asked_for_is_kept_and_asking_changes_no_episode(ruleset):
    held = {}

    def hold(game, snake):
        held[game] = snake, game.digest()

    def reward(game, snake, points, deaths):
        hold(game, snake)
        return glowsnake_gym.usual_reward(game, snake, points, deaths)

    unasked, asked, rewarded = (
        GlowsnakeEnv(ruleset, rules={"size": [7, 7], "lives": 1}, **more)
        for more in ({}, {}, {"reward": reward})
    )
    steps = episodes(unasked)
    assert episodes(asked, lambda: hold(asked.game, asked.snake)) == steps
    assert episodes(rewarded) == steps
    assert len(held) > 6
    assert all((game.snakes[0], game.digest()) == was for game, was in held.items())


def test_a_shallow_copy_keeps_its_episode_when_the_original_is_reset():
    env = GlowsnakeEnv()
    env.reset(seed=1)
    twin = copy.copy(env)
    env.reset(seed=2)
    assert (twin.game.seed, env.game.seed) == (1, 2)


def test_an_idle_data_mod_changes_no_episode(tmp_path):
    write_files(tmp_path, {"idle/mod.toml": "[food.unused]\nweight = 0"})
    plain, modded = (
        GlowsnakeEnv(rules={"size": [7, 7]}, mods=mods) for mods in ((), [tmp_path / "idle"])
    )
    assert episodes(plain) == episodes(modded)
    assert Replay(modded.game.catalog, modded.game.replay()).mismatch is None


def test_a_rival_that_nobody_would_steer_is_refused():
    with pytest.raises(glowsnake.GlowsnakeError, match="a rival must be an AI"):
        GlowsnakeEnv(rivals=["greedy", "human"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [({"rules": {"seats": ["human"] * 2}}, "Use rivals"), ({"mods": ["armour"]}, 'mean "armor"')],
)
def test_an_argument_that_would_do_nothing_is_refused(arguments, words):
    with pytest.raises(glowsnake.GlowsnakeError, match=words):
        GlowsnakeEnv(**arguments)


def test_rules_take_numpys_numbers():
    game = GlowsnakeEnv(rules={"size": np.array([9, 7]), "lives": np.int64(2)}).game
    assert (game.size, game.snakes[0].lives) == ((9, 7), 2)


def test_masks_a_reward_of_ones_own_and_text():
    rules = {"size": [5, 3], "length": 2, "spawn": {"main": False}}
    env = GlowsnakeEnv(
        rules=rules, masks=True, render_mode="ansi", reward=lambda *facts: -7 * facts[-1]
    )
    env.reset()
    assert env.step(UP)[4]["action_mask"].tolist() == [0, 1, 0, 1]
    assert env.render() == ". . A . .\n. . a . .\n. . . . .\n"
    with pytest.raises(ValueError, match="0, 1, 2 or 3"):
        env.step(-1)
    assert env.step(np.array(UP))[1:4] == (-7, True, False)


def test_an_agent_that_only_circles_is_cut_short():
    env = GlowsnakeEnv(rules={"size": [6, 6], "spawn": {"main": False}})
    env.reset()
    assert [env.step(step % 4)[3] for step in range(144)] == [False] * 143 + [True]


def test_mods_by_id_and_path_and_a_policy_in_a_seat(tmp_path):
    plugin = """
from glowsnake import hookimpl
from glowsnake_gym import as_ai

@hookimpl
def register(registry):
    registry.ai(as_ai(lambda seen: 2 if seen.shape == (8, 15, 20) else 0), name="diver")
"""
    write_files(tmp_path, {"mine/mod.toml": "", "mine/plugin.py": plugin})
    env = GlowsnakeEnv(mods=["fog", tmp_path / "mine"], rivals=["diver"])
    env.reset(seed=1)
    env.step(RIGHT)
    assert (env.game.snakes[1].heading, env.game.catalog.mods["fog"].state) == ("down", "on")


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_the_vector_api(mode):
    many = gymnasium.make_vec(
        ID, 2, mode, vector_kwargs={"context": "spawn"} if mode == "async" else {}
    )
    many.reset(seed=1)
    ends = sum(many.step(np.array([UP, RIGHT]))[2] for _ in range(9))
    many.close()
    assert ends.tolist() == [1, 0]


def test_an_environment_goes_on_in_another_process():
    env = GlowsnakeEnv("neon", rules={"mods": {"combo": True}}, rivals=["survivor"])
    env.reset(seed=5)
    for action in (UP, LEFT) * 10:
        env.step(action)
    code = (
        "import pickle, sys; env = pickle.load(sys.stdin.buffer); [env.step(0) for _ in range(9)];"
        "assert env.game.catalog.mods['combo'].state == 'on';"
        "print(env.game.digest(), len(env.game.replay()['commands']), env.reset()[0].sum())"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(env), capture_output=True, check=False
    )
    for _ in range(9):
        env.step(UP)
    here = [env.game.digest(), len(env.game.replay()["commands"]), env.reset()[0].sum()]
    assert done.stdout.decode().split() == list(map(str, here)), done.stderr


def test_numpy_integers_are_seeds():
    catalog = glowsnake.load()
    ours, theirs = (catalog.new_game(seed=seed) for seed in (7, np.uint8(7)))
    assert ours.digest() == theirs.digest()
    assert ours.fork(2).digest() == theirs.fork(np.int64(2)).digest()


def test_pictures(capfd):
    env = gymnasium.make(ID, mods=["armor"], render_mode="rgb_array")
    env.reset(seed=1)
    try:
        first = env.render()
    except glowsnake.GlowsnakeError as error:
        lacking(str(error))
    env.step(UP)
    second = env.render()
    env.close()
    assert (first.shape, first.max() > 200, (first != second).any()) == ((480, 640, 3), True, True)
    assert "cannot be drawn" not in capfd.readouterr().err  # only Python names armor's plates


@pytest.mark.parametrize(
    ("missing", "works", "advice"),
    [("gymnasium", "", "pip install gymnasium"), ("pettingzoo", "(8, 15, 20)", "pip install pett")],
)
def test_a_missing_library_is_named_and_stops_only_what_needs_it(missing, works, advice):
    program = f"""
import sys
sys.modules["{missing}"] = None
import glowsnake_gym
print(glowsnake_gym.GlowsnakeEnv().reset()[0].shape)
glowsnake_gym.parallel_env()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == works
    assert advice in done.stderr.splitlines()[-1]
