"""Each mod has a counted budget of work, which only play uses up."""

import pytest

import glowsnake
from glowsnake import Replay
from support.modding import errors, write_mod

BIG = "[patch.ruleset.classic]\nsize = [60, 40]\nwalls = 'wrap'\n"
CHURN = {
    "spawner": "spawn.main = { count = 200, lifetime_s = 0.001 }",
    "food": "spawn.more = { count = 200, foods = { x = 1 } }\n"
    "[food.x]\nicon = 'apple'\nlifetime_s = 0.001",
    "beat": "\n".join(f"spawn.s{n} = {{ every_s = 0.001 }}" for n in range(20)),
}

LOOP = "at_start.status = {{ name = 'loop', seconds = 0.001 }}\n[status.loop.at_end]\n{}\n"
AGAIN = "status = { name = 'loop', seconds = 0.001 }"
CHURN["effect"] = LOOP.format("spawn = { name = 'apple', count = 200, lifetime_s = 0.001 }") + AGAIN
CHURN["search"] = LOOP.format("spawn = { name = 'apple', radius = 20 }") + AGAIN
CHURN["reseat"] = LOOP.format("teleport = true") + AGAIN


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", 250_000)


def catalog_of(tmp_path, toml, python=None):
    catalog = glowsnake.load([write_mod(tmp_path / "wild", toml, python)])
    assert errors(catalog) == []
    return catalog


def food(effects):
    return f"{BIG}[food.x]\nicon = 'apple'\nweight = 0\neffects = {effects}\n"


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("how", CHURN)
def test_churn_is_stopped_alike_in_saves_forks_and_replays(tmp_path, how):
    catalog = catalog_of(tmp_path, BIG + CHURN[how])
    game = catalog.new_game("classic", seed=1)
    game.advance(5)
    assert game.problems == ()
    restored, fork = catalog.restore(game.snapshot()), game.fork()
    fork.advance(990)
    game.scene()
    game.advance(1500), restored.advance(1500)
    (problem,) = game.problems
    assert (problem.mod, problem.file.endswith("mod.toml"), game.moves) == ("wild", True, 10)
    assert problem.line > 3
    assert "limit of 250,000 units of work" in problem.message
    assert restored.snapshot() == game.snapshot()
    assert fork.problems == game.problems
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert replay.mismatch is None


@pytest.mark.usefixtures("small_budget")
def test_the_budget_is_new_each_second_and_a_program_has_none(tmp_path):
    game = catalog_of(tmp_path, BIG + "spawn.main = { count = 20, lifetime_s = 0.01 }").new_game(
        "classic", seed=1
    )
    game.advance(4000)
    for _ in range(10_000):
        game.apply({"score": 1}, game.snakes[0])
    assert game.problems == ()


@pytest.mark.usefixtures("small_budget")
def test_verbs_without_end_are_stopped_at_their_line(modded):
    code = (
        "@hookimpl\ndef snake_moved(game, snake):\n  while True:\n    game.adjust(snake, score=1)"
    )
    game = modded(a=code).new_game("", seed=0)
    game.advance(300)
    assert [(p.mod, p.line) for p in game.problems] == [("a", 5)]
    assert (game.moves, game.snakes[0].score) == (3, 250_000)


def test_nested_others_are_judged_quickly_and_rightly(tmp_path):
    catalog = catalog_of(tmp_path, food("{ others = " * 12 + "{ score = 1 }" + " }" * 12))
    game = catalog.new_game("classic", seed=1, seats=["greedy"] * 8)
    item = game.place("x", (0, 0))
    game.step()
    assert (game.worth(item, game.snakes[0]), game.problems) == (20, ())


def test_only_play_is_stopped_by_a_worth_without_end(tmp_path):
    code = """
        from glowsnake import hookimpl
        def split(value: int): pass
        def worth(game, snake, value):
            return sum(game.worth({"split": value - 1}, snake) for _ in "ab") if value else 1
        @hookimpl
        def register(registry): registry.effect(split, worth=worth)
        """
    game = catalog_of(tmp_path, food("{ split = 40 }"), code).new_game("classic", seed=1)
    item = game.place("x", (0, 0))
    before = game.snapshot()
    game.scene(), game.worth(item, game.snakes[0])
    assert (game.snapshot(), game.problems) == (before, ())
    game.autopilot()
    game.advance(300)
    (problem,) = game.problems
    assert (problem.mod, "limit of 10,000" in problem.message, game.moves) == ("wild", True, 2)


@pytest.mark.usefixtures("small_budget")
def test_ais_judge_a_crowded_board_for_nothing(tmp_path):
    toml = food("{ score = 1, one_of = [{ grow = 1 }, { score = 2 }] }")
    rules = {"spawn": {"main": {"count": 200, "foods": {"x": 1}}}}
    game = catalog_of(tmp_path, toml).new_game("classic", seed=1, seats=["greedy"] * 4, rules=rules)
    game.advance(990)
    assert game.problems == ()
