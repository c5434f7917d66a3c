"""A turn-based game in the window: moves, undo, redo and restart by each kind of control."""

from itertools import pairwise

import pytest

import glowsnake
from glowsnake import Replay
from support.modding import trust_as_author, write_mod

TOML = """
[level.hall]
board = '''
. . . . . .
> A . . . .
. . . . . .
'''

[ruleset.hall]
turn_based = true
level = "hall"
"""
COUNTING = """
from glowsnake import hookimpl

@hookimpl
def game_recorded(mod):
    mod.profile["games"] = mod.profile.get("games", 0) + 1
"""


@pytest.fixture
def sitting(open_app, home):
    trust_as_author(folder := write_mod(home / "mods" / "hall", TOML, COUNTING))
    sitting = open_app(glowsnake.load([folder]), "hall")
    sitting.starts_games = False
    sitting.wait(0.4)
    return sitting


def column(sitting):
    sitting.tick(0.3)
    return sitting.game.snakes[0].head[0]


def by_keyboard(sitting, what):
    sitting.press({"move": "RIGHT", "undo": "Z", "redo": "Y", "restart": "R"}[what])


def by_gamepad(sitting, what):
    button = {"move": "right", "undo": "pageup", "redo": "pagedown", "restart": "tab"}[what]
    for down in (True, False):
        sitting.app.controls.on_pad(0, button, down=down)


def by_mouse(sitting, what):
    if what == "move":
        sitting.click(*sitting.app.controls._pointer.layout.pixel(5, 1))
    else:
        boxes = sitting.app.screen.panel.boxes
        x, y, width, height = next(b for name, b in boxes.items() if what in name.lower())
        sitting.click(x + width / 2, y + height / 2)


@pytest.mark.parametrize("do", [by_keyboard, by_gamepad, by_mouse])
def test_moves_undo_redo_and_restart(sitting, do):
    assert (column(sitting), sitting.game.now_ms) == (1, 0)
    steps = [("move", 2), ("move", 3), ("undo", 2), ("redo", 3), ("restart", 1), ("redo", 2)]
    for what, expected in steps:
        do(sitting, what)
        assert column(sitting) == expected, what
    replay = Replay(sitting.game.catalog, sitting.game.replay())
    replay.seek(replay.length_ms)
    assert (replay.mismatch, replay.game.digest()) == (None, sitting.game.digest())


def test_a_loss_waits_for_an_undo_and_counts_once_it_is_given_up(sitting):
    def games():
        return sitting.app.session.profile.read().get("hall", {}).get("games", 0)

    playing = sitting.screen
    sitting.press("UP", "UP")
    sitting.wait(4)
    assert (sitting.game.over, sitting.screen, games()) == (True, playing, 0)
    sitting.press("Z", "UP")
    sitting.wait(0.5)
    sitting.press("ENTER")
    sitting.wait(0.1)
    assert (sitting.screen == playing, sitting.game.undoable, games()) == (False, 0, 1)


def test_a_death_that_is_undone_is_not_named_later(sitting):
    sitting.press("UP", "UP")
    sitting.wait(1)
    assert sitting.app.screen.match.animation.death_message == "Hit the edge"
    sitting.press("Z")
    sitting.wait(0.1)
    assert sitting.app.screen.match.animation.death_message == ""


def test_a_fall_glides(open_app):
    sitting = open_app(glowsnake.load(enable=["tumble"]), "bed_of_thorns")
    sitting.starts_games = False
    sitting.press("RIGHT", "RIGHT", "RIGHT")
    heights = []
    for _ in range(50):
        sitting.app.update(1 / 60)
        heights.append(sitting.app.screen.match.animation.snakes.motions[0].head[1])
    drops = [after - before for before, after in pairwise(heights)]
    assert (heights[0], heights[-1]) == (2, 5)
    assert 0 <= min(drops) <= max(drops) < 0.4


def test_damaged_moves_give_a_notice_and_the_game_goes_on(sitting):
    sitting.press("RIGHT")
    assert column(sitting) == 2
    sitting.game._world.past = ("{}",)
    sitting.press("Z")
    assert "cannot be undone" in sitting.notices
    sitting.press("RIGHT")
    assert column(sitting) == 3


@pytest.mark.parametrize("moves", [True, False])
def test_the_briefing_shows_until_the_first_move_or_for_a_few_seconds(sitting, moves):
    assert sitting.app.screen.briefing.shown > 0.9
    if moves:
        sitting.press("RIGHT")
    sitting.tick(0.1 if moves else 7)
    sitting.tick(0.5)
    assert sitting.app.screen.briefing.shown < 0.02
