"""Drags on X11, which pyglet alone does not survive."""

import subprocess
import sys

DRAG = """
from glowsnake_frontend.platform.display import create_window

window = create_window((64, 64), visible=True)
from pyglet.libs.x11 import xlib

def tell(kind, *data):
    event = xlib.XEvent()
    event.xclient.display = window._x_display
    event.xclient.message_type = window._xdnd_atoms[kind]
    event.xclient.data.l[: len(data) + 1] = [window._window, *data]
    window._event_clientmessage(event)

for offered in window._xdnd_atoms["text/uri-list"], 31:
    tell("XdndEnter", 5 << 24, offered)
    print(window._xdnd_format == offered)
    tell("XdndDrop")
"""


def test_a_drag_of_one_type_is_taken_only_if_it_is_of_files(display, environment):
    command, environment = [sys.executable, "-c", DRAG], environment | {"DISPLAY": display}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (done.stdout.split(), done.returncode) == (["True", "False"], 0), done.stderr
