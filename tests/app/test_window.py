"""The real program in a real window, under Xvfb, with real keys."""

import subprocess
import sys
from array import array
from contextlib import ExitStack

import pytest
from PIL import Image

from support.desk import PATIENCE_S, Desk
from support.modding import write_mod
from support.system import require, require_library

GLOWSNAKE = [sys.executable, "-c", "from glowsnake_frontend.cli import main; main()"]

# A long corridor, strewn with food: there is time to turn, and any turn ends at an edge.
MOD = """
[food.crumb]
weight = 0
effects = { score = 1 }

[ruleset.corridor]
size = [160, 7]
interval_ms = 100
spawn.main = { count = 900, foods = { crumb = 1 } }
"""

PLUGIN = """
import os

from glowsnake import hookimpl


def note(line):
    with open(os.environ["WITNESS"], "a") as file:
        print(line, file=file)


@hookimpl
def game_started():
    note("started")


@hookimpl
def snake_moved(snake):
    note(f"moved {snake.heading}")


@hookimpl
def food_eaten():
    note("ate")


@hookimpl
def snake_died(cause):
    note(f"died {cause}")
"""


class Player(Desk):
    """Reads what a mod notes down about the game."""

    def __init__(self, process, environment, notes):
        super().__init__(process, environment)
        self._notes = notes
        self._read = 0

    def sets_off(self):
        """A game waits until its player steers."""
        self.sees("moved right", pressing="Right")

    def leaves(self):
        self.xdotool("key", "Escape", "q", "Escape")
        assert self.process.wait(PATIENCE_S) == 0

    def sees(self, note, *, pressing=None):
        """Wait for a note that comes after the last one seen."""

        def seen():
            notes = self._notes.read_text().splitlines()
            if note in notes[self._read :]:
                self._read = notes.index(note, self._read) + 1
                return True
            if pressing:
                self.xdotool("key", pressing)
            return False

        self.until(seen, note)


@pytest.fixture
def launch(display, environment, tmp_path):
    require("xdotool", "xdotool")
    mod, notes = tmp_path / "witness", tmp_path / "notes.txt"
    write_mod(mod, MOD, PLUGIN)
    environment |= {"DISPLAY": display, "WITNESS": str(notes)}
    command = [*GLOWSNAKE, "play", "--mods", str(mod), "--ruleset", "corridor", "--seed", "1"]
    with ExitStack() as stack:

        def launch(*flags, **variables):
            notes.write_text("")
            process = subprocess.Popen(
                [*command, *flags], env=environment | variables, stderr=subprocess.PIPE, text=True
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return Player(process, environment, notes)

        yield launch


def test_a_player_turns_eats_dies_starts_again_and_leaves(launch, tmp_path):
    player = launch()
    player.sees("started")
    player.focus()
    player.sets_off()
    player.xdotool("key", "Up")
    player.sees("moved up")
    player.sees("ate")
    player.sees("died edge")

    player.sees("started", pressing="Return")
    player.sets_off()
    player.xdotool("key", "s")
    player.sees("moved down")
    player.sees("died edge")

    # Out through the result and the title, which starts a game of its own.
    player.xdotool("key", "Escape", "Escape", "Escape")
    assert player.process.wait(PATIENCE_S) == 0
    assert player.process.stderr.read() == ""
    assert len(list((tmp_path / "home/replays").iterdir())) == 2


def test_a_recording_has_sound_after_a_meal_and_none_once_muted(launch, tmp_path):
    require_library("openal", "libopenal1")
    chime = write_mod(tmp_path / "chime", '[sound.gulp]\ncue = "eat"\nnotes = [[440, 0.3]]')
    recording, settings = tmp_path / "out.wav", tmp_path / "alsoft.conf"
    settings.write_text(f"[general]\nsample-type=int16\n[wave]\nfile={recording}\n")

    def loudest():
        data = recording.read_bytes().partition(b"data")[2][4:] if recording.exists() else b""
        return max(array("h", data[: len(data) // 2 * 2]), default=0)

    def listen():
        flags = ("--without", "sounds", "--without", "music", "--mods", str(chime))
        audio = {"ALSOFT_CONF": str(settings), "ALSOFT_DRIVERS": "wave"}
        player = launch(*flags, **audio)
        player.sees("started")
        player.focus()
        return player

    player = listen()
    assert loudest() == 0
    player.sets_off()
    player.sees("ate")
    player.until(lambda: loudest() > 3000, "a sound")
    player.xdotool("key", "m")
    player.leaves()

    recording.unlink()
    player = listen()
    player.sets_off()
    for _ in range(5):
        player.sees("ate")
    assert loudest() == 0
    player.xdotool("key", "m")
    player.until(lambda: loudest() > 3000, "the sound to come back")


def test_a_recording_has_music_until_it_is_muted(launch, tmp_path):
    require_library("openal", "libopenal1")
    recording, settings = tmp_path / "out.wav", tmp_path / "alsoft.conf"
    settings.write_text(f"[general]\nsample-type=int16\n[wave]\nfile={recording}\n")

    def latest():
        data = recording.read_bytes()[200:] if recording.exists() else b""
        return max(array("h", data[: len(data) // 2 * 2][-20_000:]), default=0)

    player = launch("--without", "sounds", ALSOFT_CONF=str(settings), ALSOFT_DRIVERS="wave")
    player.until(lambda: latest() > 1000, "the music")
    player.focus()
    player.xdotool("key", "m")
    player.until(lambda: latest() < 2, "silence")


def test_with_no_audio_device_the_game_runs_and_takes_up_a_first_mod(launch, tmp_path):
    player = launch(ALSOFT_DRIVERS="absent")
    player.sees("started")
    player.focus()
    player.sets_off()
    player.sees("ate")
    assert not (tmp_path / "home/mods").exists()
    write_mod(tmp_path / "home/mods/echo", python=PLUGIN.replace('"ate"', '"echo"'))
    player.sees("echo")
    player.leaves()
    assert "Traceback" not in player.process.stderr.read()


def advice(environment, *, command=GLOWSNAKE):
    done = subprocess.run(
        [*command, "play"], env=environment, capture_output=True, text=True, timeout=PATIENCE_S
    )
    assert done.returncode == 1
    (sentence,) = done.stderr.splitlines()
    return sentence


def without(library=""):
    """The command, unable to load any system library that has this in its name."""
    name = f"'absent-' * ({library!r} in name) + name"
    hide = f"import ctypes; ctypes.cdll.LoadLibrary = lambda name: ctypes.CDLL({name}); "
    return [*GLOWSNAKE[:2], hide + GLOWSNAKE[2]]


linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


@linux
def test_no_display_gets_advice(environment):
    for name in "GL", "Xrender", "fontconfig":
        require_library(name, f"lib{name.lower()}1")  # else the advice is to install that first
    assert "no display" in advice(environment)


@linux
def test_a_missing_library_gets_advice(environment):
    sentence = advice(environment, command=without())
    assert "install the packages libgl1" in sentence


@linux
@pytest.mark.parametrize("library", ["GL", "X11", "Xrender", "fontconfig", "freetype"])
def test_each_library_is_named_when_it_alone_is_missing(library, display, environment):
    sentence = advice({**environment, "DISPLAY": display}, command=without(library))
    assert f'"{library}" not found' in sentence


def test_an_old_opengl_gets_advice(display, environment):
    sentence = advice({**environment, "DISPLAY": display, "MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert "OpenGL 3.3" in sentence
    assert "libgl1-mesa-dri" in sentence


@pytest.mark.usefixtures("hidden_window")
def test_a_shot_needs_no_display_and_no_more_than_opengl_3_3(environment, tmp_path):
    environment |= {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    path = tmp_path / "shot.png"
    command = [*GLOWSNAKE, "shot", str(path), "--size", "641x361", "--at-ms", "3000"]
    subprocess.run(command, env=environment, check=True, timeout=PATIENCE_S)
    with Image.open(path) as picture:
        assert picture.size == (641, 361)
        assert len(picture.getcolors(641 * 361)) > 2000
