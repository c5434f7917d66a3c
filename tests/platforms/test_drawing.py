"""Windows, fonts and shaders, as far as Linux can stand in for other systems and drivers."""

import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pyglet
import pytest

from glowsnake_frontend.platform.display import create_window
from support.system import require

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def context(hidden_window):
    """A shot in an earlier test closes its own window, which leaves no context current."""
    hidden_window.switch_to()


@pytest.fixture
def open_on(monkeypatch):
    """Asks for the game's window on a make-believe system, and gives the class that made it."""

    def open_on(platform, width, height, scale, taskbar=48):
        screen = mock.Mock(x=0, y=0, width=width, height=height, get_scale=lambda: scale)
        work = SimpleNamespace(left=0, top=0, right=width, bottom=height - taskbar)
        screen._get_monitor_info.return_value.rcWork = work
        free = screen._ns_screen.visibleFrame.return_value
        free.origin = SimpleNamespace(x=0, y=taskbar)
        free.size = SimpleNamespace(width=width, height=height - taskbar - 25)
        display = SimpleNamespace(get_default_screen=lambda: screen)
        for module in "platform.display", "platform.desktop", "platform.pyglet_patches":
            system = SimpleNamespace(platform=platform, modules={})
            monkeypatch.setattr(f"glowsnake_frontend.{module}.sys", system)
        # test_keys.py and test_events.py have these.
        for mend in "_windows_keys", "_mac_keys", "_mac_scrolling", "_mac_full_screen":
            monkeypatch.setattr(f"glowsnake_frontend.platform.pyglet_patches.{mend}", mock.Mock())
        monkeypatch.setattr("pyglet.display.get_display", lambda: display)
        monkeypatch.setattr("pyglet.window.Window", window := mock.Mock())
        create_window((1280, 720), visible=True)
        return window

    return open_on


@pytest.mark.parametrize(
    ("screen", "size"),
    [
        ((3840, 2160, 2), (2560, 1440)),
        ((1920, 1080, 2), (1664, 936)),
        ((1366, 768, 1), (1194, 672)),
    ],
)
def test_the_window_follows_the_scaling_of_windows_as_far_as_it_fits(open_on, screen, size):
    window = open_on("win32", *screen)
    left, top = window.return_value.set_location.call_args.args
    assert window.call_args.args == size
    assert 0 < left < screen[0] - size[0]
    assert 31 * screen[2] <= top < screen[1] - 48 - size[1]


def test_a_mac_quits_by_closing_the_window_and_its_loop_rests(open_on, monkeypatch):
    source = Path(pyglet.__file__).parent / "window" / "cocoa" / "pyglet_delegate.py"
    text = source.read_text("utf-8")
    assert text.count("NSApplication.") == 1
    assert "NSApp = NSApplication.sharedApplication()\n        NSApp.terminate_(self)" in text

    delegate, ticks, handlers = SimpleNamespace(), [], {}
    loop = SimpleNamespace(nsapp_start=ticks.append, nsapp_step=mock.Mock())
    cocoa = SimpleNamespace(pyglet_delegate=delegate)
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa", cocoa)
    monkeypatch.setattr(pyglet, "app", SimpleNamespace(platform_event_loop=loop))
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    window = open_on("darwin", 1440, 900, 2)
    assert window.call_args.args == (1280, 720)
    assert window.return_value.set_location.call_args.args == (80, 94)  # between menus and dock

    delegate.NSApplication.sharedApplication().terminate_(delegate)
    handlers[signal.SIGINT](signal.SIGINT, None)
    assert window.return_value.dispatch_event.call_args_list == [mock.call("on_close")] * 2
    loop.nsapp_start(0)
    assert 0.001 <= ticks[0] <= 0.005


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses a font's full name")
def test_a_mac_is_asked_for_bold_by_the_fonts_full_name(monkeypatch):
    import fontpkg_chakra_petch
    from pyglet.font.ttf import TruetypeInfo

    from glowsnake_frontend.render.overlay import fonts

    monkeypatch.setattr(
        "glowsnake_frontend.platform.pyglet_patches.sys", SimpleNamespace(platform="darwin")
    )
    with mock.patch("pyglet.font.load", wraps=pyglet.font.load) as load:
        fonts.Fonts().line("A", 20, True, 0, None)
    file = TruetypeInfo(str(fontpkg_chakra_petch.ROOT / "files" / "ChakraPetch-Bold.ttf"))
    assert load.call_args.args[0] == file.get_name("name")
    file.close()


def test_a_letter_may_be_larger_than_pyglets_usual_texture():
    from glowsnake_frontend.render.overlay.fonts import Fonts

    line = Fonts().line(" W", 900, True, 0, None)
    assert min(line.glyphs[1][3:5]) > 512


def test_every_shader_passes_the_reference_compiler(tmp_path, monkeypatch):
    """Mesa forgives what the drivers of Apple and AMD refuse."""
    require("glslangValidator", "glslang-tools")
    from glowsnake_frontend.render.board.snake_shader import SnakeShader
    from glowsnake_frontend.render.gl import gpu, sprites
    from glowsnake_frontend.render.gl.sprite_shader import SpriteShader
    from glowsnake_frontend.render.renderer import Renderer

    monkeypatch.setattr(gpu, "Program", program := mock.Mock())
    renderer = Renderer(bytes)
    for bloom in False, True:
        for tiled in False, True:
            renderer._floor._program(bloom=bloom, tiled=tiled)
    for kind in sprites.Kind:  # each build of the sprites' shader is made on first use
        record = sprites.sprite(kind, 0, 0, 1, 1, (1, 1, 1))
        SpriteShader().draw(mock.Mock(), record, {})
    for icons in False, True:  # and so is each of the snakes', with skins and without
        for dressed in False, True:
            SnakeShader(mock.Mock(), mock.Mock())._program(icons, dressed)
    pairs = [call.args for call in program.call_args_list]
    for file in (*ROOT.glob("mods/*/*/*.frag"), *ROOT.glob("plugins/*/*/*.frag")):
        pairs.append((gpu.shader_source("screen.vert"), file.read_text("utf-8")))
    for file in (Path(gpu.__file__).parent / "shaders").iterdir():
        assert any(file.read_text("utf-8") in source for pair in pairs for source in pair), file
    for vertex, fragment in pairs:
        (tmp_path / "a.vert").write_text(vertex, "utf-8")
        (tmp_path / "a.frag").write_text(fragment, "utf-8")
        command = ["glslangValidator", "-l", "a.vert", "a.frag"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout
