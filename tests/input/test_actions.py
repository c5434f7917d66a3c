"""Actions on any key or on a click, by keyboard, mouse and gamepad."""

from types import SimpleNamespace

import pytest

import glowsnake
from glowsnake.content import keyboard
from glowsnake_frontend.platform.keyboard import Keyboard
from glowsnake_frontend.platform.keymap import Action, Keymap
from support.modding import write_mod

MOD = """
[ruleset.wide]
size = [200, 200]
walls = "wrap"
spawn.main = { count = 0 }

[action.plant]
key = "click"
effects.spawn = "apple"

[action.cash]
key = "e"
effects.score = 1
"""


def keymap(*actions, sets=("arrows",), **options):
    options = {"keys": {}, "shortcuts": {}, "action_keys": {}} | options
    return Keymap(SimpleNamespace(**options), Keyboard(), actions, sets)


def after_choosing(keys, option, entry, *chosen):
    table = keys.rebound(dict(zip(keys.of(option, entry), chosen, strict=False)))
    return keymap(*keys.actions, **{option: table})


def action(full_id, *keys, modes=()):
    return Action(full_id, full_id, keys, frozenset(modes))


def first_keys(keymap):
    return [cap for _, cap in keymap.action_caps(0)]


def test_the_window_knows_every_key_that_a_mod_may_name(hidden_window):
    from glowsnake_frontend.platform.keyboard_layout import read_keyboard

    assert [key for key in keyboard._KEYS if not read_keyboard(hidden_window).has(key)] == []


def test_an_action_takes_a_shortcuts_key_only_in_play():
    keys = keymap(action("a:dig", "e"))
    assert keys.action_keys()[0][0] == keys.usual("e", "play") != "e"
    assert (keys.cap("e", "play"), keys.usual("e", "pause")) == ("", "e")
    assert "E is taken by “a:dig, player 1”." in keys.warning(keys.of("shortcuts", "edit")[0])
    assert keymap(action("a:dig", "x", "e")).usual("e", "play") == "e"  # there is no player 2


@pytest.mark.parametrize(
    ("key", "sets", "gets"),
    [("w", ["arrows"], "W"), ("w", ["arrows", "wasd"], "SPACE"), ("up", ["arrows"], "SPACE")],
)
def test_a_player_keeps_the_keys_that_they_steer_with(key, sets, gets):
    assert first_keys(keymap(action("a:dig", key), sets=sets)) == [gets]


def test_of_two_mods_on_one_key_the_modes_own_keeps_it_and_the_other_is_told_of():
    keys = keymap(action("a:dash", "space"), action("b:fire", "space", modes=["b:war"]))
    assert first_keys(keys) == ["X", "SPACE"]
    assert keys.warning(keys.of("action_keys")[0]) == (
        "“a:dash, player 1” is now on X. SPACE is taken by “b:fire, player 1”."
    )
    assert first_keys(keymap(action("a:x", "click"), action("b:x", "click"))) == ["CLICK", "SPACE"]


def test_choosing_the_usual_key_takes_it_back_from_a_mods_action():
    keys = keymap(action("a:dig", "x"), action("b:fire", "x"))
    assert first_keys(after_choosing(keys, "action_keys", "b:fire", "x")) == ["X", "X"]

    keys = after_choosing(keymap(action("a:dig", "e")), "shortcuts", "edit", "e")
    assert (keys.cap("e", "play"), first_keys(keys)) == ("E", ["SPACE"])

    keys = after_choosing(keymap(action("a:dig", "w")), "keys", "wasd", *"wasd")
    assert (keys.usual("w", "play"), first_keys(keys)) == ("w", ["SPACE"])


def test_a_usual_key_that_nothing_else_wants_is_left_out_of_the_config():
    keys = keymap(action("a:dig", "x"), action_keys={"a:dig": ["c"]})
    assert after_choosing(keys, "action_keys", "a:dig", "x").options.action_keys == {}


def test_actions_of_one_mod_or_of_different_modes_share_a_key():
    assert first_keys(keymap(action("a:x", "q"), action("a:y", "q"))) == ["Q", "Q"]
    apart = action("a:x", "q", modes=["a:a"]), action("b:x", "q", modes=["b:b"])
    assert first_keys(keymap(*apart)) == ["Q", "Q"]


@pytest.fixture
def sitting(open_app, tmp_path):
    sitting = open_app(glowsnake.load([write_mod(tmp_path / "garden", MOD)]), "wide")
    sitting.wait(0.4)
    sitting.start()
    sitting.wait(0.1)
    return sitting


def beside(sitting):
    """A cell to one side of the head, its pixel, and the way to it."""
    snake = sitting.game.snakes[0]
    way = "up" if snake.heading.dx else "left"
    cell = (snake.head[0] - 6 * (way == "left"), snake.head[1] - 6 * (way == "up"))
    return cell, tuple(map(int, sitting.app.controls._pointer.layout.pixel(*cell))), way


def test_under_the_camera_the_left_button_acts_and_the_right_one_steers(sitting):
    (cell, pixel, way), game = beside(sitting), sitting.game
    sitting.click(1, 1)
    sitting.click(*pixel)
    assert [food.cell for food in game.foods] == [cell]
    sitting.press("E")
    sitting.click(*pixel, "MIDDLE")
    assert (sitting.screen, game.snakes[0].score) == ("PlayScreen", 2)
    sitting.click(*pixel, "RIGHT")
    sitting.wait(0.3)
    assert game.snakes[0].heading == way


def test_a_gamepad_clicks_with_a_cursor(sitting):
    controls, (x, y) = sitting.app.controls, sitting.game.snakes[0].head
    controls.on_pad_aim(0, 0, 1)
    sitting.wait(0.25)
    controls.on_pad_aim(0, 0, 0)
    controls.on_pad(0, "enter", down=True)
    assert [food.cell for food in sitting.game.foods] == [(x, y + 6)]


def test_the_editor_shows_a_large_board_whole(sitting):
    sitting.press("ESCAPE", "E")
    sitting.wait(0.1)
    assert sitting.screen == "EditorScreen"
    assert not sitting.app.screen.layout.views


def test_a_player_with_no_key_sees_a_dash_and_then_the_key_that_they_chose(tmp_path, hidden_window):
    from glowsnake_frontend.render.overlay.hud import _with_caps

    toml = '[status.lucky]\nicon = "star"\n[action.dash]\nkey = "space"\neffects.score = 1'
    catalog = glowsnake.load([write_mod(tmp_path / "dashing", toml)])
    game = catalog.new_game("classic", seed=1, seats=["human", "human"])
    game.apply({"status": {"name": "lucky", "seconds": 5}}, game.snakes[1])
    hud = game.scene().snakes[1].hud
    for own, shown in ("", "–"), ("Q", "Q"):
        assert [entry.text for entry in _with_caps(hud, [("", own)])] == ["", shown]
