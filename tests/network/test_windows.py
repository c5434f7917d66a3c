"""Two real windows, each on a display of its own, play each other by real keys."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

from PIL import ImageGrab

from support.modding import write_files, write_mod
from support.network import CODE, LOOPBACK, PATIENCE_S, until
from support.system import require

FLOOR = (0, 40, 20)
MOD = """
[theme.moss]
floor = "#002814"
glow = 0

[ruleset.duet]
theme = "moss"
size = [20, 12]
walls = "wrap"
collisions = "ghost"
seats = ["human"]
"""
PLUGIN = """
from glowsnake import hookimpl


@hookimpl
def snake_moved(game):
    if [snake.heading for snake in game.snakes] == ["down", "up"]:
        game.end()
"""


class Window:
    def __init__(self, stack, home, *arguments):
        def start(command, **more):
            process = stack.enter_context(subprocess.Popen(command, text=True, **more))
            stack.callback(process.terminate)
            return process

        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "480x360x24", "-nolisten", "tcp"]
        self.display = (
            ":" + start([*xvfb, "-noreset"], stdout=subprocess.PIPE).stdout.readline().strip()
        )
        write_files(home, {"config.toml": '[options]\nglow = "off"\nmuted = true'})
        kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self._environment = kept | {"DISPLAY": self.display, "GLOWSNAKE_HOME": str(home)}
        command = [sys.executable, "-m", "glowsnake_frontend", *map(str, arguments)]
        self.process = start(command, env=self._environment, stderr=subprocess.PIPE)

    def xdotool(self, *words):
        assert self.process.poll() is None, self.process.stderr.read()
        done = subprocess.run(["xdotool", *words], env=self._environment, capture_output=True)
        return done.stdout.decode().strip()

    def focus(self):
        found = until(lambda: self.xdotool("search", "--onlyvisible", "--name", "^Glowsnake$"))
        self.xdotool("windowsize", found, "480", "360", "windowmove", found, "0", "0")
        self.xdotool("windowfocus", "--sync", found)

    def shows_the_game(self):
        colors = ImageGrab.grab(xdisplay=self.display).convert("RGB").getcolors(480 * 360)
        return max(abs(a - b) for a, b in zip(max(colors)[1], FLOOR, strict=True)) < 3


def test_two_windows_play_each_other(tmp_path):
    require("Xvfb", "xvfb")
    require("xdotool", "xdotool")
    mod, replays = write_mod(tmp_path / "duet", MOD, PLUGIN), tmp_path / "host" / "replays"
    with ExitStack() as stack:
        door = ("--bind", LOOPBACK, "--port", 0, "--code", CODE)
        host = Window(stack, tmp_path / "host", "host", *door, "--mods", mod, "--ruleset", "duet")
        host.process.stderr.readline()
        invitation = host.process.stderr.readline().removeprefix("Invitation: ")
        host.focus()
        guest = Window(stack, tmp_path / "guest", "join", invitation)
        guest.focus()  # it has a window only once it is in the lobby

        host.xdotool("key", "Return")
        until(lambda: host.shows_the_game() and guest.shows_the_game())
        host.xdotool("key", "Down")
        guest.xdotool("key", "Up")
        until(lambda: list(replays.glob("duet-*")))

        until(lambda: not guest.shows_the_game())  # the result dims it
        host.xdotool("key", "r")
        until(guest.shows_the_game)
        for window in host, guest:
            window.process.terminate()
            assert window.process.communicate(timeout=PATIENCE_S)[1] == ""
    kept = sorted(path.name for path in (tmp_path / "guest").iterdir())
    assert kept == ["choices.json", "config.toml", "logs"]
    chosen = json.loads((tmp_path / "guest/choices.json").read_text())
    place = {"window": [480, 360], "window_corner": [0, 0], "window_maximised": False}
    assert chosen == {"format": 1, **place}
