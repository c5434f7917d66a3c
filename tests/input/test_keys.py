"""Rebinding, clashes, layouts and steering by mouse."""

import pytest

import glowsnake
from glowsnake_frontend.platform.keyboard import Keyboard
from glowsnake_frontend.platform.keymap import SHORTCUTS, Action, Keymap
from glowsnake_frontend.screens import places
from support.modding import write_mod

_AZERTY = {"q": "a", "w": "z", "a": "q", "z": "w", "semicolon": "m", "s": "s", "d": "d"}
FRENCH = Keyboard(
    _AZERTY | {"m": ",", "apostrophe": "ù", "4": "'"}, _AZERTY | {"m": "comma", "4": "apostrophe"}
)
RUSSIAN = Keyboard({"w": "ц", "z": "я"}, {"w": "user_key(19)", "z": "user_key(34)"})
DASH = Action("dash:dash", "Dash", ("space", "q", "u"))
DUEL = """
[ruleset.duel]
default = true
seats = ["human", "human"]
size = [40, 30]
interval_ms = 100
spawn.main = { count = 0 }

[action.cash]
key = ["space", "q"]
icon = "coins"
effects = { score = 1 }
"""


@pytest.fixture
def duel(home):
    write_mod(home / "mods/duel", DUEL)


def keymap(keyboard, **options):
    return Keymap(_Options(**options), keyboard, [DASH])


class _Options:
    def __init__(self, keys=(), shortcuts=(), action_keys=()):
        self.keys, self.shortcuts, self.action_keys = map(dict, (keys, shortcuts, action_keys))


def rebind(sitting, label, *keys):
    sitting.go_to(label)
    sitting.press("ENTER", *keys)


def play(sitting):
    sitting.app.play()
    sitting.wait(1.8)


def scores(sitting):
    return [snake.score for snake in sitting.game.snakes]


def test_keys_that_an_old_config_names_go_by_their_letters():
    french = keymap(FRENCH, keys={"wasd": ["Z", "q", "s", "d"]})
    assert [french.usual(place, "play") for place in "wasd"] == list("wasd")
    assert not any(map(french.warning, french.bindings))  # Dash is beside them, on A
    assert french.action_caps(1) == [("Q", "A")]
    russian = keymap(RUSSIAN, keys={"ijkl": ["user_key(34)", "x", "c", "v"]})
    assert [russian.usual(place, "play") for place in "zxcv"] == list("ijkl")


@pytest.mark.parametrize("keyboard", [Keyboard(), FRENCH, RUSSIAN])
def test_a_key_is_read_back_from_the_config_as_it_was_pressed(keyboard):
    for key in "w", "z", "m", "semicolon", "apostrophe", "4", "f6":
        assert keyboard.key_named(keyboard.name_of(key)) == key
    assert RUSSIAN.name_of("w") == "w"


def test_ctrl_goes_by_the_letter_where_that_is_latin():
    assert [FRENCH.shortcut_letter(place) for place in "wzm"] == ["z", "w", ""]
    assert RUSSIAN.shortcut_letter("z") == "z"


def test_the_usual_keys_have_no_clash_and_the_config_knows_every_shortcut(home):
    usual = keymap(Keyboard())
    assert all(usual.works(each) for each in usual.bindings if each.key)
    glowsnake.edit_config({("options", "shortcuts"): dict.fromkeys(SHORTCUTS, "x")})
    assert glowsnake.load(player=True).options.shortcuts.keys() == SHORTCUTS.keys()
    (home / "config.toml").write_text('[options.shortcuts]\npuase = "x"')
    (problem,) = glowsnake.load(player=True).problems
    assert (problem.line, problem.warning, "pause" in problem.message) == (2, True, True)


def test_esdf_steers_and_the_editor_gets_another_key(launch):
    sitting = launch()
    sitting.pick("Settings")
    sitting.go_to("Keys")
    sitting.press("ENTER")
    rebind(sitting, "Keys of player 2", "E", "E")
    assert "Player 2 up" in sitting.app.screen.form.row.error
    sitting.press("S", "D", "F")
    assert glowsnake.read_config()["options"]["keys"] == {"wasd": ["e", "s", "d", "f"]}
    assert sitting.row("Edit the board").error == "E is taken by “Player 2 up”."
    assert "“Edit the board” has no key." in sitting.notices
    rebind(sitting, "Edit the board", "TAB")
    assert sitting.app.screen.form.row.error == "The menus need TAB."
    sitting.press("W")
    assert not any(row.error for row in sitting.app.screen.form.rows)

    sitting = launch()
    sitting.press("ENTER")
    for key, looking in ("A", "right"), ("E", "up"):
        sitting.press(key)
        assert sitting.game.scene().snakes[0].looking == looking
    sitting.press("ESCAPE", "E")
    assert sitting.screen == "PauseScreen"
    sitting.press("W")
    assert sitting.screen == "EditorScreen"


def test_zqsd_says_that_it_takes_an_actions_key_and_the_action_gets_another(duel, launch):
    glowsnake.edit_config({("options", "keys"): {"wasd": ["z", "q", "s", "d"]}})
    sitting = launch()
    play(sitting)
    assert sitting.notices == "“Cash, player 2” is now on X. Q is taken by “Player 2 left”."
    sitting.press("Q")
    assert scores(sitting) == [0, 0]
    sitting.app.controls.on_pad(1, "enter", down=True)
    assert scores(sitting) == [0, 1]

    sitting.app.open(places.KEYS)
    rebind(sitting, "Cash, player 2", "A")
    assert glowsnake.read_config()["options"]["action_keys"] == {"duel:cash": ["space", "a", ""]}
    play(sitting)
    sitting.press("A", "A", "SPACE")
    assert scores(sitting) == [1, 2]


def test_shortcuts_move_and_come_back(launch):
    sitting = launch()
    sitting.app.open(places.KEYS)
    rebind(sitting, "Pause", "SPACE")
    rebind(sitting, "Mute", "F11")
    assert not sitting.app.session.options.full_screen
    play(sitting)
    sitting.press("P", "M")
    assert (sitting.screen, sitting.app.speaker.muted) == ("PlayScreen", False)
    sitting.press("SPACE", "F11")
    assert (sitting.screen, sitting.app.speaker.muted) == ("PauseScreen", True)
    sitting.app.open(places.KEYS)
    sitting.pick("Usual keys")
    play(sitting)
    sitting.press("P")
    assert sitting.screen == "PauseScreen"


def test_a_key_that_does_not_exist_is_named(launch):
    glowsnake.edit_config({("options", "shortcuts"): {"pause": "spcae"}})
    sitting = launch()
    play(sitting)
    assert "There is no key called SPCAE." in sitting.notices


@pytest.mark.parametrize("offset", [(6, 2), (2, -6), (-4, 3), (-5, 0), (0, 4)])
def test_a_click_brings_the_snake_to_that_cell(duel, launch, offset):
    sitting = launch()
    play(sitting)
    snake, screen = sitting.game.snakes[0], sitting.app.screen
    goal = (snake.head[0] + offset[0], snake.head[1] + offset[1])
    layout = sitting.app.renderer.begin(screen.match.animation, sitting.size).layout
    sitting.click(*layout.pixel(*goal))
    sitting.click(0, 0, "RIGHT")
    for _ in range(2 * (abs(offset[0]) + abs(offset[1]) + 3)):
        sitting.app.update(0.05)
        if snake.head == goal:
            break
    assert (snake.head, scores(sitting)) == (goal, [1, 0])


def test_hints_show_the_players_own_keys(duel, launch, monkeypatch):
    from glowsnake_frontend.render.overlay.layer import Layer

    monkeypatch.setattr("glowsnake_frontend.app.input.controls.read_keyboard", lambda _: FRENCH)
    glowsnake.edit_config({("options", "shortcuts"): {"edit": "f2"}})
    sitting, texts, write = launch(), set(), Layer.text
    monkeypatch.setattr(
        Layer,
        "text",
        lambda layer, text, *rest, **named: (texts.add(text), write(layer, text, *rest, **named))[
            1
        ],
    )
    sitting.press("ENTER")
    sitting.wait(0.5)
    assert {"ZQSD", "A"} <= texts
    sitting.press("P")
    sitting.wait(0.5)
    assert "F2" in texts
    assert not {"WASD", "Q", "E"} & texts


def test_a_replay_is_left_by_mouse(launch):
    sitting = launch()
    play(sitting)
    sitting.app.show_title()
    sitting.app.load(next((glowsnake.home() / "replays").iterdir()))
    sitting.wait(0.1)
    left, top, width, height = sitting.app.screen.leave_box
    sitting.click(left + width / 2, top + height / 2)
    assert sitting.screen == "TitleScreen"
