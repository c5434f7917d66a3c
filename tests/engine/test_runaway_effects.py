"""No effect escapes the budget: the work that it does is in step with what it is charged."""

import sys
from pathlib import Path

import pytest

import glowsnake
from glowsnake import Replay
from support import runaways
from support.modding import write_mod

BUDGET = 20_000
LINES_A_UNIT = 20
"""Of Python, in the engine and the plugins together."""


class TooMuchWork(KeyboardInterrupt):
    """Not an `Exception`, which the guard would take for a mod's fault."""


def lines_run(work, most):
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        if lines > most:
            raise TooMuchWork
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        work()
    except TooMuchWork:
        pass
    finally:
        sys.settrace(before)
    return lines


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    loaded = runaways.load(tmp_path_factory.mktemp("mods"), side=48, length=30, crowd=200, copies=4)
    runaways.start(loaded, "after").advance(999)  # the first fault reads the file's lines, once
    return loaded


def test_every_effect_is_in_the_table():
    shipped = glowsnake.load().mods
    with_code = [name for name, mod in shipped.items() if Path(mod.folder, "plugin.py").exists()]
    together = glowsnake.load(enable=with_code)
    apart = [glowsnake.load(enable=mod) for mod in with_code if together.mods[mod].state != "on"]
    effects = {name for each in (together, *apart) for name in each.content("effect")}
    listed = {case.split()[0] for case in runaways.CASES} | runaways.ONLY_ONCE
    assert {name.partition(":")[2] for name in effects} == listed


@pytest.mark.parametrize("case", runaways.CASES)
def test_a_runaway_is_named_and_silenced_within_its_budget(catalog, monkeypatch, case):
    game = runaways.start(catalog, case)
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", BUDGET)
    most = LINES_A_UNIT * BUDGET
    assert lines_run(lambda: runaways.play(game, 999), most) < most
    (problem,) = game.problems
    assert (problem.mod, "units of work" in problem.message) == ("wild", True)
    assert (problem.file.endswith("mod.toml"), problem.line > 0) == (True, True)


def test_a_mods_own_effect_is_charged_to_the_data_that_repeats_it(tmp_path, monkeypatch):
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", BUDGET)
    code = """
        from glowsnake import hookimpl
        def survey(game): [game.items_at((x, 0)) for x in range(1000)]
        @hookimpl
        def register(registry): registry.effect(survey)
        """
    write_mod(tmp_path / "tools", python=code)
    toml = (
        "[mod]\nrequires = ['tools']\n[trigger.t]\nevery_s = 0.001\neffects.'tools:survey' = true"
    )
    write_mod(tmp_path / "wild", toml)
    game = glowsnake.load([tmp_path]).new_game("classic", seed=1)
    game.advance(15)
    assert [problem.mod for problem in game.problems] == ["wild"]


def test_a_hook_may_look_at_the_board_for_nothing(modded, monkeypatch):
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", BUDGET)
    code = "@hookimpl\ndef snake_moved(game): [game.items_at((0, 0)) for _ in range(30_000)]"
    game = modded(a=code).new_game("", seed=1)
    game.advance(300)
    assert game.problems == ()


def test_creatures_that_cost_too_much_leave_with_their_mod(tmp_path, monkeypatch):
    toml = "[creature.gnat]\ncount = 100\nevery_s = 0.02\nmoves = 'chase'"
    write_mod(tmp_path / "wild", toml), write_mod(tmp_path / "calm", "[creature.moth]\ncount = 1")
    game = glowsnake.load([tmp_path]).new_game("classic", seed=1, rules={"walls": "wrap"})
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", 100_000)
    game.advance(900)
    assert [(problem.mod, problem.line) for problem in game.problems] == [("wild", 2)]
    assert len(game.scene().marks) == 1


@pytest.mark.parametrize(("interval_ms", "silenced"), [(1, True), (100, False)])
def test_covers_are_charged_for_each_step(tmp_path, monkeypatch, interval_ms, silenced):
    toml = """
        [tile.key]
        [cover.lid]
        icon = "box"
        opener = "key"
        [trigger.t]
        on = "food_spawned"
        effects.cover = "lid"
        """
    rules = {"size": [60, 60], "walls": "wrap", "interval_ms": interval_ms}
    rules["spawn"] = {"main": {"count": 100}}
    catalog = glowsnake.load([write_mod(tmp_path / "wild", toml)])
    game = catalog.new_game("classic", seed=1, rules=rules)
    assert len(game.tiles) == 100
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", 100_000)
    game.advance(200)
    assert [problem.mod for problem in game.problems] == ["wild"] * silenced
    assert (len(game.foods), len(game.tiles)) == (100, 0 if silenced else 100)


def test_watching_and_drawing_do_not_move_the_moment_of_silence(catalog, monkeypatch):
    watched, plain = (runaways.start(catalog, "spawn") for _ in "ab")
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", BUDGET * 3)
    watched.watch(lambda *_: watched.foods)
    for _ in range(5):
        watched.scene(), watched.advance(1)
    plain.advance(5)
    assert watched.problems
    assert watched.snapshot() == plain.snapshot()
    replay = Replay(catalog, watched.replay())
    replay.seek(replay.length_ms)
    assert replay.mismatch is None


def test_timers_of_replaced_tiles_do_not_pile_up(tmp_path, monkeypatch):
    monkeypatch.setattr("glowsnake.limits.TIMERS", 100)
    toml = (
        "[tile.rug]\n[trigger.t]\nevery_s = 0.01\neffects.ring = { name = 'rug', lifetime_s = 1e6 }"
    )
    catalog = glowsnake.load([write_mod(tmp_path / "wild", toml)])
    game = catalog.new_game("classic", seed=1, rules={"walls": "wrap"})
    game.advance(500)
    assert len(game.snapshot()["state"]["timers"]) < 500
