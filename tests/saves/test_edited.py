"""Saves and replays that somebody has edited."""

import copy
import json
import re
from random import Random

import pytest

from glowsnake import Direction, GlowsnakeError, Replay, load
from support.modding import write_mod
from support.playing import BUSY_PYTHON, BUSY_TOML, meddle

TRIES = 400


def edited(data, path, value):
    data = part = copy.deepcopy(data)
    *way, last = path
    for key in way:
        part = part[key]
    if value is None:
        del part[last]
    else:
        part[last] = value
    return data


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("state.snakes.0.head", [40, 3], "off the board"),
        ("state.snakes.0.head", [-1, 3], "head"),
        ("state.snakes.0.ways", "R" * 99, "off the board"),
        ("state.snakes.0.ways", "", "ways"),
        ("state.snakes.0.jumps", [[900, 1, 1]], "jump"),
        ("state.snakes.0.lives", 0, "both in play and out"),
        ("state.snakes.0.score", -1, "score"),
        ("state.snakes.0.interval_ms", 0, "interval_ms"),
        ("state.snakes.0.due_ms", 0, "not due"),
        ("state.snakes", [], "snakes"),
        ("state.size", [513, 20], "512"),
        ("state.size", [22, 15], "size"),
        ("rules.size", [5, 5], "size"),
        ("rules.walls", "walls:jelly", "jelly"),
        ("state.items.0.cell", [20, 0], "off the board"),
        ("state.items.0.cell", [0, 0], "two things"),
        ("state.items.0.id", "fruit:durian", "durian"),
        ("state.items.0.owner", 5, "no seat 6"),
        ("state.items.0.twin", 2, "twin"),
        ("state.timers", [{"at_ms": 1, "kind": "time_up"}], "in the past"),
        ("state.winners", [3], "no seat 4"),
        ("names", [], "name"),
    ],
)
def test_an_impossible_board_is_refused_with_its_cause(catalog, place, value, cause):
    game = catalog.new_game("classic", seed=0)
    game.place("wall", (5, 0))
    game.move(game.foods[0], (0, 0))
    game.step()
    path = [int(key) if key.isdigit() else key for key in place.split(".")]
    with pytest.raises(GlowsnakeError, match=cause):
        catalog.restore(edited(game.snapshot(), path, value))


def paths(value, way=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield (*way, key)
            yield from paths(value[key], (*way, key))


ODD = [None, True, -1, 0, 1, 7, 2**53, 2**64, 0.5, float("nan"), "", "x", "\ud800", "[[]]", "{}"]
ODD += ["walls:wall", "portals:portal", "effects:frozen", "busy", [], [0, 0], [[]], {}, {"a": 1}]


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """A game with something of every sort in it."""
    catalog = load([write_mod(tmp_path_factory.mktemp("mods") / "busy", BUSY_TOML, BUSY_PYTHON)])
    game = catalog.new_game("cyber", seed=1, seats=["human", "survivor"], rules={"size": [12, 12]})
    chance = Random(3)
    for _ in range(40):
        meddle(game, chance)
        game.advance(120)
    snake = game.snakes[1]
    game.after(200, {"grow": 1, "paint": 1}, snake, game.foods[0])
    game.apply({"shield": 0.3, "paint": "red"}, snake)
    assert not game.over
    return game


def test_a_mangled_save_is_refused_or_plays_on(busy):
    snapshot, chance, refused = busy.snapshot(), Random(0), 0
    places = list(paths(snapshot))
    places += [("state", "timers", *path) for path in paths(snapshot["state"]["timers"])]
    # Other mods mean a whole new catalog, which is slow.
    slow = [place for place in places if place[0] in ("mods", "patches")]
    quick = [place for place in places if place not in slow]
    for place in chance.choices(quick, k=TRIES) + chance.choices(slow, k=TRIES // 25):
        value = chance.choice(ODD)
        try:
            game = busy.catalog.restore(edited(snapshot, place, value))
        except GlowsnakeError:
            refused += 1
            continue
        game.advance(450)
        assert game.scene().size == game.size, (place, value)
        json.dumps(game.snapshot(), allow_nan=False)
    assert TRIES / 2 < refused < TRIES


def test_a_mangled_replay_is_refused_or_ends(busy):
    data, chance, outcomes = busy.replay(), Random(0), set()
    verbs = ["apply", "after", "adjust", "paint", "give", "take", "reverse", "kill", "place"]
    verbs += ["move", "remove", "act", "start_round", "end", "show", "join", "autopilot", "U"]
    parts = [*ODD, *[{"snake": 0}] * 12, {"snake": 9}, {"tuple": [1, 1]}, "shield", "apple"]
    data = data | {"commands": [], "checks": [], "end_ms": 450}
    for _ in range(TRIES):
        if chance.random() < 0.2:
            place = chance.choice([path for path in paths(data) if path[0] != "start"])
            mangled = edited(data, place, chance.choice([odd for odd in ODD if odd != 2**53]))
        else:
            arguments = json.dumps([chance.choices(parts, k=chance.randrange(4)), {}])
            mangled = data | {"commands": [f"10 {chance.choice(verbs)} {arguments}"]}
        try:
            replay = Replay(busy.catalog, mangled)
        except GlowsnakeError:
            outcomes.add("refused")
            continue
        replay.seek(replay.length_ms)
        replay.game.scene()
        assert replay.finished
        outcomes.add("bad command" if "a command" in replay.mismatch else "other state")
    assert outcomes == {"refused", "bad command", "other state"}


@pytest.mark.parametrize("name", ["__init__", "watch", "snapshot", "advance", "emit"])
def test_a_replay_can_call_nothing_but_verbs(catalog, game, name):
    with pytest.raises(GlowsnakeError, match=f"damaged.*{name}"):
        Replay(catalog, game.replay() | {"commands": [f"0 {name} [[],{{}}]"]})


def test_a_replay_that_strays_says_where_and_why(catalog):
    game = catalog.new_game("time_attack", seed=0)
    for way in [Direction.UP, Direction.RIGHT] * 3:
        game.advance(2000)
        game.turn(game.snakes[0], way)
        game.after(500, {"score": 1}, game.snakes[0])
    data = game.replay()
    data["commands"].remove("6000 U 0")
    replay = Replay(catalog, data)
    replay.seek(6000)
    assert replay.mismatch is None
    replay.seek(replay.length_ms)
    after, by = re.search(r"after 0:(\S+): by 0:(\S+), move \d+", replay.mismatch).groups()
    assert 4 <= float(after) <= 6 < float(by) <= 9
    assert "no mod has changed" in replay.mismatch


@pytest.mark.parametrize("walls", ["wrap", "solid"])
def test_a_replay_stretched_to_days_stops_soon(catalog, walls):
    game = catalog.new_game("party", seed=0, rules={"walls": walls})
    game.advance(1000)
    replay = Replay(catalog, game.replay() | {"end_ms": 10**9})
    replay.seek(replay.length_ms)
    assert replay.finished
    assert "strays" in replay.mismatch
    assert replay.length_ms <= 20_000
