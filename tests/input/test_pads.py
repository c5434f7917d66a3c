"""Gamepads: pyglet's own `Controller`, over a device that the test works."""

import sys

import pytest

import glowsnake


@pytest.fixture
def plug(hidden_window):
    if sys.platform == "linux":
        import pyglet.window.xlib  # noqa: F401  # which pyglet.input needs, even with no display
    from pyglet.input import base
    from pyglet.input.controller import _parse_mapping

    layout = "0,Pad,a:b0,b:b1,x:b2,y:b3,start:b4,rightshoulder:b5,dpup:b6,dpdown:b7,dpleft:b8,"
    layout += "dpright:b9,leftx:a0,lefty:a1"
    names = [part.partition(":")[0] for part in layout.split(",")[2:]]

    class Pad(base.Device):
        def __init__(self):
            super().__init__(None, "Pad")
            self.parts = {name: base.Button(name) for name in names[:-2]}
            self.parts |= {name: base.AbsoluteAxis(name, -100, 100) for name in names[-2:]}
            self.controller = base.Controller(self, _parse_mapping(layout))

        def get_controls(self):
            return list(self.parts.values())

        def press(self, *buttons):
            for button in buttons:
                self.parts[button].value = True
                self.parts[button].value = False

    def plug(sitting):
        pad = Pad()
        sitting.app.pads.on_connect(pad.controller)
        return pad

    return plug


def looking(sitting):
    return [snake.looking for snake in sitting.game.scene().snakes]


def test_each_pad_steers_its_own_seat_and_one_that_comes_back_gets_its_seat_back(open_app, plug):
    sitting = open_app(glowsnake.load(), "party", ["human", "greedy", "human"])
    first, second = plug(sitting), plug(sitting)
    assert "Gamepad 2 is ready" in sitting.notices
    before = looking(sitting)
    turns = ["up" if way in ("left", "right") else "left" for way in before]
    sitting.start()
    second.press(f"dp{turns[2]}")
    assert looking(sitting) == [*before[:2], turns[2]]

    sitting.app.pads.on_disconnect(first.controller)
    assert sitting.screen == "PauseScreen"
    again = plug(sitting)
    again.press("start")
    axis = again.parts["lefty" if turns[0] == "up" else "leftx"]
    axis.value = -30
    assert looking(sitting)[0] == before[0]
    axis.value = -90
    assert looking(sitting) == [turns[0], before[1], turns[2]]


@pytest.mark.usefixtures("sprint")
def test_a_pad_alone_plays_spells_a_name_and_finds_the_scoreboard(launch, plug):
    sitting = launch()
    pad = plug(sitting)
    pad.press("a")
    sitting.wait(6)
    pad.press("y", "rightshoulder", "y", "y", "x", "a", "dpright", "dpright", "a")
    assert (sitting.screen, sitting.row("BA").score) == ("ScoreboardScreen", 5)
    pad.press("b", "b")
    assert sitting.screen == "TitleScreen"


def test_a_held_stick_runs_down_a_list_until_it_is_let_go(launch, plug):
    sitting = launch()
    stick = plug(sitting).parts["lefty"]
    sitting.open("Mods")
    stick.value = 100
    sitting.wait(1)
    stick.value = 0
    reached = sitting.app.screen.form.focus
    sitting.wait(1)
    assert 4 < reached == sitting.app.screen.form.focus


def test_a_pad_alone_picks_a_card_and_its_options(launch, plug):
    sitting = launch()
    pad = plug(sitting)
    pad.press("dpdown", "a", "dpdown", "dpright", "a", "dpdown")
    chosen = sitting.app.screen.cards[4].name
    pad.press("y", "dpdown", "dpright", "dpup", "dpup", "a")
    assert (sitting.screen, sitting.game.rules.name) == ("PlayScreen", chosen)
    assert list(sitting.game.overrides) == ["interval_ms"]
