"""The real program: how it ends when it is told to, and what it leaves in its log."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from support.modding import write_mod

GLOWSNAKE = [sys.executable, "-m", "glowsnake_frontend"]
STUCK = """
import os, pathlib
from glowsnake import hookimpl, home

@hookimpl
def snake_moved():
    (home() / f"{os.getpid()}.stuck").touch()
    while True: pass
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", 2), ("SIGKILL", 2), ("SIGTERM", 1)])
def test_sim_ends_and_leaves_no_workers(tmp_path, home, name, jobs):
    (home / "config.toml").write_text("[options]\nmod_timeout_s = 0")
    mod = write_mod(tmp_path / "stuck", python=STUCK)
    command = [*GLOWSNAKE, "sim", "--mods", mod, "--games", "50", "--jobs", str(jobs)]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    try:
        while len(list(home.glob("*.stuck"))) < jobs:
            assert process.poll() is None
            time.sleep(0.05)
        (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
        said = process.communicate(timeout=20)[1]  # the pipe is open while any worker lives
    except BaseException:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    assert "Traceback" not in said
    assert name == "SIGKILL" or (process.returncode, said.strip()) == (1, "Aborted!")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_ctrl_c_while_the_workers_start_prints_no_traceback():
    command = [*GLOWSNAKE, "sim", "--games", "5000", "--jobs", "2"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    try:
        workers = []
        while not any(sum(worker.cpu_times()[:2]) > 0.1 for worker in workers):
            assert process.poll() is None
            time.sleep(0.01)
            children = psutil.Process(process.pid).children()
            workers = [each for each in children if "--multiprocessing-fork" in each.cmdline()]
        # The parent is told later, so that it cannot end the workers before they complain.
        for worker in workers:
            worker.send_signal(signal.SIGINT)
        time.sleep(0.2)
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=20)[1]
    except BaseException:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    assert (process.returncode, said.strip()) == (1, "Aborted!")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such timers")
def test_a_regular_expression_without_end_is_stopped(tmp_path, home):
    (home / "config.toml").write_text("[options]\nmod_timeout_s = 0.2")
    mod = write_mod(tmp_path / "stuck", python="import re\nre.match('(a+)+$', 'a' * 60 + 'b')")
    command = [*GLOWSNAKE, "sim", "--mods", mod, "--max-moves", "2"]
    said = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stderr
    assert "plugin.py:2: did not return within the limit of 0.2 seconds" in said


def test_the_log_has_versions_mods_and_each_traceback_once(tmp_path, home):
    hook = "from glowsnake import hookimpl\n@hookimpl\ndef snake_moved():\n    1 / 0"
    write_mod(tmp_path / "in_play", "[mod]\nversion = '2.3.4'", hook)
    write_mod(tmp_path / "at_load", python="[][1]")
    (home / "logs").mkdir()
    (home / "logs/glowsnake.log").write_text("old " * 250_000)
    command = [*GLOWSNAKE, "sim", "--mods", tmp_path, "--games", "3", "--max-moves", "2"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert (said.count("ZeroDivisionError"), "Traceback" in said) == (1, False)
    log = (home / "logs/glowsnake.log").read_text("utf-8")
    for part in (f"Python {sys.version.split()[0]}", "pydantic 2", "in_play 2.3.4", "    [][1]"):
        assert part in log
    assert log.count("    1 / 0") == 1
    assert (home / "logs/glowsnake.log.1").read_text().startswith("old")


def test_a_crash_points_to_the_log(home):
    code = "import glowsnake, glowsnake_frontend.cli as cli; glowsnake.load = None; cli.main()"
    done = subprocess.run([sys.executable, "-c", code, "sim"], capture_output=True, text=True)
    log = home / "logs" / "glowsnake.log"
    assert done.stderr.strip().endswith(str(log))
    assert "not callable" in log.read_text("utf-8")


def test_a_log_that_cannot_be_written_stops_nothing(home):
    (home / "logs").touch()
    done = subprocess.run([*GLOWSNAKE, "--version"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
