"""Two lit cells that look alike in the full observation treat the agent alike."""

import random

import pytest

import glowsnake
from glowsnake_gym import ACTIONS, GlowsnakeEnv
from glowsnake_gym.games import new_agent
from support.modding import write_mod

TWISTS = sorted(mod.id for mod in glowsnake.load().mods.values() if mod.twist)
# Each set of mods takes a while to load, so the twists share their games in pairs.
PAIRS = [TWISTS[first :: len(TWISTS) // 2] for first in range(len(TWISTS) // 2)]
MIXES = [["mirror", "mines"], *(random.Random(seed).sample(TWISTS, 4) for seed in range(2))]
MOVES = 40
STRANGER = """
from glowsnake import hookimpl

@hookimpl
def food_passage(food, direction):
    return "kill" if (food.serial + direction.dx) % 2 else None
"""


def kills(game, way):
    """Found by making the move. None if chance decides."""
    return dies(game.fork(1), way) and (dies(game.fork(2), way) or None)


def dies(fork, way):
    snake = fork.snakes[0]
    moves, deaths = snake.moves, snake.deaths
    fork.steer(snake, way)
    while snake.moves == moves and snake.deaths == deaths and not fork.over:
        fork.step()
    return snake.deaths > deaths


def beside_an_item(game, chance):
    """A copy with the head next to a food or a tile, where a careful player seldom goes."""
    fork = game.fork()
    if items := [*fork.foods, *fork.tiles]:
        cell = chance.choice(ACTIONS).beyond(chance.choice(items).cell)
        if fork.is_free(cell):
            fork.move(fork.snakes[0], cell)
    return fork


def judged_cells(env, game, observer):
    """The look of each lit cell that the head can enter, and whether that kills."""
    snake, board = game.snakes[0], observer.observe(game, game.snakes[0])["board"]
    outcomes = {way: kills(game, way) for way in game.view(snake).directions()}
    if all(outcomes.values()):  # such as in a blast: then no one cell is to blame
        return
    for way, outcome in outcomes.items():
        x, y = way.beyond(snake.head)
        if outcome is not None and 0 <= x < game.size[0] and 0 <= y < game.size[1]:
            look = zip(env.channel_names, board[:, y, x].tolist(), strict=True)
            if "dark" not in (look := {name: value for name, value in look if value}):
                yield way, look, outcome


def ambiguous_looks(env, key):
    chance, seen = random.Random(1), {}
    _, observer = new_agent(env.game, env.game.size, full=True)
    env.reset(seed=1)
    for move in range(MOVES):
        game = beside_an_item(env.game, chance) if move % 3 else env.game
        if game.snakes[0].alive and not game.over:
            for way, look, outcome in judged_cells(env, game, observer):
                seen.setdefault(key(way, look), set()).add(outcome)
        if any(env.step(ACTIONS.index(env.game.ask_ai(env.snake)))[2:4]):
            env.reset()
    assert len(seen) > 1
    return [look for look, outcomes in seen.items() if len(outcomes) > 1]


def environment(twists, added=()):
    rules = {"size": [9, 9], "length": 5, "spawn": {"main": {"count": 4}}}
    rules["mods"] = dict.fromkeys(twists, True)
    return GlowsnakeEnv(mods=added, rules=rules, observation="full")


@pytest.mark.parametrize("mods", PAIRS + MIXES, ids="+".join)
def test_with_any_twists(mods):
    assert ambiguous_looks(environment(mods), lambda way, look: tuple(look.items())) == []


def test_with_a_strangers_rule_and_for_cells_that_are_not_next(tmp_path):
    def from_afar(way, look):
        return way, *(each for each in look.items() if not each[0].startswith("next_move"))

    def blind_to_barriers(way, look):
        return way, *(each for each in look.items() if "kills" not in each[0])

    env = environment(["gates", "cheese"], [write_mod(tmp_path / "odd", python=STRANGER)])
    assert ambiguous_looks(env, from_afar) == []
    assert ambiguous_looks(env, blind_to_barriers) != []
