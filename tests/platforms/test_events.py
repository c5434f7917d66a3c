"""Scrolling, text, full screen and errors, as Windows and macOS really send them."""

import ctypes
import errno
import logging
import subprocess
import sys
from types import MethodType, ModuleType, SimpleNamespace
from unittest import mock

import pyglet
import pytest

import glowsnake
from glowsnake_frontend.platform import log_file, pyglet_patches
from support.other_systems import source_of

pytestmark = pytest.mark.usefixtures("hidden_window")
MAC_VIEW = "window/cocoa/pyglet_view.py"
AS_IT_IS = SimpleNamespace(method=lambda _: lambda function: function)


@pytest.fixture
def scrolled(open_app, monkeypatch):
    """A window whose events reach the app, and the steps that the screen is given."""
    app, steps = open_app(glowsnake.load(), "classic").app, []
    monkeypatch.setattr(app.screen, "on_scroll", lambda x, y, step: steps.append(step))
    window = mock.Mock(_mouse_x=5, _mouse_y=5)
    window.dispatch_event = lambda name, *values: getattr(app.controls, name)(*values)
    return window, steps


def test_a_touchpad_on_windows_scrolls_as_far_as_a_wheel(scrolled):
    window, steps = scrolled
    scope = {"c_short": ctypes.c_short, "constants": mock.Mock(WHEEL_DELTA=120)}
    scope["Win32EventHandler"] = AS_IT_IS.method
    wheel = source_of("window/win32/__init__.py", "_event_mousewheel", scope)
    for delta in [12] * 25 + [-120, -360] + [-8] * 14:
        wheel(window, 0, (delta & 0xFFFF) << 16, 0)
    assert steps == [1, 1, -1, -1, -1, -1]


def test_a_mac_scrolls_the_right_way_by_touchpad_and_by_a_slow_notch(scrolled, monkeypatch):
    window, steps = scrolled
    view = ModuleType("pyglet_view")
    vars(view).update(PygletView=AS_IT_IS, getMousePosition=lambda *_: (5, 5))
    source_of(MAC_VIEW, "getMouseDelta", vars(view))
    wheel = source_of(MAC_VIEW, "scrollWheel_", vars(view))
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa", SimpleNamespace(pyglet_view=view))
    pyglet_patches._mac_scrolling()

    def event(kind, up, precise):
        answers = {"type": kind, "deltaX": 0, "deltaY": up, "hasPreciseScrollingDeltas": precise}
        return mock.Mock(**{f"{name}.return_value": value for name, value in answers.items()})

    for up, precise in [(0.2, True)] * 12 + [(-0.100006, False)]:
        wheel(SimpleNamespace(_window=window), event(22, up, precise))
    assert steps == [1, 1, -1]
    assert view.getMouseDelta(event(5, 3, False)) == (0, -3)


@pytest.mark.parametrize("text_first", [False, True])
def test_only_the_key_that_opens_a_screen_does_not_type_in_it(open_app, monkeypatch, text_first):
    from pyglet.window import key

    app, typed = open_app(glowsnake.load(), "classic").app, []
    playing = app.screen

    def press(letter):
        events = [
            (app.controls.on_key_press, getattr(key, letter.upper()), 0),
            (app.controls.on_text, letter),
        ]
        for handler, *values in reversed(events) if text_first else events:
            handler(*values)

    press("p")
    assert app.screen is not playing
    monkeypatch.setattr(app.screen, "on_text", typed.append)
    app.controls.on_text("p")  # it repeats while it is held
    press("j")
    assert typed == ["j"]


def test_a_retina_window_leaves_full_screen_at_its_old_size():
    from pyglet.window import BaseWindow

    window = mock.Mock(_fullscreen=False, fullscreen=False, _width=800, _height=600, scale=2.0)
    window.get_size = lambda: (window._width * 2, window._height * 2)
    window._set_fullscreen_mode.return_value, window._windowed_location = (1440, 900), None
    window.get_location.return_value = (9, 9)
    window.set_fullscreen = MethodType(BaseWindow.set_fullscreen, window)
    pyglet_patches._mac_full_screen(window)
    for on in True, False, True, False:
        window.set_fullscreen(on)
        window.fullscreen = on
    assert (window._width, window._height) == (800, 600)


def test_an_error_in_the_m1s_clock_ends_the_loop_and_is_raised(monkeypatch):
    loop = SimpleNamespace(nsapp_step=lambda: 1 / 0)
    loop.nsapp_start = lambda _: ctypes.CFUNCTYPE(None)(lambda: loop.nsapp_step())()
    monkeypatch.setattr(pyglet, "app", mock.Mock(platform_event_loop=loop))
    pyglet_patches._mac_loop()
    with pytest.raises(ZeroDivisionError):
        loop.nsapp_start(0)
    pyglet.app.exit.assert_called_once()


def test_an_error_that_a_callback_swallows_is_logged(monkeypatch, caplog):
    monkeypatch.setattr(sys, "unraisablehook", log_file._swallowed)
    with caplog.at_level(logging.INFO, log_file.log.name):
        ctypes.CFUNCTYPE(None)(lambda: 1 / 0)()
    assert "ZeroDivisionError" in caplog.text


def test_a_closed_pipe_on_windows_ends_the_command_quietly():
    program = f"""
import sys, types
from glowsnake_frontend import cli
def write(**_):
    raise OSError({errno.EINVAL}, "Invalid argument")
cli.glowsnake, cli.sys = write, types.SimpleNamespace(**vars(sys) | {{"platform": "win32"}})
cli.main()"""
    command = [sys.executable, "-c", program]
    piped = subprocess.run(command, capture_output=True, text=True)
    assert (piped.returncode, piped.stderr) == (1, "")

    unpiped = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert "crashed" in unpiped.stderr
