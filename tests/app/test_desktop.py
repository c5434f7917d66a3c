"""The window on a desktop: its frames, its size, its icon and its text."""

import json
import subprocess
import sys
from itertools import cycle
from types import SimpleNamespace
from unittest import mock

import pyglet
import pytest
from PIL import Image

import glowsnake
from glowsnake_frontend.platform import desktop
from glowsnake_frontend.platform.desktop import PlaceFollower, Placement
from glowsnake_frontend.player.choices import recall_window, remember_window
from glowsnake_frontend.render.gl.quality import Quality
from support.desk import PATIENCE_S, Desk
from support.modding import write_files
from support.system import require, require_library


@pytest.mark.parametrize(
    ("reported", "rate"), [(60, 60), (143.9, 143.9), (30, 30), (0, 60), (None, 60)]
)
def test_frames_keep_to_the_monitor_however_sleep_overshoots(
    hidden_window, monkeypatch, reported, rate
):
    from glowsnake_frontend.app import frame_clock

    now, late = [100.0], cycle([0.0003, 0.002, 0.0011])
    clock = pyglet.clock.Clock(lambda: now[0])
    monkeypatch.setattr(frame_clock, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    monkeypatch.setattr(pyglet.clock, "_default", clock)

    def monitor(x, hertz):
        mode = None if hertz is None else SimpleNamespace(rate=hertz)
        return SimpleNamespace(x=x, y=0, width=1920, height=1080, get_mode=lambda: mode)

    def draw(_seconds):
        now[0] += 0.003

    window = mock.Mock(fullscreen=False, get_location=lambda: (1800, 0), draw=mock.Mock(wraps=draw))
    window.get_size.return_value = (800, 600)
    window.display.get_screens.return_value = [monitor(0, 75), monitor(1920, reported)]
    app = mock.Mock(still=False)
    app.screen.works_on_mods = False
    app.session.options = SimpleNamespace(full_screen=False, glow="auto")
    frames = frame_clock.FrameClock(app, window)

    def run_until(moment):
        while now[0] < moment:
            clock.tick()
            now[0] += clock.get_sleep_time(True) + next(late)

    frames.wake()
    frames.on_move(1800, 0)
    run_until(100.5)
    before = window.draw.call_count
    run_until(103.5)
    assert window.draw.call_count - before == pytest.approx(3 * rate, abs=1.5)
    assert frames.quality_limiter.quality is Quality.HIGH


def test_the_window_fits_follows_the_scale_keeps_its_size_and_has_an_icon(
    display, environment, tmp_path
):
    require("xdotool", "xdotool")
    require("xprop", "x11-utils")
    require_library("openal", "libopenal1")
    environment |= {"DISPLAY": display, "ALSOFT_DRIVERS": "alsa", "ALSA_CONFIG_PATH": "/missing"}

    log = tmp_path / "home/logs/glowsnake.log"
    write_files(
        tmp_path / "home", {"config.toml": '[options]\nglow = "off"\nreduced_motion = true'}
    )

    def xprop(*words):
        command = ["xprop", *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    def opened(then):
        command = [sys.executable, "-m", "glowsnake_frontend"]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as game:
            try:
                desk = Desk(game, environment)
                window = desk.focus()
                size = desk.xdotool("getwindowgeometry", window).split()[-1]
                desk.until(lambda: "32 x 32" in xprop("-id", window, "_NET_WM_ICON"), "the icon")
                desk.until(lambda: "ALSA lib" in log.read_text(), "the sound's failure in the log")
                desk.xdotool(*then(window), "key", "Escape")
                assert (game.wait(PATIENCE_S), game.stderr.read()) == (0, "")
            finally:
                game.kill()
        return size

    xprop("-root", "-f", "_NET_WORKAREA", "32c", "-set", "_NET_WORKAREA", "0,0,800,408")
    assert opened(lambda window: ("windowsize", "--sync", window, "500", "380")) == "640x360"
    assert json.loads((tmp_path / "home/choices.json").read_text())["window"] == [500, 380]
    xprop("-root", "-remove", "_NET_WORKAREA")
    xprop("-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t120.0")
    assert opened(lambda window: ()) == "625x475"


@pytest.mark.parametrize(
    ("stored", "shown"), [([90, 70], "90,70"), ([700, 500], "480,360"), ([5000, 70], "0,0")]
)
def test_the_window_reopens_where_it_was_or_on_a_screen_that_exists(
    display, environment, stored, shown
):
    program = (
        "from glowsnake_frontend.platform.display import create_window\n"
        f"window = create_window((320, 240), visible=True, corner={tuple(stored)})\n"
        "print(*window.get_location(), sep=',')"
    )
    environment |= {"DISPLAY": display}
    subprocess.run(["xprop", "-root", "-remove", "RESOURCE_MANAGER"], env=environment, check=True)
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )
    assert (done.stdout.strip(), done.stderr) == (shown, "")


@pytest.fixture
def full_hd(monkeypatch):
    """A screen with a taskbar at its foot."""
    for system in "_x11", "_windows", "_mac":
        monkeypatch.setattr(desktop, system, lambda screen: (0, 0, 1920, 1040))
    return SimpleNamespace(x=0, y=0, width=1920, height=1080, get_scale=lambda: 1)


@pytest.fixture
def after_moving(full_hd, monkeypatch):
    """Moves a window that opened at 100,100, and gives the place that would be stored."""
    window = mock.Mock(fullscreen=False, screen=full_hd)
    window.display.get_screens.return_value = [full_hd]
    window.get_size = window.get_framebuffer_size = mock.Mock(return_value=(800, 600))
    monkeypatch.setattr(desktop, "time", clock := mock.Mock(**{"monotonic.return_value": 0}))
    follower = PlaceFollower(window, Placement((800, 600), (100, 100)))

    def after_moving(*corner, size=(800, 600), seconds_later=5):
        clock.monotonic.return_value += seconds_later
        window.get_location.return_value, window.get_size.return_value = corner, size
        window.push_handlers.call_args.kwargs["on_move"](0, 0)
        return follower.changed()

    return after_moving


def test_a_move_is_remembered_but_not_a_title_bars_offset_or_minimising(home, after_moving):
    moved = Placement((800, 600), (-1500, 40))
    assert after_moving(102, 130) is None
    assert after_moving(-1500, 40) == after_moving(-32000, -32000) == moved
    remember_window(moved)
    assert recall_window() == moved


def test_a_maximised_window_keeps_the_place_that_it_had_before(home, after_moving):
    maximised = Placement((800, 600), (300, 200), maximised=True)
    after_moving(300, 200)
    after_moving(0, 23)  # some window managers move it first
    assert after_moving(0, 23, size=(1920, 1017), seconds_later=0.02) == maximised
    remember_window(maximised)
    assert recall_window() == maximised
    assert after_moving(0, 23, size=(960, 1017)) == Placement((960, 1017), (0, 23))


def test_a_window_at_an_edge_stays_there_unless_its_title_bar_would_be_hidden(full_hd):
    room = desktop.room_on(full_hd, snug=True)
    assert desktop.corner_within(room, (960, 1017), (0, 23)) == (0, 23)
    assert desktop.corner_within(room, (800, 600), (0, 0)) == (0, 18)


def test_small_text_grows_as_far_as_it_has_room(studio, monkeypatch):
    scene = glowsnake.load().new_game().scene()

    def widths():
        layer = studio.renderer.begin(studio.renderer.animation(scene), (960, 720)).front
        usual = layer.measure("Reduced motion", 14)
        return usual, layer.measure("PAUSED", 56), layer

    small, heading, _ = widths()
    monkeypatch.setattr(studio.renderer.accessibility, "text_size", 1.3)
    grown, same_heading, layer = widths()
    assert (grown / small, same_heading) == (pytest.approx(1.3, abs=0.1), heading)
    assert layer.text("Reduced motion", 0, 0, 14, (1, 1, 1), room=small + 1) <= small + 1
    assert sum(map(len, layer.glyphs.values())) == len("Reduced motion")


def test_a_shot_obeys_the_colour_blind_option(hidden_window, tmp_path):
    from glowsnake_frontend.app.screenshot import _draw

    def colors():
        game = glowsnake.load(player=True).new_game(seats=["human"] * 2, seed=1)
        hidden_window.switch_to()
        picture = Image.frombytes("RGB", (480, 360), _draw(game, (480, 360), 0, {}))
        safe = bytes.fromhex(game.scene(color_blind=True).snakes[1].color[1:7])
        found = picture.getcolors(2**20)
        return sum(
            n for n, rgb in found if all(abs(a - b) < 16 for a, b in zip(rgb, safe, strict=True))
        )

    usual = colors()
    glowsnake.edit_config({("options", "color_blind"): True})
    assert colors() > usual + 20
