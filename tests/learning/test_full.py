"""`Glowsnake-v1`: what its observation shows, and what its agent can do."""

import pickle
import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import glowsnake
import glowsnake_gym
from glowsnake import GlowsnakeError, Replay
from glowsnake_gym import ACTIONS, GlowsnakeEnv
from glowsnake_gym.games import new_agent
from glowsnake_gym.observing import Observer
from support.modding import write_mod

UP, LEFT, DOWN, RIGHT = range(4)
TOML = """
[ruleset.bare]
size = [7, 5]
interval_ms = 100
length = 2
[ruleset.turns]
extends = "bare"
turn_based = true
[ruleset.tools]
extends = "bare"
[food.gem]
weight = 0
effects.score = "game.moves - 1"
[tile.bomb]
lifetime_s = 0.25
[tile.gate]
solid = true
one_way = "up"
[creature.bat]
icon = "bird"
moves = "still"
effects.die = true
[strike.bolt]
shape = "row"
warns_s = 0.25
effects.die = true
[action.boost]
ruleset = "tools"
key = "space"
cooldown_s = 1
effects.score = 7
[action.drop]
ruleset = "tools"
key = "click"
effects.score = "cell.x + 10 * cell.y"
"""
PYTHON = """
from glowsnake import hookimpl

@hookimpl
def show_agent(game, snake, channels):
    channels["scent"] = {snake.tail: 2 if game.counter("lab:wrong") else 0.25}
    if game.moves:
        channels["late"] = {(0, 0): 1}
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return glowsnake.load([write_mod(tmp_path_factory.mktemp("full") / "lab", TOML, PYTHON)])


def started(catalog, ruleset="bare", **more):
    env = gymnasium.make("glowsnake_gym:Glowsnake-v1", ruleset=ruleset, mods=catalog, **more)
    env.unwrapped.reset(seed=1)
    return env.unwrapped


def cells(env, seen, channel):
    plane = seen["board"][env.channel_names.index(channel)]
    return {(int(x), int(y)): pytest.approx(plane[y, x]) for y, x in np.argwhere(plane)}


def stat(env, seen, name):
    return seen["stats"][env.stat_names.index(name)]


def offer(game, snake, count):
    options = [{"name": f"Take {n}", "effects": {"score": n + 1}} for n in range(count)]
    game.offer(snake, "Pick", [options[0] | {"if": "0"}, *options[1:]])


@pytest.mark.parametrize(
    ("ruleset", "mods"),
    [("neon", ["armor", "fog", "mines", "dash"]), ("ghosts", ["ghosts"]), ("tumble", ["tumble"])],
)
def test_the_standard_checks_pass_with_mods(ruleset, mods):
    env = started(mods, ruleset, masks=True)
    with warnings.catch_warnings(action="error"):
        check_env(env, skip_render_check=True)


def test_sides_fuses_warnings_creatures_and_the_clock_are_seen(lab):
    env = started(lab, rules={"time_limit_s": 1})
    game = env.game
    game.place("gate", (1, 0))
    game.place("bomb", (2, 0))
    effects = [{"release": {"name": "bat", "at": "source"}}, {"strike": "bolt"}]
    game.apply(effects, None, game.place("gem", (6, 4)))
    seen = env.step(RIGHT)[0]
    assert [(1, 0) in cells(env, seen, f"kills/{way}") for way in ACTIONS] == [0, 1, 1, 1]
    assert cells(env, seen, "tile/lab:gate") == {(1, 0): 1}
    assert cells(env, seen, "tile_expires") == {(2, 0): 0.5}
    assert cells(env, seen, "creatures/lab:bat") == {(6, 4): 1}
    assert cells(env, seen, "strikes/lab:bolt") == {(x, 4): 1 for x in range(7)}
    assert stat(env, seen, "time_left") == pytest.approx(0.9)
    assert cells(env, env.step(UP)[0], "tile_expires") == {(2, 0): 1}


def test_a_mod_adds_channels_and_a_wrong_one_is_its_fault(lab):
    env = started(lab)
    seen = env.step(RIGHT)[0]
    assert cells(env, seen, "lab/scent") == {env.snake.tail: 0.25}
    assert cells(env, seen, "marks") == {(0, 0): 1}
    env.game.set_counter("lab:wrong", 1)
    assert env.step(UP)[0] in env.observation_space
    assert "numbers from 0 to 1" in str(env.game.problems[0])


def test_darkness_hides_all_but_itself(lab):
    env = started(lab)
    env.game.apply({"darken": {"radius": 1}})
    env.game.place("gate", (0, 0))
    seen = env.step(RIGHT)[0]
    dark = seen["board"][env.channel_names.index("dark")] == 1
    assert (~dark).sum() == 5
    assert (seen["board"].sum(axis=0)[dark] == 1).all()


@pytest.mark.parametrize("observation", ["simple", "full"])
def test_what_is_kept_between_steps_is_never_stale(lab, observation):
    env = started(lab, observation=observation)
    env.game.place("gem", (0, 0))
    env.game.place("bomb", (1, 0))
    for action in (RIGHT, UP, LEFT, DOWN):
        seen = env.step(action)[0]
        _, fresh = new_agent(env.game, (7, 5), full=observation == "full")
        if observation == "full":
            kept = [env.channel_names.index(name) for name in ("helps", "harms", "tile/lab:bomb")]
            assert (seen["board"][kept] == fresh.observe(env.game, env.snake)["board"][kept]).all()
        else:
            assert (seen == fresh.observe(env.game, env.snake)).all()


@pytest.mark.parametrize("twist", ["lockbox", "delivery"])
def test_advice_is_kept_only_while_it_holds(twist):
    env = GlowsnakeEnv(rules={"size": [9, 9], "mods": {twist: True}})
    env.reset(seed=1)
    for _ in range(40):
        seen = env.step(ACTIONS.index(env.game.ask_ai(env.snake)))[0]
        assert (seen == Observer((9, 9)).observe(env.game, env.snake)).all()
    assert env.snake.score > 0


@pytest.mark.parametrize("ruleset", ["classic", "neon", "powerups", "battlesnake_wrapped"])
def test_the_mask_agrees_with_the_options_of_a_view(ruleset):
    env, chance = GlowsnakeEnv(ruleset, rules={"size": [7, 7], "length": 5}), random.Random(1)
    env.reset(seed=1)
    for _ in range(150):
        options = env.game.view(env.snake).options()
        best = [each for each in options if not each.deadly] or options
        allowed = np.flatnonzero(env.action_masks())
        assert [ACTIONS[action] for action in allowed] == [each.direction for each in best]
        if any(env.step(chance.choice(allowed))[2:4]):
            env.reset()


def test_keys_and_clicks(lab):
    env = started(lab, "tools", masks=True)
    boost, click = map(env.action_names.index, ("lab:boost", "lab:drop 2,3"))
    assert (env.action_space.n, started(lab).action_space.n) == (4 + 1 + 35, 4)
    seen, reward, *_, info = env.step(boost)
    assert (reward, env.snake.moves, info["action_mask"][[boost, click]].tolist()) == (7, 1, [0, 1])
    assert stat(env, seen, "ready/lab:boost") == pytest.approx(0.1)
    assert env.step(click)[1] == 32
    with pytest.raises(ValueError, match="from 0 to 39"):
        env.step(40)
    replay = Replay(lab, env.game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.snakes[0].score) == (None, 39)


@pytest.mark.parametrize(("actions", "points"), [([1], 2), ([3, 2], 6), ([3, 3, 0], 7), ([0], 7)])
def test_any_option_can_be_taken_and_a_locked_one_gives_the_best(lab, actions, points):
    env = started(lab, masks=True)
    offer(env.game, env.snake, 7)
    assert env.action_masks().tolist() == [0, 1, 1, 1]
    assert [env.step(action)[1] for action in actions][-1] == points
    assert (env.game.choice, env.snake.moves) == (None, 0)


def test_a_step_passes_over_dialogue_and_stops_at_a_choice(lab):
    env = started(lab)
    options = [{"name": "Less", "effects": {"score": 1}}, {"name": "More", "effects": {"score": 9}}]
    env.game.after(50, [{"say": ["Hello", "Again"]}, {"offer": {"options": options}}], env.snake)
    seen = env.step(UP)[0]
    assert [stat(env, seen, name) for name in ("choosing", "option/2/open")] == [1, 0]
    assert 0 < stat(env, seen, "option/0/worth") < stat(env, seen, "option/1/worth")
    twin = pickle.loads(pickle.dumps(env))
    assert (env.step(0)[1], twin.step(1)[1]) == (1, 9)


@pytest.mark.parametrize("observation", ["simple", "full"])
def test_a_move_that_a_mod_has_decided_delays_no_later_action(lab, observation):
    env = started(lab, observation=observation)
    env.game.steer(env.snake, "up")
    headings = [(env.step(action), env.snake.heading)[1] for action in (LEFT, RIGHT)]
    assert headings == ["up", "right"]


@pytest.mark.parametrize("observation", ["simple", "full"])
def test_in_turns_a_press_that_is_no_move_takes_no_time(lab, observation):
    env = started(lab, "turns", observation=observation)
    assert env.action_masks().tolist() == [1, 0, 1, 1]
    moves = [(env.step(action), env.snake.moves)[1] for action in (LEFT, UP, DOWN, LEFT)]
    assert (moves, env.game.waiting, env.game.undoable) == ([0, 1, 1, 2], True, 2)


def test_an_unknown_observation_is_refused():
    with pytest.raises(GlowsnakeError, match='"simple" or "full"'):
        GlowsnakeEnv(observation="rich")


def test_a_policy_in_a_seat_sees_and_acts_as_in_training(lab):
    env, given = started(lab, "tools"), []
    policy = glowsnake_gym.as_ai(lambda seen: given.append(seen) or 4, like=env)
    assert (policy(env.game, env.snake), env.snake.score) == ("right", 7)
    assert (given[0]["board"] == env.reset(seed=1)[0]["board"]).all()


def test_a_policy_in_a_seat_gets_the_channels_of_its_training_whatever_mods_are_on():
    env, given = GlowsnakeEnv(mods=["armor", "dash"], observation="full"), []
    policy = glowsnake_gym.as_ai(lambda seen: given.append(seen) or 4, like=env)
    game = glowsnake.load(player=True, enable=["armor"]).new_game("classic", seed=1)
    assert "pieces:coin" in game.catalog.content("food")
    assert policy(game, game.snakes[0]) == "right"  # this game has no dash
    assert given[0] in env.observation_space
    assert cells(env, given[0], f"food/{game.foods[0].id}") == {game.foods[0].cell: 1}


def test_an_environment_in_the_place_of_a_policys_size_is_refused():
    with pytest.raises(GlowsnakeError, match="like="):
        glowsnake_gym.as_ai(print, GlowsnakeEnv())
    with pytest.raises(GlowsnakeError, match="takes the place of size"):
        glowsnake_gym.as_ai(print, (8, 8), like=GlowsnakeEnv())


class TestSeveralAgents:
    @pytest.fixture(autouse=True)
    def checks(self):
        return pytest.importorskip("pettingzoo.test", reason="It does not support Python 3.15")

    @pytest.mark.parametrize("actions", [{"snake0": 0}, {0: 0, 1: 0}, [0, 0]])
    def test_actions_for_no_agent_are_refused(self, actions):
        env = glowsnake_gym.parallel_env()
        env.reset(seed=1)
        with pytest.raises(ValueError, match="snake_0, snake_1"):
            env.step(actions)

    def test_the_standard_checks_pass_with_mods(self, checks):
        def make():
            mods = ["armor", "fog", "mines", "dash"]
            return glowsnake_gym.parallel_env("neon", mods=mods, observation="full")

        with warnings.catch_warnings(action="error"):
            checks.parallel_api_test(make(), num_cycles=20)
            checks.parallel_seed_test(make, num_cycles=5)

    @pytest.mark.parametrize("observation", ["simple", "full"])
    def test_the_state_is_all_that_they_would_see_in_the_light(self, lab, observation):
        env = glowsnake_gym.parallel_env("bare", mods=lab, observation=observation)
        seen, _ = env.reset(seed=1)
        flat = [gymnasium.spaces.flatten(env.observation_space(a), seen[a]) for a in env.agents]
        env.game.apply({"darken": {"radius": 1}})
        assert env.state() in env.state_space
        assert (env.state() == np.concatenate(flat)).all()

    def test_only_the_one_that_is_asked_chooses(self, lab):
        env = glowsnake_gym.parallel_env("bare", mods=lab, observation="full")
        env.reset(seed=1)
        offer(env.game, env.game.snakes[1], 3)
        assert env.step({"snake_0": 2, "snake_1": 1})[1] == {"snake_0": 0, "snake_1": 2}
        assert env.game.moves == 0

    def test_in_turns_all_move_together(self, lab):
        env = glowsnake_gym.parallel_env("turns", mods=lab, observation="full")
        infos = env.reset(seed=1)[1]
        actions = {agent: int(info["action_mask"].argmax()) for agent, info in infos.items()}
        env.step(actions)
        assert [(snake.moves, snake.heading) for snake in env.game.snakes] == [
            (1, ACTIONS[action]) for action in actions.values()
        ]
