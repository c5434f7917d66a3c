"""From launch to the first frame, in a real window. It needs a display, or `xvfb-run`."""

import os
import statistics
import subprocess
import sys
import time

from measuring import report

BARE = "import time; print(time.time())"
LAUNCH = """
import gc, os, time
gc.disable()  # as `main` does before these imports
from glowsnake_frontend import __main__
from glowsnake_frontend.platform import display

def create_window(*arguments, create=display.create_window, **keywords):
    window = create(*arguments, **keywords)
    flip = window.flip
    window.flip = lambda: (flip(), print(time.time(), flush=True), os._exit(0))
    return window

display.create_window = create_window
__main__.main()
"""


def seconds_to_print(code: str, *arguments: str) -> float:
    """From launching some code until it prints the time."""
    start = time.time()
    done = subprocess.run([sys.executable, "-c", code, *arguments], check=True, capture_output=True)
    return float(done.stdout) - start


def main() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        report("The first frame", "not measured: no display")
        return
    bare = statistics.median(seconds_to_print(BARE) for _ in range(9))
    report("Python alone", f"{bare:.2f} s")
    for what, arguments in (("the start screen", ()), ("a game", ("play",))):
        seconds = statistics.median(seconds_to_print(LAUNCH, *arguments) for _ in range(9))
        report(f"The first frame of {what}", f"{seconds:.2f} s", "1 s", met=seconds < 1)
