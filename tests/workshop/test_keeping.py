"""Neither what was written by hand nor what was done in the workshop is lost."""

import errno
import os
import shutil

import pytest

BY_HAND = """\
# My first mod
[mod]
name = "Plum"

[food.plum]  # the good one
icon   = "cherry"
{effects}
[trigger.wages]  # no form has this
every_s = 5
effects.score = 1
"""
STYLES = [
    "effects.score = 10  # ten\ncolor = 'red'\n",
    "effects = { score = 10 }  # ten\n",
    "\n[food.plum.effects]\nscore = 10  # ten\n",
]


@pytest.fixture
def plum(home):
    file = home / "mods/plum/mod.toml"
    file.parent.mkdir(parents=True)
    file.write_text(BY_HAND.format(effects=STYLES[0]))
    return file


@pytest.mark.parametrize(("style", "ending"), [*zip(STYLES, ["\n", "\r\n", "\n"], strict=True)])
def test_only_what_is_changed_differs_in_a_file_written_by_hand(workshop, plum, style, ending):
    before = "\ufeff" + BY_HAND.format(effects=style).replace("\n", ending)
    plum.write_bytes(before.encode())
    window = workshop()
    window.press("Plum")
    window.enter("Points", 15)
    window.press("Save")
    assert plum.read_bytes() == before.replace("10", "15").encode()
    window.press("Add or take away effects")
    window.press("Shield")
    window.press("Save")
    after = plum.read_text("utf-8")
    assert "shield = 5" in after.partition("[trigger")[0], window.notices
    assert after.count("#") == 4


def test_a_change_on_disk_is_followed_and_a_clash_is_asked_about(workshop, plum, home):
    window = workshop()
    window.press("Plum")
    plum.write_text(plum.read_text() + "# first\n")
    window.press("Save")
    assert "# first" in "".join(window.texts)
    assert "# first" in plum.read_text()
    window.enter("Points", 15)
    plum.write_text(theirs := plum.read_text() + "# second\n")
    window.press("Save")
    assert plum.read_text() == theirs
    window.press("Take the changed file")
    assert "# second" in "".join(window.texts)
    window.press("Undo")
    plum.write_text(theirs := theirs + "# third\n")
    window.press("Save")
    window.press("Keep what I did here")
    window.press("Save")
    assert "score = 15" in plum.read_text()
    assert [each.read_text() for each in home.glob("workshop/replaced/*/*")] == [theirs]


def test_a_draft_is_there_for_the_next_window(workshop, home, tmp_path, monkeypatch):
    window = workshop()
    window.press("Food")
    window.enter("Name", "Fig")
    window.enter("Points", 77)
    shutil.copytree(home, tmp_path / "later")  # nothing that is in memory is known there
    monkeypatch.setenv("GLOWSNAKE_HOME", str(tmp_path / "later"))
    window = workshop()
    window.press("Fig")
    assert "score = 77" in "".join(window.texts)


def test_with_a_full_disk_the_work_stays_and_is_written_later(workshop, plum, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    window, before = workshop(), plum.read_text()
    window.press("Plum")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        window.enter("Points", 15)
        window.press("Save")
        assert "No space left" in window.notices[-1]
        assert plum.read_text() == before
        window.back()
        window.press("Plum")
        assert any("not on the disk" in each for each in window.texts)
    window.press("Save")
    assert "score = 15" in plum.read_text()


def test_a_file_that_is_no_toml_says_where_and_a_mod_with_code_is_not_opened(workshop, plum, home):
    plum.write_text("[food.plum]\nicon = cherry\n")
    (home / "mods/coded").mkdir()
    (home / "mods/coded/mod.toml").write_text("[food.fig]\n")
    (home / "mods/coded/plugin.py").write_text("raise SystemExit\n")
    window = workshop()
    buttons = {each.label.lower(): each for each in window.page.blocks[2:]}
    assert not buttons["coded"].enabled
    window.press(buttons["plum"].label)
    assert any("line 2" in each for each in window.texts)


def test_a_change_waits_for_the_disk_once(workshop, monkeypatch):
    window = workshop()
    window.press("Food")
    window.enter("Points", 15)
    monkeypatch.setattr(os, "fsync", (waits := []).append)
    window.enter("Points", 20)
    assert len(waits) == 1
