"""The player's switch and settings follow a mod to its new id."""

import pytest

import glowsnake
from support.modding import cli, write_mod

PLUM = """
[mod]
renamed_from = ["prune"]
[settings.count]
default = 1
[settings.size]
default = 1
"""


@pytest.fixture
def config(home):
    write_mod(home / "mods/plum", PLUM)
    return home / "config.toml"


def test_it_stays_off_until_it_is_switched_on_by_its_new_id(config):
    config.write_text("[mods]\nprune = false\n")
    catalog = glowsnake.load(player=True)
    assert (catalog.mods["plum"].state, catalog.problems) == ("off", ())
    cli("mods", "enable", "plum")
    assert glowsnake.load(player=True).mods["plum"].state == "on"


def test_settings_are_kept_and_those_under_the_new_id_win(config):
    config.write_text("settings.plum.size = 5\nsettings.prune = { count = 2, size = 3 }")
    assert glowsnake.load(player=True).mods["plum"].values == {"count": 2, "size": 5}


def test_a_stale_setting_under_the_old_id_is_named_with_its_line(config):
    config.write_text('[settings.prune]\ncount = "many"')
    (problem,) = glowsnake.load(player=True).problems
    assert (problem.line, problem.warning) == (2, True)


def test_a_mod_that_has_the_old_id_keeps_its_own_switch(config, home):
    write_mod(home / "mods/prune")
    config.write_text("mods.prune = false")
    mods = glowsnake.load(player=True).mods
    assert (mods["prune"].state, mods["plum"].state) == ("off", "on")


def test_checking_another_mod_does_not_run_it_while_it_is_off(config, home, tmp_path):
    write_mod(home / "mods/plum", PLUM, f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    write_mod(home / "mods/jam", '[mod]\nrequires = ["plum"]')
    config.write_text("mods.prune = false")
    assert cli("mods", "check", "jam").exit_code == 0
    assert not (tmp_path / "ran").exists()
