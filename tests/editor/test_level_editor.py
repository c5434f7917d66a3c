"""The level editor in the window: by mouse, by keys and by gamepad."""

import shutil

import pytest

import glowsnake
from glowsnake import tools
from glowsnake_frontend.platform import clipboard
from glowsnake_frontend.player.file_watcher import Edit
from glowsnake_frontend.screens.mods.plan_rows import board_of
from support.sitting import targets


@pytest.fixture
def editor(launch):
    sitting = launch()
    sitting.open("Editor")
    sitting.wait(0.1)
    return sitting


@pytest.fixture
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "copy", texts.append)
    return texts


def drawing(editor):
    return editor.app.screen.work.drawing


def at(editor, x, y):
    return editor.app.screen.viewport.view.pixel(x, y)


def push(editor, label):
    left, top, width, height = editor.app.screen.bars.boxes[label]
    editor.click(left + width / 2, top + height / 2)
    editor.wait(0.1)


def pad(editor, *buttons):
    for button in buttons:
        editor.app.controls.on_pad(0, button, down=True)
        editor.app.controls.on_pad(0, button, down=False)


def choose(editor, name):
    while editor.app.screen.palette.brush.id != name:
        editor.press("PAGEDOWN")


def save(editor, name):
    editor.press("CTRL+S")
    editor.type(name)
    editor.press("ENTER")
    editor.app.reload([Edit.MODS])
    editor.wait(0.1)


def at_a_friends(home, code):
    shutil.rmtree(home / "mods")
    tools.carry_out(tools.plan_install(code))
    catalog = glowsnake.load(player=True)
    assert catalog.problems == ()
    return catalog


def test_a_level_is_drawn_tried_and_sent_with_the_mouse(editor, home, copied):
    push(editor, "Box")
    editor.drag(at(editor, 1, 1), at(editor, 3, 3))
    push(editor, "Try it")
    assert (editor.screen, len(editor.game.tiles)) == ("TrialScreen", 8)
    editor.press("ESCAPE")
    assert not (home / "mods").exists()
    push(editor, "Copy code")
    editor.pick("Save")
    (level,) = [e for e in at_a_friends(home, *copied).content("level").values() if "my_" in e.id]
    assert (level.name, len([*level.picture.glyphs()])) == ("My level", 8 + 4)


def test_a_trial_that_is_won_says_so(editor):
    choose(editor, "pieces:finish")
    editor.click(*at(editor, 8, 8))
    push(editor, "Try it")
    editor.wait(5)
    assert editor.notices.startswith("You win")


def test_a_friend_sees_the_finish_before_installing_the_level(editor, home, copied):
    choose(editor, "pieces:finish")
    editor.click(*at(editor, 12, 8))
    push(editor, "Copy code")
    editor.pick("Save")
    shutil.rmtree(home / "mods")
    plan = tools.plan_install(*copied)
    assert (12, 8) in [tile.cell for tile in board_of(plan, plan.preview()).tiles]


def test_a_gamepad_draws_a_line_undoes_it_and_reaches_the_buttons(editor):
    x, y = editor.app.screen.cursor
    pad(editor, "insert", "insert", "enter", "up", "up", "enter")
    assert drawing(editor).ground.keys() == {(x, y), (x, y - 1), (x, y - 2)}
    pad(editor, "lefttrigger")
    assert not drawing(editor).ground
    pad(editor, "righttrigger", "delete", "start")
    assert (editor.screen, len(editor.game.tiles)) == ("TrialScreen", 2)
    pad(editor, "start", "tab", "right", "enter")
    assert editor.screen == "LevelSettingsScreen"


def test_a_resize_says_what_it_cuts_and_is_undone(editor):
    editor.press("ENTER")
    before = drawing(editor)
    editor.press("B")
    editor.go_to("Width")
    editor.press(*["LEFT"] * 14)
    assert "1 thing is cut off" in editor.app.screen.message
    editor.press("ESCAPE")
    editor.wait(0.1)
    assert (editor.app.screen.match.scene.size, drawing(editor).ground) == ((10, 16), {})
    editor.press("Z")
    assert drawing(editor) == before


def test_a_large_board_scrolls_with_the_cursor_and_zooms_out_whole(editor):
    screen = editor.app.screen
    screen.tools.do(drawing(editor).resized((256, 256)))
    editor.wait(0.1)
    editor.press(*["RIGHT"] * 100)
    editor.wait(0.1)
    assert screen.viewport.view.shows(112, 8)
    assert not screen.viewport.view.shows(0, 0)
    editor.click(*at(editor, 110, 9))
    assert drawing(editor).ground.keys() == {(110, 9)}
    editor.press(*["MINUS"] * 12)
    editor.wait(0.1)
    assert all(screen.viewport.view.shows(n, n) for n in (0, 255))


def test_unsaved_work_is_asked_about_and_outlasts_the_window(editor, launch):
    editor.press("ENTER", "ESCAPE")
    assert editor.app.screen.title == "Save your level?"
    editor.press("ESCAPE", "RIGHT", "ENTER")
    editor.wait(0.7)
    again = launch()
    again.open("Editor")
    assert again.row("My level").note == "Not saved"
    again.pick("My level")
    assert len(drawing(again).ground) == 2
    again.press("ESCAPE")
    again.pick("Discard")
    assert "My level" not in [row.label for row in again.app.screen.form.rows]


def test_levels_with_goals_become_a_campaign_that_a_friend_wins_stars_in(editor, home, copied):
    for name in "One", "Two":
        choose(editor, "pieces:coin")
        editor.click(*at(editor, 8, 8))
        editor.press("B", "LEFT", "ESCAPE")
        assert drawing(editor).rules["description"] == "Clear the board of: Coin"
        save(editor, name)
        editor.press("O")
        editor.pick("New level" if name == "One" else "Put levels in order")
        editor.wait(0.1)
    editor.type("Trip")
    editor.pick("One")
    editor.pick("Two")
    editor.go_to("2.  Two")
    editor.press("LEFT")
    editor.pick("Copy code")
    for catalog in glowsnake.load(player=True), at_a_friends(home, *copied):
        missions = catalog.get("campaign", "trip").chapters[0].missions
        assert [catalog.get("ruleset", each).name for each in missions] == ["Two", "One"]
        game = catalog.new_game(missions[0])
        game.advance(1000)
        assert game.winners
        assert game.profiles["campaigns"][missions[0]]["stars"] == [0]


def test_without_their_plugins_there_are_no_creatures_goals_or_campaigns(open_app):
    from glowsnake_frontend.screens import places

    catalog = glowsnake.load(player=True, disable=["creatures", "campaigns"])
    editor = open_app(catalog, None, straight_in=False)
    editor.app.open(places.EDITOR)
    assert not editor.app.screen.work.things.tokens
    editor.press("B")
    editor.wait(0.6)
    assert "Goal" not in targets(editor.app.screen)
    editor.press("ESCAPE", "O")
    assert "Put levels in order" not in [row.label for row in editor.app.screen.form.rows]
