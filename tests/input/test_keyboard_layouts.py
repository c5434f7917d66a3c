"""Real keys on X11, pressed by their places under several layouts."""

import ast
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import pytest

from support.desk import Desk
from support.system import require

W, A, S, D, P, M, B, Q, UP, TAB, SHIFT = map(str, (25, 38, 39, 40, 33, 58, 56, 24, 111, 23, 50))

# The real app, which prints what the test asks about whenever it changes.
WATCHED = """
import pyglet
from glowsnake_frontend.app import launch

def watch(shell):
    shown = []
    def look(_):
        screen, keymap = shell.screen, shell.keymap
        state = {
            "screen": type(screen).__name__,
            "looking": str(screen.match.game.scene().snakes[0].looking),
            "hints": " ".join([keymap.set_label("wasd"), *(keymap.cap(k, "play") for k in "pm")]),
        }
        if [state] != shown:
            shown[:] = [state]
            with open("state.txt", "a") as file:
                print(ascii(state), file=file)
    pyglet.clock.schedule_interval(look, 0.02)
    return shell.screen

import glowsnake
from glowsnake_frontend.player.session import Session
rules = {"size": [200, 200], "interval_ms": 50}
start = lambda catalog: catalog.new_game(seats=["human"], rules=rules)
session = Session(glowsnake.load(player=True), start)
session.options = session.options.model_copy(update={"glow": "off"})
create = launch.create_window
launch.create_window = lambda size, **keywords: create((480, 360), **keywords)
launch.open_window(session, straight_in=True, screen=watch)
"""

# A bare window, which prints the keys and the text that reach it.
BARE = """
from glowsnake_frontend.platform.display import create_window

window = create_window((64, 64), visible=True)
import pyglet
from glowsnake_frontend.platform.keyboard_layout import name_of, read_keyboard

def note(what):
    with open("state.txt", "a") as file:
        print(ascii(what), file=file)

window.push_handlers(
    on_key_press=lambda symbol, modifiers: note(name_of(symbol)),
    on_text=lambda text: note(f"text {text}"),
)
note([*map(read_keyboard(window).cap, ["w", "2", "bracketleft"])])
pyglet.app.run(None)
"""


class Typist(Desk):
    def __init__(self, process, environment, folder):
        super().__init__(process, environment)
        self._notes = folder / "state.txt"

    @property
    def notes(self):
        lines = self._notes.read_text().split("\n")[:-1] if self._notes.exists() else []
        return [ast.literal_eval(line) for line in lines]

    def use_layout(self, *layout):
        subprocess.run(["setxkbmap", *layout], env=self._environment, check=True)

    def presses(self, code, **state):
        self.xdotool("key", code)
        self.until(lambda: self.notes and state.items() <= self.notes[-1].items(), state)


@pytest.fixture
def typist(display, environment, tmp_path):
    require("xdotool", "xdotool")
    require("setxkbmap", "x11-xkb-utils")
    environment |= {"DISPLAY": display, "XCOMPOSEFILE": str(tmp_path / "compose")}
    (tmp_path / "compose").write_text(
        f'<F1> : "لا"\n<F2> : "{"long" * 50}"\n<UFEFB> : "لا"\n<dead_acute> <e> : "é"\n', "utf-8"
    )

    @contextmanager
    def typist(program):
        command = [sys.executable, "-c", program]
        with subprocess.Popen(
            command, env=environment, cwd=tmp_path, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                yield Typist(process, environment, tmp_path)
            finally:
                process.kill()

    return typist


def test_keys_steer_pause_and_mute_by_place_under_each_layout(typist, tmp_path):
    config = tmp_path / "home/config.toml"

    def muted():
        return config.exists() and tomllib.loads(config.read_text())["options"]["muted"]

    layouts = {"us": "WASD P M", "fr": "ZQSD P ,", "ru": "ЦФЫВ З Ь", "ara": "صشسي ح ة"}
    with typist(WATCHED) as player:
        player.focus()
        for layout, hints in layouts.items():
            player.use_layout(layout)
            for code, way in (W, "up"), (A, "left"), (S, "down"), (D, "right"):
                player.presses(code, looking=way, hints=hints)
            player.presses(P, screen="PauseScreen")
            wanted = not muted()
            player.xdotool("key", M)
            player.until(lambda wanted=wanted: muted() == wanted, "the mute key")
            player.presses(P, screen="PlayScreen")


def test_a_dead_key_types_its_accent_under_the_mouse_and_after_full_screen(typist):
    on_click = "lambda *_: window.set_fullscreen(True) or note('full')"
    toggle = f"window.push_handlers(on_mouse_press={on_click})"
    with typist(BARE.replace("pyglet.app.run", f"{toggle}\npyglet.app.run")) as player:
        player.use_layout("de")
        window = player.focus()
        player.until(lambda: player.notes, "the start")
        player.xdotool("mousemove", "--window", window, "9", "9", "key", "21", "26")
        player.until(lambda: "text é" in player.notes, "the accent")
        player.xdotool("click", "1")
        player.until(lambda: "full" in player.notes, "full screen")
        player.focus()
        player.xdotool("key", "21", "26")
        player.until(lambda: player.notes.count("text é") == 2, "the accent in full screen")
        assert "text e" not in player.notes
        player.use_layout("us")


def test_no_key_is_lost_or_fatal(typist):
    with typist(BARE) as player:
        window = player.focus()
        player.until(lambda: player.notes, "the start")

        def gives(*steps, notes):
            before = len(player.notes)
            player.xdotool(*steps)
            player.until(lambda: len(player.notes) >= before + len(notes), notes)
            assert player.notes[before:] == notes

        player.use_layout("us")
        root = player.xdotool("search", "--maxdepth", "0", "--name", "")
        away = ("windowfocus", root, "keyup", UP, "windowfocus", window)
        gives("keydown", UP, *away, "key", UP, notes=["up", "up"])
        # Shift is let go first, so that Tab goes down as one keysym and comes up as another.
        shift_tab = ("keydown", SHIFT, "keydown", TAB, "keyup", SHIFT, "keyup", TAB)
        gives(*shift_tab, *shift_tab, notes=["lshift", "tab"] * 2)
        gives("key", "F1", notes=["f1", "text لا"])
        gives("key", "F2", Q, notes=["f2", "q", "text q"])
        player.use_layout("ara")
        gives("key", B, notes=["b", "text لا"])


def test_keys_work_in_a_locale_that_is_not_utf8(typist, environment):
    environment["LC_ALL"] = "C"
    subprocess.run(["setxkbmap", "fr"], env=environment, check=True)
    with typist(BARE) as player:
        player.focus()
        player.until(lambda: player.notes, "the start")
        player.xdotool("key", "11", W)
        player.until(lambda: "w" in player.notes, "the keys")
        assert player.notes[:2] == [["Z", "É", "^"], "2"]
