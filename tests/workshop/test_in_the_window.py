"""The workshop's blocks under real keys, clicks and a gamepad."""

import tomllib

import pytest

from glowsnake.blocks import Open
from glowsnake_frontend.platform import clipboard


@pytest.fixture
def bench(open_app, plain_catalog):
    sitting = open_app(plain_catalog, "classic", straight_in=False)
    sitting.app.perform(Open("workshop"), None)
    sitting.press("ENTER")
    sitting.wait(0.3)
    return sitting


def draft(home):
    [file] = home.glob("workshop/*/mods/new mod/mod.toml")
    [food] = tomllib.loads(file.read_text())["food"].values()
    return food


def test_by_keyboard_from_a_name_to_a_code_and_a_trial_leaves_nothing(bench, home, monkeypatch):
    monkeypatch.setattr(clipboard, "copy", (copied := []).append)
    page = bench.app.screen
    bench.type("Fig")
    bench.go_to("Points")
    bench.type("70")
    bench.press("T")  # before the number has been passed on
    assert bench.screen == "TrialScreen"
    bench.start()
    bench.wait(1.2)
    assert bench.game.snakes[0].score == 70
    bench.game.end()
    bench.wait(3)
    assert (bench.app.screen, page.form.row.label) == (page, "Points")
    assert {each.name for each in home.iterdir()} <= {"workshop", "logs"}
    bench.press("CTRL+Z")
    assert (draft(home)["name"], draft(home)["effects"]["score"]) == ("Fig", 25)
    bench.press("C")
    assert copied[0].startswith("glow1-")


def test_a_gamepad_draws_and_tries(bench, home):
    def pad(*buttons):
        for button in buttons:
            bench.app.controls.on_pad(0, button, down=True)
            bench.app.controls.on_pad(0, button, down=False)

    pad("down", "down", "enter")
    bench.wait(0.1)
    pad("enter", *["right"] * 7, "enter", *["left"] * 3, "pagedown", "enter", "insert")
    assert bench.screen == "TrialScreen"
    pad("start")
    [pixels] = bench.app.screen.page.blocks
    assert pixels.rows[6] == (0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0)  # the mirror was switched on
    assert draft(home)["icon"] == "icon.png"


def test_a_click_that_leaves_a_field_still_lands(bench, home):
    bench.type("Fig")
    bench.wait(0.6)
    left, top, width, height = bench.row("Colour")._cells[0].box
    bench.click(left + width / 2, top + height / 2)
    click_on_number(bench, "Points", 0.98)
    bench.wait(0.3)
    food = draft(home)
    assert (food["name"], food["color"], food["effects"]["score"]) == ("Fig", "white", 30)


def click_on_number(bench, label, share):
    bench.wait(0.6)
    left, top, width, height = bench.row(label)._control
    bench.click(left + width * share, top + height / 2)


@pytest.mark.parametrize(("share", "points"), [(0.02, 20), (0.45, 25), (0.55, 25), (0.98, 30)])
def test_only_the_signs_of_a_number_step_it(bench, share, points):
    click_on_number(bench, "Points", share)
    assert (bench.app.screen.form.row.label, bench.row("Points").value) == ("Points", points)


def test_the_side_follows_a_number_that_is_passed_on_as_a_button_takes_the_focus(bench):
    page = bench.app.screen
    bench.go_to("Points")
    bench.type("77")
    page.form.move_focus(len(page.form.rows))
    bench.wait(0.1)
    assert "score = 77" in str(page._beside)
