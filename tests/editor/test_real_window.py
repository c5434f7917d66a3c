"""The game screen and the editor in a real window, under Xvfb, with real keys and mouse."""

import json
import os
import subprocess
import sys
import time

import pytest

from support.system import require

PATIENCE_S = 40

# The real command, which also keeps a file up to date with what it shows.
PROGRAM = """
import json, os, sys
from pathlib import Path

import pyglet

from glowsnake_frontend.app import launch
from glowsnake_frontend.platform import display
from glowsnake_frontend.cli import main

shown = Path(sys.argv.pop(1))


def note(_, app):
    screen = app.screen
    game, layout = screen.match.game, getattr(screen, "layout", None)
    state = {
        "screen": type(screen).__name__,
        "ms": game.now_ms,
        "seats": len(game.snakes),
        "tiles": sorted(tile.cell for tile in game.tiles),
        "altered": sorted(game.altered),
        "buttons": screen.panel.boxes if hasattr(screen, "panel") else {},
        "notices": bool(app.notices.texts or app.notices.room),
        "board": layout and [*layout.pixel(0, 0), layout.cell],
    }
    shown.with_suffix(".new").write_text(json.dumps(state))
    os.replace(shown.with_suffix(".new"), shown)


def create_window(*args, **kwargs):
    made = display.create_window(*args, **kwargs)
    from glowsnake_frontend.app.app import App

    run = App.run

    def noted_run(app, *args):
        pyglet.clock.schedule_interval(note, 0.05, app)
        run(app, *args)

    App.run = noted_run
    return made


launch.create_window = create_window
main()
"""


class Player:
    def __init__(self, process, environment, shown):
        self._process, self._environment, self._shown = process, environment, shown
        self.state = {}

    def does(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self._environment, capture_output=True, text=True).stdout

    def sees(self, condition=lambda state: True, **wanted):
        deadline = time.monotonic() + PATIENCE_S
        while not (self.state and wanted.items() <= self.state.items() and condition(self.state)):
            assert self._process.poll() is None, self._process.stderr.read()
            assert time.monotonic() < deadline, f"wanted {wanted}, and saw {self.state}"
            time.sleep(0.02)
            self.state = json.loads(self._shown.read_text()) if self._shown.exists() else {}

    def pushes(self, label):
        """The buttons move to make room for notices, so wait until those have gone."""
        self.sees(lambda state: label in state["buttons"], notices=False)
        left, top, width, height = self.state["buttons"][label]
        self.does("mousemove", round(left + width / 2), round(top + height / 2), "click", 1)

    def over(self, x, y):
        left, top, cell = self.state["board"]
        return "mousemove", round(left + x * cell), round(top + y * cell)


@pytest.fixture
def player(tmp_path):
    require("Xvfb", "xvfb")
    require("xdotool", "xdotool")
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    shown = tmp_path / "shown.json"
    rules = ("--set", "size=[24,15]", "--set", "walls=wrap", "--set", "lives=99")
    game = [sys.executable, "-c", PROGRAM, shown, "play", "--seed", "1", *rules]
    with subprocess.Popen([*server, "-noreset"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            display = ":" + xvfb.stdout.readline().strip()
            environment = {**os.environ, "DISPLAY": display, "ALSOFT_DRIVERS": "null"}
            with subprocess.Popen(game, env=environment, stderr=subprocess.PIPE, text=True) as run:
                try:
                    player = Player(run, environment, shown)
                    player.sees(screen="PlayScreen")
                    window = player.does("search", "--onlyvisible", "--name", "^Glowsnake$").strip()
                    player.does("windowmove", window, 0, 0, "windowfocus", "--sync", window)
                    yield player
                finally:
                    run.kill()
        finally:
            xvfb.terminate()


def test_play_pause_add_an_ai_edit_save_and_load(player, home):
    player.does("key", "Right")  # a game waits until its player steers
    player.sees(lambda state: state["ms"] > 0)
    player.pushes("Pause")
    player.sees(screen="PauseScreen")
    seats = player.state["seats"]
    player.pushes("Add AI")
    player.sees(screen="AddSnakeScreen")
    player.does("key", "Return")
    player.sees(screen="PauseScreen", seats=seats + 1)

    player.does("key", "e")
    player.sees(lambda state: state["board"], screen="EditorScreen")
    player.does(*player.over(4, 0), "mousedown", 1, *player.over(6, 0), "mouseup", 1)
    player.sees(tiles=[[4, 0], [5, 0], [6, 0]])
    player.does(*player.over(4, 0), "mousedown", 1, *player.over(4, 1), "mouseup", 1)
    player.does(*player.over(5, 0), "click", 3)
    player.sees(tiles=[[4, 1], [6, 0]])
    player.does("key", "ctrl+z")
    edited = [[4, 1], [5, 0], [6, 0]]
    player.sees(tiles=edited, altered=["edited", "joined"])

    player.pushes("Done")
    player.pushes("Save")
    player.sees(lambda _: any(home.glob("saves/[!.]*")), notices=True)
    saved_at = player.state["ms"]
    player.pushes("Resume")
    player.sees(screen="PlayScreen")
    player.does("key", "Right")  # an edited board waits too
    player.sees(lambda state: state["ms"] > saved_at)
    player.does("key", "F9")
    player.sees(screen="PauseScreen", ms=saved_at, tiles=edited, seats=seats + 1)
    assert player.state["altered"] == ["edited", "joined"]
