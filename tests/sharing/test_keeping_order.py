"""Downgrades, `mods remove` and `mods rollback`."""

import shutil
from pathlib import Path

import pytest

import glowsnake
from glowsnake import GlowsnakeError, tools
from glowsnake.tools.sharing.plans import players_mods
from support.modding import cli, write_mod, write_zip
from support.system import make_link


@pytest.fixture
def plum(tmp_path):
    return lambda version, toml="": write_mod(
        tmp_path / version / "plum", f"mod.version = '{version}'\n{toml}"
    )


def test_a_downgrade_names_the_versions_and_what_breaks_and_asks(home, plum, versions):
    tools.carry_out(tools.plan_install(plum("2.0")))
    write_mod(home / "mods/jam", "mod.requires = 'plum>=2'")
    write_mod(home / "mods/toast", "mod.requires = 'jam'\nmod.enabled = false")
    refused = cli("mods", "install", plum("1.0"), "--yes")
    for words in ("1.0 replaces 2.0", '"jam" will break: it requires "plum>=2"', '"toast" will'):
        assert words in refused.stdout
    assert (refused.exit_code, "--force" in refused.stderr, versions()["plum"]) == (1, True, "2.0")
    assert cli("mods", "install", plum("1.0"), "--force").exit_code == 0
    assert tools.earlier_copies() == {"plum": "2.0"}


def test_an_update_that_drops_content_names_the_mod_that_uses_it(home, plum):
    write_mod(home / "mods/plum", "[food.stone]")
    write_mod(home / "mods/jam", "mod.requires = 'plum'\nfood.pit.extends = 'stone'")
    (broken,) = tools.plan_install(plum("2")).breaks
    assert (broken.id, 'there is no food "stone"' in broken.reason) == ("jam", True)


def test_a_removal_names_what_needs_the_mod_and_can_be_undone(home, versions):
    write_mod(home / "mods/My Plum", "food.a.weight = 1", files={".git/HEAD": "mine"})
    write_mod(home / "mods/bog", "level.a = { board = '1 . .', legend.1 = 'my_plum:a' }")
    glowsnake.edit_config({("settings", "my_plum", "size"): 2})
    refused = cli("mods", "remove", "my_plum")
    assert (refused.exit_code, '"bog" will break' in refused.stdout) == (1, True)
    assert cli("mods", "remove", "my_plum", "--force").exit_code == 0
    assert versions().keys() == {"bog"}
    assert {problem.mod for problem in glowsnake.load(player=True).problems} == {"bog"}
    assert cli("mods", "rollback", "my_plum").exit_code == 0
    assert (home / "mods/my_plum/.git/HEAD").read_text() == "mine"
    assert glowsnake.read_config()["settings"] == {"my_plum": {"size": 2}}


def test_a_second_rollback_undoes_the_first_and_copies_do_not_pile_up(home, plum):
    for version in ("1", "2", "3", "3"):
        tools.carry_out(tools.plan_install(plum(version)))
    for expected in ("2", "3", "2"):
        tools.carry_out(tools.plan_rollback("plum"))
        assert expected in (home / "mods/plum/mod.toml").read_text()
    assert len(list((home / "replaced").rglob("mod.toml"))) == 2


def test_a_zip_or_a_link_in_the_mods_folder_goes_and_comes_back(home, plum, versions):
    write_zip(home / "mods/both.zip", {"a/mod.toml": "", "b/mod.toml": ""})
    make_link(home / "mods/plum", elsewhere := plum("1"))
    with pytest.raises(GlowsnakeError, match=r'both\.zip, with "b"'):
        tools.plan_removal("a")
    tools.carry_out(tools.plan_removal("a", "b", "plum"))
    assert (versions(), (elsewhere / "mod.toml").exists()) == ({}, True)
    for mod_id in ("a", "b", "plum"):
        tools.carry_out(tools.plan_rollback(mod_id))
    assert (versions().keys(), (home / "mods/plum").is_symlink()) == ({"a", "b", "plum"}, True)


def test_going_back_to_other_code_asks_again(home, tmp_path):
    for code in ("# one", "# two"):
        tools.carry_out(tools.plan_install(write_mod(tmp_path / "a", "", code)), trust=True)
    assert "--yes" in cli("mods", "rollback", "a").stderr
    assert (home / "mods/a/plugin.py").read_text() == "# two"


@pytest.mark.parametrize(
    ("plan", "name", "words"),
    [
        (tools.plan_removal, "fog", "mods disable fog"),
        (tools.plan_removal, "../fog", "there is no mod"),
        (tools.plan_rollback, "fog", "no earlier copy"),
    ],
)
def test_what_cannot_be_removed_or_rolled_back_says_why(plan, name, words):
    with pytest.raises(GlowsnakeError, match=words):
        plan(name)


def test_a_kill_at_any_write_leaves_one_whole_copy(home, tmp_path, monkeypatch):
    """The player's folder is copied before each write, since a kill runs no handler."""
    files = {"1": {"mod.toml": "#1", "a.txt": "1"}, "2": {"mod.toml": "#2", "b.txt": "2"}}
    write_zip(home / "mods/old.zip", {f"plum/{name}": text for name, text in files["1"].items()})
    steps = [
        lambda: tools.plan_install(write_mod(tmp_path / "plum", files=files["2"])),
        lambda: tools.plan_rollback("plum"),
        lambda: tools.plan_removal("plum"),
    ]
    kills = []

    def noting(write):
        def noted(*arguments):
            kills.append(shutil.copytree(home, tmp_path / f"killed-{len(kills)}"))
            return write(*arguments)

        return noted

    for step in steps:
        plan = step()
        with monkeypatch.context() as patch:
            for name in ("replace", "write_bytes"):
                patch.setattr(Path, name, noting(getattr(Path, name)))
            tools.carry_out(plan)
    found = []
    for killed in kills:
        monkeypatch.setenv("GLOWSNAKE_HOME", str(killed))
        installed = players_mods()
        folder = installed.mods["plum"].folder.path if "plum" in installed.mods else None
        whole = {path.name: path.read_text() for path in folder.glob("[!.]*")} if folder else None
        assert (installed.problems, bool(whole or tools.earlier_copies())) == ([], True)
        found += [whole] if [whole] != found[-1:] else []
    assert found == [files["1"], files["2"], files["1"], None]
