"""Random mixes of the examples and the twists resume, replay and fork exactly.

For a longer search, set GLOWSNAKE_MIXES to a range of seeds, such as 0-300.
"""

import json
import os
import random
from pathlib import Path

import pytest

import glowsnake
from glowsnake import Direction, Replay
from support.modding import write_mod

MODS = Path(__file__).parents[2] / "mods"
EXAMPLES = sorted(path.parent.name for path in MODS.glob("examples/*/mod.toml"))
TWISTS = sorted(path.parent.name for path in MODS.glob("twists/*/mod.toml"))
WITH_MODES = ["bricks", "lighthouse", "pet", "shop", "tumble", "warden", "wilds"]
SEEDS = range(*map(int, os.environ.get("GLOWSNAKE_MIXES", "0-7").split("-")))
PRESSES = 40
CHATTY = """
[action.wish]
key = "click"
effects.say = "You have clicked on {cell.x}, {cell.y}."
effects.offer.options = [
  { name = "Food", effects.spawn = "apple" },
  { name = "Box", effects.release = "box" },
  { name = "Luck", if = "chance(0.7)", effects = { score = "random(1, 6)", status = "lucky" } },
]
[creature.box]
blocks = true
at_bump.push = 1
[status.lucky]
rescues = true
through_snakes = true
"""
"""In every mix, since a short game seldom gets as far as an example's own dialogue or shop."""


def mixed_game(catalog, chance, lead):
    own = [name for name in catalog.content("ruleset") if name.startswith(f"{lead}:")]
    rules = {"lives": 5, "max_lives": 5}
    if chance.random() < 0.4:
        rules["turn_based"] = True
    seats = ["human", "greedy"] if lead != "tumble" and chance.random() < 0.3 else None
    ruleset, seed = chance.choice(own or ["classic"]), chance.randrange(1000)
    if lead == "wilds":  # thousands of items would make each of the many snapshots slow
        whole = catalog.get("ruleset", ruleset)
        rules["scatter"] = dict.fromkeys(whole.scatter, 2)
        rules["spawn"] = {name: {"count": 15} for name in whole.spawn}
    profiles = {"shop": {"coins": 50}}
    return catalog.new_game(
        ruleset, seed=seed, seats=seats, rules=rules, profiles=profiles, strict=True
    )


def next_press(game, chance):
    """What a player might do now, as a function that does it in any copy of the game."""
    you, roll = game.snakes[0], chance.random()
    if choice := game.choice:
        index = chance.choice([n for n, option in enumerate(choice.options) if option.enabled])
        return lambda each: each.choose(index)
    if game.rules.turn_based and (roll < 0.2 or game.over):
        verb, moves = chance.choice(["undo", "undo", "redo"]), chance.randint(1, 3)
        return lambda each: getattr(each, verb)(moves)
    if roll > 0.8 and (actions := list(game.catalog.content("action"))):
        action = chance.choice([*actions, "chatty:wish"])
        cell = tuple(at + chance.randint(-3, 3) for at in you.head) if you.alive else None
        return lambda each: each.act(each.snakes[0], action, cell)
    way, ms = toward_something(game, chance), chance.choice([70, 130, 260])

    def steer(each):
        each.turn(each.snakes[0], way)
        each.advance(ms)

    return steer


def toward_something(game, chance):
    """Foods, doors and signs are what sets off the mods, so it heads for the nearest."""
    you = game.snakes[0]
    if not you.alive or chance.random() < 0.1:
        return chance.choice(list(Direction))
    cells = [item.cell for item in (*game.foods, *game.tiles) if item.content.effects]

    def cost(option):
        x, y = option.cell
        return option.deadly, min((abs(x - a) + abs(y - b) for a, b in cells), default=0)

    return min(game.view(you).options(), key=cost).direction


def resumed(game):
    return game.catalog.restore(json.loads(json.dumps(game.snapshot())), strict=True)


def play(game, chance):
    copy = resumed(game)
    for press in range(PRESSES):
        act = next_press(game, chance)
        forks = [game.fork(), copy.fork()] if press % 5 == 0 else []
        if forks:
            game.scene()
        for each in (*forks, game, copy):  # the forks first, so that a leak from one shows
            act(each)
        assert copy.digest() == game.digest(), f"a resumed game differs after press {press}"
        assert len({fork.digest() for fork in forks}) <= 1, f"forks differ after press {press}"
        if chance.random() < 0.15:
            copy = resumed(game)
    replay = Replay(game.catalog, json.loads(json.dumps(game.replay())))
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest(), game.problems) == (None, game.digest(), ())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_mix(seed, tmp_path):
    chance, lead = random.Random(seed), WITH_MODES[seed % len(WITH_MODES)]
    mix = {lead, *chance.sample(EXAMPLES, 3), *chance.sample(TWISTS, chance.randrange(4))}
    catalog = glowsnake.load([write_mod(tmp_path / "chatty", CHATTY)], enable=sorted(mix))
    assert [problem for problem in catalog.problems if not problem.warning] == []
    print("the mix:", sorted(mix))
    play(mixed_game(catalog, chance, lead), chance)
