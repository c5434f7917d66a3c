"""Whatever is pressed, wherever, at whatever size, nothing raises."""

import itertools
import random

import pytest

from glowsnake import GlowsnakeError
from glowsnake_frontend.screens import places
from support.mod_screens import clipboard, finish  # noqa: F401
from support.sitting import targets

KEYS = [
    *["UP", "DOWN", "LEFT", "RIGHT", "TAB"] * 4,
    *["ENTER", "ESCAPE"] * 3,
    *[
        "SPACE",
        "BACKSPACE",
        "DELETE",
        "HOME",
        "END",
        "PAGEUP",
        "PAGEDOWN",
        "INSERT",
        "SHIFT+TAB",
        "CTRL+Z",
        "CTRL+Y",
    ],
    *["P", "R", "E", "M", "W", "A", "S", "D", "I", "J", "K", "L", "_1", "F3", "F5", "F9"],
]
TEXTS = ["0", "7", "-", ".", ":", " ", "x", "'", "蛇", "🐍", "\t", "²", "٣"]
SIZES = [(1, 1), (480, 360), (200, 500), (700, 90)]


@pytest.mark.usefixtures("clipboard")
def test_five_thousand_random_keys_clicks_and_resizes(launch, sprint, monkeypatch):
    from glowsnake_frontend.app import navigation  # it needs a window

    def go_to(place, host):
        if place in (places.HOST, places.JOIN):  # a monkey has no business on the network
            raise GlowsnakeError("Not today.")
        navigation.go_to(place, host)

    monkeypatch.setattr("glowsnake_frontend.app.app.go_to", go_to)
    monkeypatch.setattr("click.launch", lambda _: 0)
    monkeypatch.setattr("pyglet.app.exit", lambda: None)
    sitting, chance, seen = launch(), random.Random(6), set()
    app = sitting.app
    monkeypatch.setattr(app.renderer, "draw", lambda _, draw=app.renderer.draw: paint(draw, _))

    def paint(draw, frame):
        """Every frame is laid out, but in software there is time to paint only some."""
        if chance.random() < 0.03:
            draw(frame)

    def point():
        boxes = list(targets(app.screen).values())
        anywhere = (-5, -5, sitting.size[0] + 10, sitting.size[1] + 10)
        left, top, width, height = chance.choice([anywhere, *boxes])
        return left + chance.random() * width, top + chance.random() * height

    def wander():
        """The start screen is seldom reached by chance, so make the most of it."""
        app.set_option("language", "en")  # the monkey may have chosen another
        sitting.app.show_title()
        app.open(getattr(places, next(names)))

    names = itertools.cycle(["MODS", "SETTINGS", "NEW_GAME", "SCOREBOARD", "REPLAYS", "EDITOR"])
    moves = {
        wander: 0.4,
        lambda: sitting.press(chance.choice(KEYS)): 50,
        lambda: sitting.type(chance.choice(TEXTS)): 12,
        lambda: sitting.click(*point(), chance.choice(["LEFT", "LEFT", "RIGHT"])): 20,
        lambda: sitting.drag(point(), point()): 3,
        lambda: app.controls.on_mouse_scroll(*point(), 0, chance.choice([-3, -0.2, 1])): 3,
        lambda: setattr(sitting, "size", chance.choice(SIZES)): 3,
        lambda: sitting.wait(4 if sitting.screen == "PlayScreen" else 0.2): 3,
    }
    for move in chance.choices(list(moves), list(moves.values()), k=5000):
        move()
        finish(sitting)  # or another thread's speed would decide where the monkey goes
        app.update(0.02)
        if chance.random() < 0.3:
            app.on_draw()
        seen.add(sitting.screen.removesuffix("Screen"))
    menus = "Title Gallery Setup Settings Mods Scoreboard Files Play Pause Editor GameOver Replay"
    assert seen >= set(menus.split())
