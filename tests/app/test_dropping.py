"""Mods that are dropped on the window, and how the Mods screen shows them."""

import glowsnake
from support.mod_screens import finish, words
from support.modding import write_mod, write_zip


def drop(sitting, *paths):
    sitting.app.on_file_drop(0, 0, [str(path) for path in paths])
    return finish(sitting)


def test_data_is_installed_at_once_and_its_credits_are_shown(launch, home, tmp_path):
    toml = '[mod]\nauthor = "Me"\nlicense = "MIT"\nicon = "cherry"\nrequires = "b"'
    sitting = launch()
    drop(sitting, write_zip(tmp_path / "a.zip", {"mod.toml": toml}), write_mod(tmp_path / "b"))
    assert (sitting.app.screen.title, words(sitting)) == ("Installed", "a b")
    sitting = launch()
    sitting.open("Mods")
    assert sitting.row("a").icon == "cherry"
    assert ("tag", "By Me  ·  MIT") in sitting.app.screen.about[sitting.row("a")][1]


def test_code_runs_only_once_it_is_trusted(launch, home, tmp_path):
    mod = write_mod(tmp_path / "a", "", f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    sitting = launch()
    sitting.pick("Play")
    drop(sitting, mod)
    assert sitting.screen == "TrustScreen"
    sitting.press("ENTER")
    assert type(sitting.app.screen).__name__ == "PauseScreen"
    assert not (tmp_path / "ran").exists()
    assert not (home / "mods/a").exists()
    drop(sitting, mod)
    sitting.pick("Run it")
    finish(sitting)
    assert glowsnake.load(player=True).mods["a"].trust == "trusted"
    assert drop(sitting, mod) == "You have it already"
    drop(sitting, write_mod(tmp_path / "a", "", "# changed"))
    sitting.pick("I am writing it")
    finish(sitting)
    assert glowsnake.load(player=True).mods["a"].trust == "editing"


def test_an_edited_copy_is_asked_about_and_a_broken_mod_is_refused(launch, home, tmp_path):
    mine = write_mod(home / "mods/a", "# mine") / "mod.toml"
    sitting = launch()
    drop(sitting, write_mod(tmp_path / "a", "food.a.wieght = 1"))
    assert 'Did you mean "weight"' in words(sitting)
    drop(sitting, write_mod(tmp_path / "a", "# new"))
    assert mine.read_text() == "# mine"
    sitting.pick("Install")
    finish(sitting)
    assert mine.read_text() == "# new"


def test_a_mod_with_its_own_icon_can_be_dropped_on_the_mods_screen(launch, tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'
    sitting = launch()
    sitting.open("Mods")
    drop(sitting, write_mod(tmp_path / "a", 'mod.icon = "a.svg"', files={"a.svg": svg}))
    sitting.wait(0.1)
    sitting.press("ESCAPE")
    sitting.wait(0.1)
    assert (sitting.row("a").icon, "cannot" in sitting.notices) == ("sparkles", False)
    sitting.press("ESCAPE")
    sitting.app.show_title()
    sitting.open("Mods")
    assert sitting.row("a").icon == "a:a.svg"
