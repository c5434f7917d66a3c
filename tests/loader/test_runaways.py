"""A mod that sets off effects or timers without end is silenced, and the game goes on."""

import pytest

import glowsnake
from support.modding import write_mod

HEAD = "from glowsnake import hookimpl\n"
NESTING = """
def dive(game, snake, value: int):
    if value > 1:
        game.apply({"dive": value - 1}, snake)

@hookimpl
def register(registry):
    registry.effect(dive)
"""
TIMERS = """
@hookimpl
def game_started(game):
    for _ in range({}):
        game.after(900_000, {{"score": 1}})
"""


def played(folder, **rules):
    game = glowsnake.load([folder]).new_game("", seed=1, rules={"walls": "wrap", **rules})
    game.advance(1000)
    assert (game.moves, game.over) == (10, False)
    return game


def assert_silenced(game, limit, file):
    (problem,) = game.problems
    assert (problem.mod, problem.file.endswith(file), problem.line > 0) == ("wild", True, True)
    assert f"limit of {limit}" in problem.message


def test_effects_nest_32_deep(tmp_path):
    def diving(depth):
        toml = f"[ruleset.deep]\nwalls = 'wrap'\nat_start.dive = {depth}"
        game = glowsnake.load([write_mod(tmp_path / "wild", toml, HEAD + NESTING)]).new_game("deep")
        game.advance(1000)
        assert game.moves == 10
        return game

    assert diving(32).problems == ()
    assert_silenced(diving(33), "32", ("mod.toml", "plugin.py"))


def test_an_instant_holds_10_000_calls(tmp_path):
    def calling(count):
        body = (
            f"    if game.now_ms == 300:\n        game.apply([{{'score': 1}}] * {count - 1}, snake)"
        )
        code = f"{HEAD}@hookimpl\ndef snake_moved(game, snake):\n{body}"
        return played(write_mod(tmp_path / "wild", python=code))

    assert calling(10_000).snakes[0].score == 9_999
    assert_silenced(calling(10_001), "10,000", "plugin.py")


def test_100_000_timers_may_be_pending(tmp_path):
    assert played(write_mod(tmp_path / "calm", python=HEAD + TIMERS.format(100_000))).problems == ()
    game = played(write_mod(tmp_path / "wild", python=HEAD + TIMERS.format(100_001)))
    assert_silenced(game, "100,000", "plugin.py")


@pytest.mark.parametrize(
    ("handler", "limit"),
    [
        ("def food_spawned(game, food):\n game.remove(food); game.place('apple')", "32"),
        ("def snake_moved(game, snake):\n while True: game.apply({'score': 1}, snake)", "10,000"),
        (
            "def snake_moved(game, snake):\n while True:\n"
            "  try: game.apply({'score': 1}, snake)\n  except Exception: pass",
            "10,000",
        ),
        ("def status_ended(game, snake):\n game.give(snake, 'fast', 0)", "10,000"),
    ],
)
def test_python_without_end(tmp_path, handler, limit):
    folder = write_mod(tmp_path / "wild", python=f"{HEAD}@hookimpl\n{handler}")
    start = {"speed": {"factor": 1, "seconds": 0.05}, "spawn": "apple"}
    assert_silenced(played(folder, at_start=start), limit, "plugin.py")


@pytest.mark.parametrize(
    "at_end",
    [
        "{ status = { name = 'loop', seconds = 0 } }",
        "[{ after = { seconds = 0, effects.status = { name = 'loop', seconds = 0 } } }]",
    ],
)
def test_data_without_end(tmp_path, at_end):
    toml = f"""
        [status.loop]
        at_end = {at_end}
        [ruleset.loop]
        walls = "wrap"
        at_start.status = {{ name = "loop", seconds = 0.25 }}
        """
    game = glowsnake.load([write_mod(tmp_path / "wild", toml)]).new_game("loop")
    game.advance(1000)
    assert (game.moves, game.over) == (10, False)
    assert_silenced(game, "10,000", "mod.toml")


def test_rounds_without_end(tmp_path):
    code = f"{HEAD}@hookimpl\ndef round_started(game):\n game.start_round()"
    assert_silenced(played(write_mod(tmp_path / "wild", python=code)), "50 levels", "plugin.py")


def test_a_store_holds_4_mb(tmp_path):
    def keeping(size):
        code = f"{HEAD}@hookimpl\ndef game_started(mod):\n    mod.store['a'] = 'x' * {size}"
        game = played(write_mod(tmp_path / "wild", python=code))
        game.catalog.restore(game.snapshot())
        return game

    assert keeping(4 * 2**20 - 100).problems == ()
    assert_silenced(keeping(4 * 2**20 + 1), "4 MB", "plugin.py")
