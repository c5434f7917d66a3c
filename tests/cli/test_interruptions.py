"""Commands that are killed, run at once, or cannot write."""

import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import glowsnake
from glowsnake import tools
from glowsnake.loader.find import installing
from support.modding import cli, write_mod, write_zip

COMMAND = [sys.executable, "-m", "glowsnake_frontend"]
NOISY = """
import atexit, os
from glowsnake import hookimpl

print("loading")
atexit.register(print, "leaving")

@hookimpl
def snake_moved():
    print("moved")
    os.write(1, b"raw")
"""


@pytest.mark.parametrize("renames", range(8))
def test_an_install_that_is_killed_is_finished_or_undone(home, tmp_path, monkeypatch, renames):
    """The folder is copied at the moment of a rename, since a kill runs no handler."""
    for name in "ab":
        write_mod(home / "mods" / name, 'mod.version = "1"', files={"old.txt": ""})
    files = {f"{name}/mod.toml": 'mod.version = "2"' for name in "ab"}
    arrivals = tools.unpacked(write_zip(tmp_path / "both.zip", files))
    replace, calls = Path.replace, []

    def rename(path, target):
        if len(calls) == renames:
            shutil.copytree(home, tmp_path / "killed")
        calls.append(target)
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", rename)
        patch.setattr(installing.shutil, "rmtree", lambda path, **_: rename(path, tmp_path / "x"))
        tools.install(arrivals)
    monkeypatch.setenv("GLOWSNAKE_HOME", str(killed := tmp_path / "killed"))
    catalog = glowsnake.load(player=True)
    assert catalog.problems == ()
    assert [catalog.mods[name].version for name in "ab"] == ["2" if renames else "1"] * 2
    assert sorted(path.name for path in (killed / "mods").iterdir()) == ["a", "b"]
    assert len(list(killed.glob(f"{'replaced' if renames else 'mods'}/*/old.txt"))) == 2


def test_edits_made_at_once_are_all_kept(home):
    edits = [{("mods", f"mod_{number}"): True} for number in range(12)]
    threads = [threading.Thread(target=glowsnake.edit_config, args=[edit]) for edit in edits]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(glowsnake.read_config()["mods"]) == len(edits)
    assert [path.name for path in home.iterdir()] == ["config.toml"]


def test_what_mods_print_stays_out_of_json(home):
    write_mod(home / "mods/noisy", "", NOISY)
    words = ["sim", "--json", "--games=2", "--jobs=2", "--max-moves=2"]
    done = subprocess.run([*COMMAND, *words], capture_output=True, text=True, check=True)
    assert len(json.loads(done.stdout)["games"]) == 2
    assert "moved" in done.stderr
    write_mod(home / "mods/noisy", "", 'print("loading")')
    assert "properties" in json.loads(cli("mods", "schema").stdout)


@pytest.mark.parametrize("words", [["sim", "--json", "--max-moves=1"], ["mods", "list"]])
def test_output_that_cannot_be_written_gets_a_sentence(tmp_path, words):
    full = Path("/dev/full")
    with full.open("w") if full.exists() else Path(os.devnull).open() as out:
        done = subprocess.run([*COMMAND, *words], stdout=out, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("The output cannot be written: ")
    assert done.stderr.count("\n") == 1
