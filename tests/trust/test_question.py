"""The question in the window."""

import pytest

import glowsnake
from glowsnake.loader.consent import crashes
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.screens import places
from support.modding import cli, write_files, write_mod

pytestmark = pytest.mark.usefixtures("small_game")


@pytest.fixture
def sly(home, marking):
    return write_mod(home / "mods/sly", "", marking, trusted=False)


@pytest.fixture
def start(open_app):
    def start(*, straight_in=False):
        sitting = open_app(glowsnake.load(player=True), None, straight_in=straight_in)
        sitting.wait(0.1)
        return sitting

    return start


def edit(sitting, folder, code):
    write_files(folder, {"plugin.py": code})
    sitting.app.reload([Edit.MODS])
    sitting.wait(0.1)


def test_a_yes_holds_until_the_code_changes_and_its_author_is_not_asked_again(start, sly, mark):
    sitting = start()
    sitting.pick("Run it")
    assert (sitting.screen, mark.exists()) == ("TitleScreen", True)
    catalog = sitting.app.session.catalog
    sitting.app.reload([Edit.CONFIG])  # as the watcher does, when it sees the yes
    assert sitting.app.session.catalog is catalog
    edit(sitting, sly, "# one")
    assert "has changed" in sitting.app.screen.form.rows[0].label
    sitting.pick("I am writing it")
    edit(sitting, sly, "# two")
    assert (sitting.screen, sitting.app.session.catalog.mods["sly"].state) == ("TitleScreen", "on")
    cli("mods", "untrust", "sly")
    sitting.app.reload([Edit.CONFIG])
    assert sitting.app.session.catalog.mods["sly"].state == "left out"


def test_a_yes_is_to_the_code_that_was_asked_about(start, home, marking, mark):
    folder = write_mod(home / "mods/sly", "", "", trusted=False)
    sitting = start()
    edit(sitting, folder, marking)
    sitting.pick("Run it")
    sitting.wait(0.1)
    assert (sitting.screen, mark.exists()) == ("TrustScreen", False)


@pytest.mark.parametrize("other_file", ["notes.txt", "unused.py"])
def test_the_question_speaks_of_files_unless_all_the_code_is_shaders(start, home, other_file):
    files = {"tint.frag": "", other_file: ""}
    write_mod(home / "mods/tint", 'shader.tint.file = "tint.frag"', files=files, trusted=False)
    risk = start().app.screen.form.rows[1].label
    assert ("your files" if other_file == "unused.py" else "graphics card") in risk


def test_keys_meant_for_the_game_do_not_answer(start, sly, mark):
    sitting = start(straight_in=True)
    sitting.press("RIGHT", "SPACE")
    assert (sitting.screen, mark.exists()) == ("TrustScreen", False)
    sitting.pick("Run it")
    assert (sitting.screen, sitting.game.catalog.mods["sly"].state) == ("PauseScreen", "on")


def test_the_mods_screen_gives_trust_and_takes_it_back(start, sly, mark):
    sitting = start()
    sitting.pick("Not now")
    sitting.app.open(places.MODS)
    sitting.pick("Let its code run")
    sitting.pick("Run it")
    assert mark.exists()
    sitting.go_to("Stop trusting its code")
    sitting.press("ENTER")
    sitting.wait(0.1)
    assert (sitting.screen, sitting.row("sly").note) == ("ModsScreen", "Left out")


def test_a_mod_that_crashed_is_named_and_can_be_tried_again(
    start, home, marking, mark, monkeypatch
):
    with monkeypatch.context() as dying:
        dying.setattr("pathlib.Path.unlink", lambda *_, **__: None)
        write_mod(home / "mods/native", "", marking)
        glowsnake.load(player=True)
    mark.unlink()
    monkeypatch.setattr(crashes, "_writer_has_died", lambda _: True)
    sitting = start()
    assert ('"native" crashed the game' in sitting.notices, mark.exists()) == (True, False)
    sitting.app.open(places.MODS)
    sitting.pick("Try it again")
    assert mark.exists()
