"""A crash as a mod's code loads is not repeated."""

import os
import subprocess
import sys

import pytest

import glowsnake
from glowsnake.loader.consent import crashes
from support.modding import cli, write_files, write_mod

pytestmark = pytest.mark.usefixtures("small_game")
SCENARIO = {"tests/test_a.toml": '[[scenario]]\nboard = "..A.."\nexpect.A.score = 0'}
DYING = """
import os
from glowsnake import hookimpl

@hookimpl
def register(registry):
    if os.environ.get("DIE"):
        os._exit(134)
"""


def test_the_next_start_leaves_it_out_until_it_is_changed_or_tried_again(home):
    folder = write_mod(home / "mods/native", "", DYING, SCENARIO)
    write_mod(home / "mods/fine", "", "# loads first")
    command = [sys.executable, "-m", "glowsnake_frontend", "sim", "--max-moves", "1"]
    assert subprocess.run(command, env={**os.environ, "DIE": "1"}).returncode == 134
    for words in command[3:], ["mods", "list"], ["mods", "check", folder], ["test", folder]:
        output = cli(*words).output
        assert "glowsnake mods retry native" in output
        assert "retry fine" not in output
    write_files(folder, {"plugin.py": "# mended"})
    assert glowsnake.load(player=True).mods["native"].state == "on"
    write_files(folder, {"plugin.py": DYING})
    assert glowsnake.load(player=True).mods["native"].state == "left out"
    assert "tried again" in cli("mods", "retry", "native").stdout
    assert glowsnake.load(player=True).mods["native"].state == "on"


def test_a_process_that_is_still_loading_has_not_crashed():
    with crashes.noted("slow", "abc"):
        assert crashes.crashed_versions("slow") == set()


def test_ctrl_c_is_no_crash(home):
    write_mod(home / "mods/stopped", "", "raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        glowsnake.load(player=True)
    assert list((home / "loading").iterdir()) == []


def test_a_program_that_leaves_the_player_out_writes_nothing(home, tmp_path):
    assert glowsnake.load(write_mod(tmp_path / "a", "", "# code")).mods["a"].state == "on"
    assert list(home.iterdir()) == []
