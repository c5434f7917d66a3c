"""Files under the rules of Windows and macOS, which are played here by stand-ins."""

import errno
import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import glowsnake
from glowsnake import GlowsnakeError, tools
from support.modding import GOLDEN, cli, write_mod, write_zip

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def windows(monkeypatch):
    """Nothing is moved or deleted while it is open or read-only. Gives the tries left by path."""
    held = {}

    def guarded(call):
        def attempt(*paths, **more):
            for path in map(Path, paths):
                for file in held:
                    if held[file] and (file.is_relative_to(path) or file.name == str(path)):
                        held[file] -= 1
                        raise PermissionError(errno.EACCES, "Another process has the file open")
                if path.is_file() and not path.stat().st_mode & stat.S_IWRITE:
                    raise PermissionError(errno.EACCES, "Access is denied")
            return call(*paths, **more)

        return attempt

    for name in "replace", "rename", "unlink":
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    monkeypatch.setattr("glowsnake.files.writing.sys", type("sys", (), {"platform": "win32"}))
    monkeypatch.setattr("time.sleep", lambda _: None)
    return held


def test_a_write_outlasts_a_virus_scanner(windows, home):
    (path := home / "config.toml").write_bytes(b"old")
    windows[path] = 3
    glowsnake.write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize(("tries", "mode"), [(99, 0o644), (0, 0o444)], ids=["open", "read-only"])
def test_a_refused_write_keeps_the_file_and_leaves_no_draft(windows, home, tries, mode):
    (path := home / "config.toml").write_bytes(b"old")
    path.chmod(mode)
    windows[path] = tries
    with pytest.raises(GlowsnakeError, match=r"config\.toml cannot be written"):
        glowsnake.write_atomically(path, b"new")
    assert {each.name: each.read_bytes() for each in home.iterdir()} == {"config.toml": b"old"}


def test_an_install_over_a_mod_with_an_open_file_leaves_it_whole(windows, home, tmp_path):
    old = write_mod(home / "mods" / "gold", GOLDEN, files=dict.fromkeys("abcdefgh", ""))
    before = sorted(old.iterdir())
    arrivals = tools.unpacked(write_mod(tmp_path / "gold", GOLDEN))
    windows[list(old.iterdir())[-1]] = 99
    with pytest.raises(GlowsnakeError, match=r"nothing was changed.*has the file open"):
        tools.install(arrivals)
    assert sorted(old.iterdir()) == before


def test_an_install_puts_the_old_mod_aside_on_another_drive(home, tmp_path, monkeypatch):
    write_mod(home / "mods" / "gold", GOLDEN, files={"notes.txt": "mine"})

    def within_a_drive(path, target, move=os.replace):
        if Path(target).is_relative_to(home / "replaced"):
            raise OSError(errno.EXDEV, "Not the same drive")
        move(path, target)

    for name in "replace", "rename":
        monkeypatch.setattr(os, name, within_a_drive)
    (aside,) = tools.install(tools.unpacked(write_mod(tmp_path / "gold", GOLDEN)))
    assert (aside / "notes.txt").read_bytes() == b"mine"
    assert not (home / "mods" / "gold" / "notes.txt").exists()


def test_windows_packs_the_same_zip(tmp_path, monkeypatch):
    mod = write_mod(tmp_path / "gold", GOLDEN)
    here = tools.pack(mod, tmp_path / "here.zip").read_bytes()
    monkeypatch.setattr("zipfile.sys", type("sys", (), vars(sys) | {"platform": "win32"}))
    assert tools.pack(mod, tmp_path / "there.zip").read_bytes() == here


@pytest.mark.parametrize("name", ["con.wav", "AUX/a.svg", "nul", "com1.tar.gz", "prn .txt"])
def test_a_zip_with_the_name_of_a_windows_device_is_refused(tmp_path, name):
    source = write_zip(tmp_path / "gold.zip", {"mod.toml": GOLDEN, name: ""})
    result = cli("mods", "install", source)
    assert (result.exit_code, "a name that Windows reserves" in result.stderr) == (1, True)


def test_the_icon_of_a_macs_folder_is_left_out_and_names_like_a_devices_are_kept(home, tmp_path):
    kept = ["bacon.txt", "com10.txt", "console.txt", "mod.toml"]
    with zipfile.ZipFile(source := tmp_path / "gold.zip", "w") as zipped:
        for name in *kept, "Icon\r":  # Windows cannot make a file of that name
            zipped.writestr(name, "")
    assert cli("mods", "install", source).exit_code == 0
    assert sorted(path.name for path in (home / "mods" / "gold").glob("[!.]*")) == kept


def test_no_command_reads_or_writes_in_the_systems_own_encoding(home, tmp_path):
    (home / "config.toml").write_bytes("# für mich\n".encode())
    write_mod(tmp_path / "gold", f'mod.name = "Змея 🐍"\n{GOLDEN}')
    duel = 'games = 1\nmax_moves = 5\nplayers = { "Zoë" = "greedy", "Змея" = "greedy" }'
    (tmp_path / "duel.toml").write_bytes(duel.encode())
    commands = [
        *("mods new mine -t hooks", "test mine", "mods pack gold", "mods install gold.zip"),
        *("mods disable gold", "mods list", "mods check gold", "sim --games 2 --jobs 2 --json"),
        "tournament duel.toml --jobs 1",
    ]
    script = (
        "import sys; from glowsnake_frontend.cli import main\n"
        f"for command in {commands}:\n"
        "    sys.argv[1:] = command.split()\n"
        "    try: main()\n"
        "    except SystemExit as end: assert not end.code, command"
    )
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "-c", script],
        env=os.environ | ASCII,
        cwd=tmp_path,
        capture_output=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert b"EncodingWarning" not in done.stderr
    assert (home / "config.toml").read_bytes().startswith("# für mich\n".encode())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name takes any letter")
def test_a_name_that_the_locale_cannot_hold_is_refused_with_the_remedy(tmp_path):
    script = "import glowsnake; glowsnake.write_atomically('Zo\\xeb.json', b'')"
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | ASCII, cwd=tmp_path, capture_output=True
    )
    assert done.stderr.rstrip().endswith(b"lacks a letter of its name. Use a UTF-8 locale.")
