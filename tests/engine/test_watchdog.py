"""Code that does not return is stopped and named, and the game goes on."""

import sys
import threading

import pytest

import glowsnake
from glowsnake import mod_watchdog
from support.modding import errors, write_mod

ENDLESS = {
    "loop": "while True: pass",
    "queries": "while True: game.is_free((1, 1))",
    "catches": "while True:\n  try: sum(n for n in range(10**12))\n  except BaseException: pass",
}
BLOCKED = {"sleep": "import time; time.sleep(100)"}
CASES = ENDLESS | ({} if sys.platform == "win32" else BLOCKED)
SCORES = "@hookimpl\ndef snake_moved(snake): snake.score += 1"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(mod_watchdog, "limit_s", 0.2)


def assert_stopped(problems, mod, lines):
    (problem,) = problems
    assert (problem.mod, problem.file.endswith("plugin.py")) == (mod, True)
    assert problem.line in lines
    assert "limit of 0.2 seconds" in problem.message


@pytest.mark.parametrize("how", CASES)
def test_a_hook_is_stopped(modded, how):
    code = f"@hookimpl\ndef snake_moved(game):\n {CASES[how]}"
    game = modded(a=SCORES, stuck=code).new_game("", seed=0)
    game.advance(300)
    assert_stopped(game.problems, "stuck", (4, 5, 6))
    assert (game.snakes[0].score, sys.gettrace()) == (3, None)


def test_an_ai_is_stopped_in_any_thread_as_it_is_on_windows(modded):
    code = f"def ai():\n {ENDLESS['catches']}\n@hookimpl\ndef register(registry): registry.ai(ai)"
    game = modded(stuck=code).new_game("", seed=0, seats=["stuck:ai"])
    thread = threading.Thread(target=game.advance, args=[300], daemon=True)
    thread.start(), thread.join(20)
    assert_stopped(game.problems, "stuck", (3, 4, 5))
    assert game.moves == 3


def test_the_mod_that_loops_is_blamed_and_not_the_one_that_it_calls(modded):
    asked = "@hookimpl\ndef move_leads(): sum(range(1000))"
    stuck = "@hookimpl\ndef snake_moved(game, snake):\n while True: game.view(snake).options()"
    game = modded(asked=asked, stuck=stuck).new_game("", seed=0)
    game.advance(300)
    assert_stopped(game.problems, "stuck", [4])


def test_an_import_is_stopped(tmp_path):
    catalog = glowsnake.load([write_mod(tmp_path / "stuck", python="n = 0\nwhile True: n += 1")])
    assert_stopped(errors(catalog), "stuck", [2])
    assert catalog.new_game().snakes


def test_short_calls_do_not_add_up(modded):
    game = modded(a="import time\n@hookimpl\ndef snake_moved(): time.sleep(0.1)").new_game("")
    game.advance(900)
    assert game.problems == ()


@pytest.mark.parametrize("how", ["config", "debugger"])
def test_the_limit_can_be_lifted(tmp_path, home, how):
    (home / "config.toml").write_text("[options]\nmod_timeout_s = 60")
    folder = write_mod(tmp_path / "slow", python="import time; time.sleep(0.9)")
    before = sys.gettrace()
    sys.settrace((lambda *_: None) if how == "debugger" else before)
    try:
        assert errors(glowsnake.load([folder], player=how == "config")) == []
    finally:
        sys.settrace(before)
