"""Code that does not return is stopped and named, and the game goes on."""

import io
import os
import subprocess
import sys
import threading

import pytest

import glowsnake
from glowsnake import mod_watchdog
from support.modding import errors, write_files, write_mod

ENDLESS = {
    "loop": "while True: pass",
    "queries": "while True: game.is_free((1, 1))",
    "catches": "while True:\n  try: sum(n for n in range(10**12))\n  except BaseException: pass",
}
BLOCKED = {
    "sleep": "import time; time.sleep(100)",
    "naps": "import time\n while True: time.sleep(0.01)",
}
CASES = ENDLESS | ({} if sys.platform == "win32" else BLOCKED)
SCORES = "@hookimpl\ndef snake_moved(snake): snake.score += 1"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(mod_watchdog, "limit_s", 0.2)
    monkeypatch.setattr("glowsnake.engine.hooks.watchdog._TICK_S", 0.02)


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


def test_an_ai_is_stopped_in_any_thread(modded):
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
    game = modded(a="import time\n@hookimpl\ndef snake_moved(): time.sleep(0.05)").new_game("")
    game.advance(900)
    assert game.problems == ()


@pytest.mark.parametrize("how", ["config", "debugger"])
def test_the_limit_can_be_lifted(tmp_path, home, how):
    (home / "config.toml").write_text("[options]\nmod_timeout_s = 60")
    folder = write_mod(tmp_path / "slow", python="import time; time.sleep(0.6)")
    before = sys.gettrace()
    sys.settrace((lambda *_: None) if how == "debugger" else before)
    try:
        assert errors(glowsnake.load([folder], player=how == "config")) == []
    finally:
        sys.settrace(before)


def test_a_call_is_not_stopped_at_a_breakpoint_in_it(modded, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("!__import__('time').sleep(0.7)\ncontinue\n"))
    hook = "def game_started(game):\n pdb.Pdb(nosigint=True).set_trace()\n game.end()"
    monkeypatch.setattr(mod_watchdog, "limit_s", 0)  # for the import
    catalog = modded(a=f"import pdb\n@hookimpl\n{hook}")
    mod_watchdog.limit_s = 0.2
    game = catalog.new_game("")
    assert (game.problems, game.over) == ((), True)


def test_a_verb_is_not_cut_short(modded, monkeypatch):
    monkeypatch.setattr("glowsnake.limits.WORK_A_SECOND", 10**12)
    code = "@hookimpl\ndef snake_moved(game, snake):\n while True: game.reverse(snake)"
    game = modded(stuck=code).new_game("", seed=0, rules={"length": 100, "walls": "wrap"})
    game.advance(100)
    assert_stopped(game.problems, "stuck", [4])
    assert not any(map(game.is_free, game.snakes[0].body))


@pytest.mark.skipif(sys.platform != "linux", reason="it pins processes to one processor")
def test_waiting_for_a_busy_processor_is_not_counted(modded):
    code = """
        import time
        @hookimpl
        def game_started(game):
            began, worked = time.monotonic(), time.thread_time()
            while time.monotonic() < began + 0.5 and time.thread_time() < worked + 0.15: pass
            game.set_counter("seconds", time.monotonic() - began)
        """
    catalog, usual = modded(honest=code), os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(usual)})
    rivals = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(4)]
    try:
        game = catalog.new_game("")
    finally:
        os.sched_setaffinity(0, usual)
        for rival in rivals:
            rival.kill(), rival.wait()
    assert game.problems == ()
    assert game.counter("honest:seconds") > 2 * mod_watchdog.limit_s


def test_no_other_threads_frames_are_read(modded, monkeypatch):
    """Walking them can crash Python 3.11, if the garbage collector lets their thread run."""
    monkeypatch.delattr(sys, "_current_frames")
    game = modded(stuck="@hookimpl\ndef game_started():\n while True: pass").new_game("")
    assert_stopped(game.problems, "stuck", [4])


def test_calls_that_return_just_as_they_are_stopped_leak_no_error(modded, monkeypatch):
    catalog = modded(slow="@hookimpl\ndef snake_moved():\n for n in range(60_000): pass")
    monkeypatch.setattr("glowsnake.engine.hooks.watchdog._TICK_S", 0.0001)
    monkeypatch.setattr(mod_watchdog, "limit_s", 0.0003)
    blamed, usual = [], sys.getswitchinterval()

    def play():
        for _ in range(40):
            game = catalog.new_game("", seed=0)
            game.advance(300)
            blamed.append({problem.mod for problem in game.problems})

    sys.setswitchinterval(1e-5)
    try:
        thread = threading.Thread(target=play)
        thread.start(), play(), thread.join()
    finally:
        sys.setswitchinterval(usual)
    assert (len(blamed), set().union(*blamed)) == (80, {"slow"})


@pytest.mark.parametrize("command", [["mods", "check"], ["test"]], ids=" ".join)
def test_the_modders_commands_stop_a_folder_that_they_are_given(home, tmp_path, command):
    """In a new process, where no earlier `load` has started the watchdog."""
    scenario = '[[scenario]]\nname = "a"\nboard = "A ."\nmoves.A = "R"\nexpect.A.score = 0'
    code = "from glowsnake import hookimpl\n@hookimpl\ndef register():\n while True: pass"
    folder = write_mod(tmp_path / "stuck", "", code, {"tests/test_a.toml": scenario})
    write_files(home, {"config.toml": "options.mod_timeout_s = 0.1"})
    line = [sys.executable, "-m", "glowsnake_frontend", *command, folder]
    done = subprocess.run(line, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, "limit of 0.1 seconds" in done.stdout + done.stderr) == (1, True)
