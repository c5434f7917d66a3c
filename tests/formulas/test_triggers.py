"""Triggers, and what `mods check` finds by playing."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from glowsnake import GlowsnakeError, Replay, load, tools
from support.modding import errors, write_mod

MEALS = {"board": "> A * * * * . .", "legend": {"*": "pellet"}}
TWO = "> A . . . . . .\n> B . . . . . ."
COPIES = Path(__file__).parent / "mods"


def test_a_trigger_reads_its_event(harness):
    toml = """
    [trigger.third]
    on = "food_eaten"
    if = "snake.meals % 3 == 0 and food.id == 'pellet' and food.id == 'pellet:pellet'"
    effects.score = "100 * points + food.x"
    """
    expect = {"A": {"score": 108}, "events": ["food_eaten"] * 3 + ["trigger_fired"]}
    harness(toml).check(**MEALS, moves={"A": "RRRR"}, expect=expect, isolated=True)


def test_triggers_run_in_load_order_then_as_written(tmp_path):
    def digit(name, number):
        return (
            f'[trigger.{name}]\non = "game_started"\neffects.score = "9 * snake.score + {number}"\n'
        )

    write_mod(tmp_path / "a", digit("z", 1) + digit("y", 2))
    write_mod(
        tmp_path / "b", digit("x", 3) + digit("off", 9) + "[patch.trigger.off]\nenabled = false"
    )
    write_mod(tmp_path / "c", '[mod]\nrequires = "a"\n[trigger.w]\nextends = "a:y"')
    assert load([tmp_path]).new_game("classic").snakes[0].score == 1232


def test_a_period_runs_once_or_for_each_snake(harness):
    toml = """
    [trigger.clock]
    every_s = 0.2
    effects.add = { ticks = 1 }
    [trigger.wages]
    every_s = 0.25
    effects.score = "1 + snake.seat"
    [trigger.elsewhere]
    every_s = 0.1
    ruleset = "neon"
    effects.score = 1000
    """
    expect = {"vars": {"ticks": 2}, "A": {"score": 2}, "B": {"score": 4}}
    game = harness(toml).check(TWO, run_ms=500, expect=expect)
    game.start_round()
    game.advance(200)
    assert game.counter("m:ticks") == 3


def test_targets_hold_in_delayed_effects_and_saves(harness):
    toml = """
    [trigger.bounty]
    on = "snake_died"
    if = "cause == 'snake' and killer"
    effects.after = { seconds = 0.05, effects.killer.score = "10 * killer.length" }
    effects.everyone.score = 1
    effects.leader.score = 100
    [trigger.sweep]
    on = "tile_entered"
    effects.remove = true
    [tile.mat]
    """
    board = "> A . . .\n> > > B m"
    keys = {"moves": {"A": "D"}, "legend": {"m": "mat"}, "start": {"B": {"score": 5}}}
    game = harness(toml).game(board, **keys)
    game = game.catalog.restore(json.loads(json.dumps(game.snapshot())), strict=True)
    game.advance(50)
    assert ([snake.score for snake in game.snakes], game.tiles) == ([0, 146], [])


def test_a_periods_counter_reads_the_same_for_snakes_and_the_game(harness):
    game = harness("[trigger.t]\nevery_s = 0.2\neffects.add.ticks = 1").game(TWO, run_ms=500)
    assert [game.counter("m:ticks", each) for each in (None, *game.snakes)] == [2, 2, 2]


def test_a_killer_can_be_paid_by_the_victims_figures(harness):
    toml = '[trigger.rob]\non = "snake_died"\neffects.killer.score = "victim.score / 2"'
    keys = {"board": "> A . . .\n> > > B .", "moves": {"A": "D"}, "start": {"A": {"score": 40}}}
    robbing = harness(toml)
    robbing.check(**keys, expect={"B": {"score": 20}, "events": ["trigger_fired rob"]})
    with pytest.raises(GlowsnakeError, match='Did you mean "rob"'):
        robbing.check(**keys, expect={"no_events": ["trigger_fired robb"]})


@pytest.mark.parametrize("table", ["food.plum", "patch.food.apple", 'append.food."*"'])
def test_a_misplaced_effect_is_sent_to_the_table_that_it_is_in(mistake, table):
    assert f"[{table}.effects]" in mistake(f"[{table}]\nscore = 1").message


def test_a_mods_own_event(harness):
    python = """
    from glowsnake import hookimpl

    def m_rang(snake, bell, times): ...

    @hookimpl
    def register(registry):
        registry.hook(m_rang)

    @hookimpl
    def food_eaten(game, snake, food):
        game.emit(m_rang, snake=snake, bell=food, times=4)
    """
    toml = '[trigger.t]\non = "m_rang"\neffects.score = "times * bell.x"'
    harness(toml, python).check(**MEALS, moves={"A": "R"}, expect={"A": {"score": 9}})


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('on = "food_eatn"', 'Did you mean "food_eaten"?'),
        ('on = "may_eat"', "no event"),
        ("effects.score = 1", 'needs the key "on"'),
        ('on = "food_eaten"\nevery_s = 1', "not both"),
        ('on = "food_eaten"\nif = "pionts > 1"', 'Did you mean "points"?'),
        ('on = "food_eaten"\nif = "food.id == \'aple\'"', 'Did you mean "apple"?'),
        ('on = "snake_moved"\neffects.score = "points"', 'no name "points"'),
        ('on = "food_eaten"\nif = "food == \'apple\'"', "write food.id"),
        ('on = "food_eaten"\neffects.score = "randint(1, 6)"', "random"),
        ('on = "food_eaten"\neffects.score = "victim.score"', 'no name "victim.score"'),
        ('on = "food_eaten"\nwhen = "1"', 'no key "when"'),
    ],
)
def test_mistakes(mistake, keys, words):
    assert words in mistake(f"[trigger.t]\n{keys}").message


def test_triggers_that_set_each_other_off_are_stopped_and_named(tmp_path):
    loop = """
    [trigger.on]
    on = "status_ended"
    effects.status = "fast"
    [trigger.off]
    on = "status_started"
    effects.status = { name = "fast", amount = 0 }
    """
    write_mod(tmp_path / "loop", loop)
    write_mod(tmp_path / "good", '[trigger.t]\non = "snake_moved"\neffects.score = 1')
    game = load([tmp_path]).new_game("classic", seed=1)
    game.give(game.snakes[0], "fast")
    game.step()
    assert [(problem.mod, "limit" in problem.message) for problem in game.problems] == [
        ("loop", True)
    ]
    assert game.snakes[0].score == 1


def test_without_the_plugin_triggers_are_left_out(tmp_path):
    mod = write_mod(tmp_path / "m", '[food.x]\n[trigger.t]\non = "snake_died"')
    catalog = load([mod], disable=["triggers"])
    assert (catalog.problems, "m:x" in catalog.content("food")) == ((), True)
    assert "switched off" in catalog.left_out("trigger")["m:t"]


def test_a_reload_starts_a_new_period_and_keeps_an_old_one(tmp_path):
    old = "[trigger.old]\nevery_s = 1\neffects.score = 1\n"
    catalog = load([write_mod(tmp_path / "m", old)])
    game = catalog.new_game("", seed=1, rules={"walls": "wrap"})
    game.advance(500)
    write_mod(tmp_path / "m", old + "[trigger.new]\nevery_s = 1\neffects.score = 10")
    game = catalog.reload().carry_over(game)
    game.advance(1600)
    assert game.snakes[0].score == 12


@pytest.mark.parametrize("seed", range(3))
def test_the_copy_of_combo_scores_as_the_real_one(seed):
    games = [
        catalog.new_game("classic", seed=seed, seats=["greedy"], strict=True)
        for catalog in (load(enable=["combo"]), load([COPIES / "toml_combo"]))
    ]
    for game in games:
        game.advance(40_000)
    real, copy = (game.snakes[0] for game in games)
    assert copy.score == real.score > sum(real.eaten.values())


def test_all_of_it_is_exact_in_saves_replays_forks_and_other_processes(tmp_path):
    catalog = load([COPIES])
    assert errors(catalog) == []
    game = catalog.new_game("toml_royale", seed=3, seats=["greedy", "survivor"], strict=True)
    game.advance(9000)
    catalog.save(game, tmp_path / "game.toml")
    counters = game.snapshot()["state"]["counters"]
    assert game.fork().snapshot()["state"]["counters"] == counters != {}
    game.advance(9000)
    replay = Replay(catalog, game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, game.digest())
    code = "import glowsnake, sys; game = glowsnake.load([sys.argv[1]]).open(sys.argv[2])"
    code += "; game.advance(9000); print(game.digest())"
    command = [sys.executable, "-c", code, COPIES, tmp_path / "game.toml"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert printed.strip() == game.digest()


def checked(tmp_path, toml, python=None):
    report = tools.check([write_mod(tmp_path / "m", toml, python)])
    return [(problem.line, problem.warning, problem.message) for problem in report.problems]


def test_a_distance_with_no_snake_at_hand_is_measured_from_each(tmp_path):
    toml = "[trigger.t]\nevery_s = 1\neffects.add.game.far = \"distance('wall')\""
    catalog = load([write_mod(tmp_path / "m", toml)])
    rules = {"size": [30, 20], "walls": "wrap", "spawn": {"main": {"count": 0}}}
    game = catalog.new_game("classic", seats=["human"] * 2, seed=1, rules=rules)
    game.advance(1000)
    assert (game.counter("m:far"), game.problems) == (2 * 50, ())


def test_check_finds_a_profile_that_cannot_be_kept(tmp_path):
    code = """from glowsnake import hookimpl
@hookimpl
def snake_moved(mod): mod.profile.update(coins=1, levels={1: 2})"""
    ((_, warning, message),) = checked(tmp_path, "", code)
    assert (warning, message.endswith('See its key "levels".')) == (False, True)


def test_check_finds_a_one_way_tile_that_stops_nobody(tmp_path):
    ((_, _, message),) = checked(tmp_path, '[tile.a]\none_way = "left"')
    assert message == "tile.a.one_way cannot work: it needs solid = true or blocks = true."


def test_check_finds_a_fault_in_drawing(tmp_path):
    code = "from glowsnake import hookimpl\n@hookimpl\ndef draw(canvas): canvas.panel('side', [])"
    (problem,) = tools.check([write_mod(tmp_path / "m", "", code)]).problems
    assert (problem.line, problem.warning) == (3, False)
    assert "side" in problem.message


def test_check_finds_a_fault_in_play(tmp_path):
    ((line, warning, message),) = checked(tmp_path, '[food.x]\nweight = 0\neffects.score = "1 / 0"')
    assert (line, warning, "divides by zero" in message) == (3, False, True)


def test_check_finds_a_trigger_that_never_fired_and_a_counter_that_is_never_set(tmp_path):
    toml = """
    [trigger.fine]
    on = "snake_died"
    effects.add = { heat = 1 }
    [trigger.never]
    on = "snake_moved"
    if = "snake.vars.haet > 0"
    effects.score = 1
    """
    never, unset = sorted(message for _, warning, message in checked(tmp_path, toml) if warning)[
        ::-1
    ]
    assert 'the trigger "never" never fired' in never
    assert 'Did you mean "heat"?' in unset


def test_check_blames_no_trigger_whose_period_is_longer_than_its_games(tmp_path):
    assert not checked(tmp_path, "[trigger.slow]\nevery_s = 900\neffects.score = 1")


def test_check_blames_no_trigger_whose_ruleset_it_has_not_played(tmp_path):
    toml = "".join(f"[ruleset.{name}]\nsize = [9, 9]\n" for name in "abcde")
    for name in "ae":
        toml += f'[trigger.in_{name}]\nruleset = "{name}"\nevery_s = 1\neffects.score = 1\n'
        toml += 'if = "game.width > 9"\n'
    ((_, _, message),) = checked(tmp_path, toml)
    assert 'the trigger "in_a" never fired' in message


@pytest.mark.parametrize(("whose", "written"), [("game", "heat"), ("snake", "game.heat")])
def test_check_finds_a_counter_that_is_read_for_the_wrong_owner(tmp_path, whose, written):
    toml = f"""
    [trigger.t]
    on = "snake_moved"
    effects = {{ add.{written} = 1, score = "{whose}.vars.heat" }}
    """
    ((_, warning, message),) = checked(tmp_path, toml)
    assert (warning, f"reads {whose}.vars.heat" in message) == (True, True)


def test_check_finds_a_game_that_is_not_exact(tmp_path):
    python = """
    from glowsnake import hookimpl
    moves = []

    @hookimpl
    def snake_moved(game, snake):
        moves.append(1)
        game.adjust(snake, score=len(moves))
    """
    ((_, warning, message),) = checked(tmp_path, "", python)
    assert (warning, "restored" in message) == (True, True)


def test_check_passes_the_copies():
    assert tools.check([COPIES]).problems == ()
