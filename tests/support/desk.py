"""The real program in a real window, under Xvfb."""

import os
import subprocess
import time

import pytest

from support.system import require

PATIENCE_S = 30


@pytest.fixture(scope="module")
def display():
    require("Xvfb", "xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.fixture
def environment(tmp_path):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    return {**kept, "GLOWSNAKE_HOME": str(tmp_path / "home"), "ALSOFT_DRIVERS": "null"}


class Desk:
    """Sits at a running game, with its keyboard and mouse."""

    def __init__(self, process, environment):
        self.process = process
        self._environment = environment

    def xdotool(self, *words):
        done = subprocess.run(
            ["xdotool", *words], env=self._environment, capture_output=True, text=True
        )
        return done.stdout.strip()

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_S
        while not (answer := condition()):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.02)
        return answer

    def focus(self):
        search = ("search", "--onlyvisible", "--name", "^Glowsnake$")
        window = self.until(lambda: self.xdotool(*search), "the window")
        self.xdotool("windowfocus", "--sync", window)
        return window
