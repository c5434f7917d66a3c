"""The clipboard on X11, between our window and another program's."""

import ast
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

# Evaluates each line that it is sent and prints the result. Meanwhile it serves its window.
SERVING = """
import select, sys
while True:
    window.display.select()
    if select.select([sys.stdin], [], [], 0.002)[0]:
        result = eval(input())
        window.display.select()
        print(ascii(result), flush=True)
"""

OURS = """
from glowsnake_frontend.platform.display import create_window
window = create_window((64, 64), visible=True)
from glowsnake_frontend.platform.clipboard import copied, copy
"""

# pyglet with no patches, which can also serve any bytes, in pieces as xsel does, or never.
OTHER = """
import time
import pyglet
pyglet.options.shadow_window = False
from ctypes import c_ubyte
from pyglet.libs.x11 import xlib
window = pyglet.window.Window(64, 64, visible=False)
x, copied = window._x_display, window.get_clipboard_text

def offer(*pieces):
    def answer(event):
        asked = event.xselectionrequest
        def put(kind, data):
            array = (c_ubyte * len(data)).from_buffer_copy(data)
            xlib.XChangeProperty(x, asked.requestor, asked.property, kind, 8, 0, array, len(data))
        put(*((window._incr_atom, b"?") if pieces[1:] else (asked.target, pieces[0])))
        reply = xlib.XEvent()
        reply.type = xlib.SelectionNotify
        for field in "requestor", "selection", "target", "property":
            setattr(reply.xselection, field, getattr(asked, field))
        xlib.XSendEvent(x, asked.requestor, 0, 0, reply)
        for piece in (*pieces, b"") if pieces[1:] else ():
            while window.get_single_property(asked.requestor, asked.property, 0)[2]:
                time.sleep(0.001)
            put(asked.target, piece)
            xlib.XFlush(x)
        if pieces[1:]:
            time.sleep(0.02)  # so that it comes during the next paste
            xlib.XSendEvent(x, asked.requestor, 0, 0, reply)
            xlib.XFlush(x)
            time.sleep(0.02)
    window.set_clipboard_text("")
    window._event_handlers[xlib.SelectionRequest] = answer if pieces else None
"""


@pytest.fixture(scope="module")
def programs(display):
    def start(program):
        process = subprocess.Popen(
            [sys.executable, "-c", program + SERVING],
            env={**os.environ, "DISPLAY": display},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        stack.enter_context(process)
        stack.callback(process.kill)

        def ask(expression):
            print(expression, file=process.stdin, flush=True)
            return ast.literal_eval(process.stdout.readline())

        return ask

    with ExitStack() as stack:
        yield start(OURS), start(OTHER)


@pytest.mark.parametrize("text", ["Größe ü · 🐍", "glow1-é" * 15_000], ids=["short", "long"])
def test_another_program_pastes_all_of_a_copy(programs, text):
    ours, other = programs
    ours(f"copy({text!a})")
    assert other("copied()") == ours("copied()") == text


def test_a_copy_outlasts_full_screen_until_another_is_made(programs):
    ours, other = programs
    ours("copy('ours')")
    ours("window.set_fullscreen(True)")
    assert other("copied()") == "ours"
    other("offer(b'theirs')")
    assert ours("copied()") == "theirs"
    ours("window.set_fullscreen(False)")
    assert ours("copied()") == "theirs"


@pytest.mark.parametrize(
    ("pieces", "text"),
    [([b"Gr\xf6e"], "Gr\ufffde"), ([b"a" * 4000, b"\xc3", b"\xa9"], "a" * 4000 + "é")],
    ids=["not UTF-8", "in pieces"],
)
def test_whatever_another_program_has_copied_is_pasted(programs, pieces, text):
    ours, other = programs
    other(f"offer(*{pieces})")
    assert ours("copied(), copied()") == (text, text)


def test_a_program_that_never_answers_does_not_hang_the_window(programs):
    ours, other = programs
    other("offer()")
    patches = "sys.modules['glowsnake_frontend.platform.pyglet_patches']"
    ours(f"setattr({patches}, '_CLIPBOARD_PATIENCE_S', 0.05)")
    assert ours("copied()") == ""
