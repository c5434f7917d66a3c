"""`mods pack` and `mods install`."""

import zipfile
from pathlib import Path

import pytest

import glowsnake
from support.modding import GOLDEN, cli, write_files, write_mod, write_zip
from support.system import make_link


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_a_packed_mod_installs_under_its_id_whatever_the_zip_is_called(home, tmp_path, monkeypatch):
    extras = {"tests/test_a.toml": "", ".git/HEAD": "", "Thumbs.db": "", "__pycache__/a.pyc": ""}
    monkeypatch.chdir(write_mod(tmp_path / "Gold Äpfel", GOLDEN, files=extras))
    assert cli("mods", "pack").stdout == "Packed gold_äpfel.zip\n"
    cli("mods", "pack", ".", "--out", "../download (1).zip")
    assert Path("../download (1).zip").read_bytes() == Path("gold_äpfel.zip").read_bytes()
    with zipfile.ZipFile("gold_äpfel.zip") as zipped:
        assert zipped.namelist() == ["gold_äpfel/mod.toml", "gold_äpfel/tests/test_a.toml"]
    result = cli("mods", "install", "../download (1).zip")
    assert (result.exit_code, "is data only" in result.stdout) == (0, True)
    assert "gold_äpfel:golden_apple" in glowsnake.load(player=True).content("food")


def test_pack_refuses_errors_links_and_a_name_that_is_no_zip(tmp_path):
    folder, out = write_mod(tmp_path / "a", "food.a.wieght = 1"), tmp_path / "a.zip"
    assert "mod.toml:1: " in cli("mods", "pack", folder, "-o", out).stderr
    write_mod(folder)
    assert '".zip"' in cli("mods", "pack", folder, "-o", folder / "mod.toml").stderr
    make_link(folder / "notes", tmp_path)
    assert "is a link" in cli("mods", "pack", folder, "-o", out).stderr
    assert not out.exists()


@pytest.mark.parametrize(
    ("flags", "typed", "agreed"),
    [([], "n\n", False), ([], "", False), ([], "y\n", True), (["--yes"], "", True)],
)
def test_code_is_announced_and_not_run_until_it_is_trusted(home, tmp_path, flags, typed, agreed):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    zipped = write_zip(tmp_path / "a.zip", {"mod.toml": "", "Plugin.py": code})
    result = cli("mods", "install", zipped, *flags, typed=typed)
    assert result.stdout.startswith('"a" has code')
    assert (result.exit_code == 0) is (tmp_path / "ran").exists() is agreed
    assert (home / "mods/a").exists() is agreed


@pytest.mark.parametrize(
    "second",
    [{"b/mod.toml": "food.b.wieght = 1"}, {"b/mod.toml": "", "b/plugin.py": "1 / 0"}, {"../b": ""}],
)
def test_one_bad_mod_in_a_zip_installs_none(home, tmp_path, second):
    zipped = write_zip(tmp_path / "both.zip", {"a/mod.toml": GOLDEN, **second})
    assert cli("mods", "install", zipped, "--yes").exit_code == 1
    assert contents(home) == {}


def test_a_failure_half_way_puts_everything_back(home, tmp_path, monkeypatch):
    write_mod(home / "mods/a", "# mine")
    before, replace = contents(home), Path.replace

    def full_disk(path, target):
        if target.name == "b":
            raise OSError(28, "No space left on device")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", full_disk)
    zipped = write_zip(tmp_path / "both.zip", {"a/mod.toml": "", "b/mod.toml": ""})
    result = cli("mods", "install", zipped, "--force")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert contents(home) == before


def test_an_update_replaces_an_untouched_copy_but_asks_about_an_edited_one(home, tmp_path):
    def install(version, *flags, typed=""):
        files = {"a/mod.toml": f"mod.version = '{version}'", f"a/{version}.txt": ""}
        return cli("mods", "install", write_zip(tmp_path / "a.zip", files), *flags, typed=typed)

    install(1)
    write_files(home / "mods/a", {".DS_Store": ""})
    assert install(2).exit_code == 0
    assert set(contents(home / "mods/a")) == {"mod.toml", "2.txt", ".installed"}
    (home / "mods/a/2.txt").write_text("my work")
    before = contents(home)
    refused = install(3, "--yes")
    assert (refused.exit_code, "--force" in refused.stderr) == (1, True)
    assert contents(home) == before
    assert install(3, typed="y\n").exit_code == 0
    assert glowsnake.load(player=True).mods["a"].version == "3"
    assert b"my work" in contents(home / "replaced").values()


def test_another_mod_in_a_folder_of_the_same_name_is_left_alone(home, tmp_path):
    write_mod(home / "mods/a", "mod.id = 'other'")
    write_files(home / "mods", {"b/notes.txt": "mine"})
    zipped = write_zip(tmp_path / "b.zip", {"b/mod.toml": ""})
    assert cli("mods", "install", zipped).exit_code == 0
    assert cli("mods", "install", write_zip(tmp_path / "a.zip", {"mod.toml": ""})).exit_code == 0
    catalog = glowsnake.load(player=True)
    assert {catalog.mods[each].state for each in ("a", "b", "other")} == {"on"}
    assert (home / "mods/b/notes.txt").read_text() == "mine"
