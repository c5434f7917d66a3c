"""Whole sittings at the real program, under Xvfb, with real keys and a real mouse."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from support.desk import PATIENCE_S, Desk
from support.modding import write_mod
from support.system import require

# The program as it is, but for a note of its state after each frame.
WATCHED = """
import json, os
from glowsnake_frontend.platform import display
from glowsnake_frontend.cli import main
from support.sitting import targets

create_window, notes = display.create_window, os.environ["STATE"]

def watched_window(*arguments, **options):
    window = create_window(*arguments, **options)
    from glowsnake_frontend.app.app import App
    draw = App.on_draw

    def on_draw(app):
        draw(app)
        screen, game = app.screen, app.screen.match.game
        state = {
            "screen": type(screen).__name__, "ready": screen.age > 0.5, "targets": targets(screen),
            "title": getattr(screen, "title", ""), "now_ms": game.now_ms, "digest": game.digest(),
            "things": len(game.foods + game.tiles), "altered": sorted(game.altered),
            "headings": [snake.heading for snake in game.snakes], "notices": app.notices.texts,
            "full_screen": window.fullscreen, "listening": getattr(screen, "listening", False),
            "best": [[each.name, each.score] for each in getattr(screen, "best", [])],
        }
        with open(notes + "~", "w") as file:
            json.dump(state, file)
        os.replace(notes + "~", notes)

    App.on_draw = on_draw
    return window

display.create_window = watched_window
main()
"""

# A long corridor: there is time to pause, and any turn ends at an edge.
MOD = """
[ruleset.corridor]
default = true
size = [200, 7]
interval_ms = 150
at_start = { score = 5 }
spawn.main = { count = 0 }

[ruleset.field]
extends = "corridor"
size = [40, 40]
walls = "wrap"
presets = { Three = ["human", "human", "human"] }

[ruleset.duel]
extends = "corridor"
seats = ["human", "human"]
size = [20, 20]
time_limit_s = 1

[action.bonus]
key = ["space"]
effects = { score = 7 }
"""


class Player(Desk):
    def __init__(self, process, environment):
        super().__init__(process, environment)
        self._state = Path(environment["STATE"])
        self.window = self.focus()

    @property
    def state(self):
        return json.loads(self._state.read_text()) if self._state.exists() else {}

    def sees(self, screen, check=lambda state: True):
        def seen():
            state = self.state
            return state.get("screen") == f"{screen}Screen" and check(state) and state

        return self.until(seen, screen)

    def keys(self, *names):
        self.xdotool("key", *names)

    def click_at(self, x, y):
        self.xdotool("mousemove", "--window", self.window, str(int(x)), str(int(y)), "click", "1")

    def pick(self, screen, label):
        state = self.sees(screen, lambda state: state["ready"] and label in state["targets"])
        left, top, width, height = state["targets"][label]
        self.click_at(left + width * 0.8, top + height / 2)

    def has_left(self):
        assert self.process.wait(PATIENCE_S) == 0
        assert self.process.stderr.read() == ""


@pytest.fixture
def start(display, environment, tmp_path):
    require("xdotool", "xdotool")
    home, state = Path(environment["GLOWSNAKE_HOME"]), tmp_path / "state.json"
    write_mod(home / "mods/trial", MOD)
    (home / "config.toml").write_text('[options]\nglow = "off"\n')
    tests = str(Path(__file__).parents[1])
    environment |= {"DISPLAY": display, "STATE": str(state), "PYTHONPATH": tests}
    with ExitStack() as stack:

        def start(*flags):
            state.unlink(missing_ok=True)
            command = [sys.executable, "-c", WATCHED, "--seed", "1", *flags]
            process = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            return Player(process, environment)

        yield start


def test_from_the_start_screen_through_an_edit_and_a_save_to_the_scoreboard(start):
    player = start()
    player.sees("Title")
    player.keys("Return")
    player.sees("Play")
    player.keys("Right")
    player.sees("Play", lambda state: state["now_ms"] > 0)
    player.keys("p")
    player.sees("Pause")
    player.keys("F5")
    plain = player.sees("Pause", lambda state: "is saved" in str(state["notices"]))
    player.keys("e")
    player.sees("Editor", lambda state: state["ready"])
    player.keys("Return")
    player.sees("Editor", lambda state: state["things"] == 1)
    player.keys("Escape")
    player.sees("Pause", lambda state: "is saved" not in str(state["notices"]))
    player.keys("F5")
    edited = player.sees("Pause", lambda state: "is saved" in str(state["notices"]))
    player.keys("q")
    player.pick("Title", "More")
    player.pick("More", "Quit")
    player.has_left()

    player = start()
    player.pick("Title", "Continue")
    assert player.sees("Pause")["digest"] == edited["digest"] != plain["digest"]
    player.keys("q")
    player.pick("Confirm", "Leave")
    player.pick("Title", "More")
    player.pick("More", "Load")
    player.sees("Files")
    player.keys("Return")
    assert player.sees("Pause")["altered"] == ["edited"]
    # An edited game is not ranked, so the earlier save is the one to play out.
    player.keys("q")
    player.pick("Title", "More")
    player.pick("More", "Load")
    player.sees("Files")
    player.keys("Down", "Return")
    assert player.sees("Pause")["digest"] == plain["digest"]
    player.keys("r", "Up")
    assert player.sees("GameOver")["title"] == "Game over"
    player.sees("GameOver", lambda state: state["listening"])
    player.xdotool("type", "Mr O'Hiss <3")
    player.keys("Return")
    player.pick("GameOver", "Scoreboard")
    player.sees("Scoreboard", lambda state: "Mr O'Hiss <3" in state["targets"])
    player.pick("Scoreboard", "Back")
    player.pick("GameOver", "Start screen")
    assert player.sees("Title")["best"] == [["Mr O'Hiss <3", 5]]


def steer_straight_on(player):
    """Each player does, which starts the game. Returns their headings."""
    headings, ways = player.sees("Play")["headings"], ["up", "left", "down", "right"]
    sets = zip([["Up", "Left", "Down", "Right"], "wasd", "ijkl"], headings, strict=False)
    player.keys(*(keys[ways.index(heading)] for keys, heading in sets))
    return headings


def test_a_win_and_both_names(start):
    player = start("--ruleset", "duel")
    player.pick("Title", "Play")
    steer_straight_on(player)
    player.keys("space")
    assert player.sees("GameOver")["title"] == "Player 1 wins"
    player.sees("GameOver", lambda state: state["listening"])
    player.keys("A", "l", "Return", "B", "o", "Return", "Escape")
    assert player.sees("Title")["best"] == [["Al", 12], ["Bo", 5]]
    for wanted in True, False:
        player.keys("F11")
        player.sees("Title", lambda state, wanted=wanted: state["full_screen"] is wanted)
        player.focus()


def test_three_players_and_a_window_closed_in_the_middle_of_their_game(start):
    player = start("--ruleset", "field")
    player.pick("Title", "New game")
    player.pick("Gallery", "Options")
    player.pick("Setup", "Rivals")
    player.pick("Setup", "Start")
    headings = steer_straight_on(player)
    for seat, (up, left) in enumerate([("Up", "Left"), ("w", "a"), ("i", "j")]):
        key, headings[seat] = (up, "up") if headings[seat] in ("left", "right") else (left, "left")
        player.keys(key)
        player.sees("Play", lambda state: state["headings"] == headings)
    player.process.terminate()  # as a desktop does when it shuts down
    player.has_left()

    player = start()
    player.pick("Title", "Continue")
    assert player.sees("Pause")["headings"] == headings
