"""The window's app, with keys pressed in this process and a clock that the test turns."""

from functools import cache

import pytest
from PIL import Image

from glowsnake import GlowsnakeError, load
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.platform.display import create_window
from glowsnake_frontend.player.choices import Plan, recall
from glowsnake_frontend.player.session import Session
from support.modding import write_mod
from support.system import lacking

READING_S = 1.62


class Sitting:
    def __init__(self, app, size):
        self.app = app
        self.size = size
        self.starts_games = True
        """Whether, as time passes, the people steer straight on in a game that waits for them."""
        self._held = (None, 0)

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def game(self):
        return self.app.screen.match.game

    @property
    def now_ms(self):
        return self.game.scene().now_ms

    @property
    def notices(self):
        return "\n".join(self.app.notices.texts)

    def press(self, *names):
        from pyglet.window import key

        for name in names:
            *held, last = name.split("+")
            modifiers = sum(getattr(key, f"MOD_{each}") for each in held)
            self.app.controls.on_key_press(getattr(key, last), modifiers)
            self.app.controls.on_key_release(getattr(key, last), modifiers)

    def type(self, text):
        for letter in text:
            self.app.controls.on_text(letter)

    def click(self, x, y, button="LEFT"):
        from pyglet.window import mouse

        self.app.controls.on_mouse_press(x, self.size[1] - y, getattr(mouse, button), 0)
        self.app.controls.on_mouse_release(x, self.size[1] - y, getattr(mouse, button), 0)

    def drag(self, start, end):
        from pyglet.window import mouse

        controls, height = self.app.controls, self.size[1]
        controls.on_mouse_press(start[0], height - start[1], mouse.LEFT, 0)
        controls.on_mouse_drag(end[0], height - end[1], 0, 0, mouse.LEFT, 0)
        controls.on_mouse_release(end[0], height - end[1], mouse.LEFT, 0)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.tick(0.05)
        self.app.on_draw()

    def tick(self, seconds):
        """One frame, which is not drawn."""
        screen, (last, waited) = self.app.screen, self._held
        animation = screen.match.animation
        held = getattr(screen, "held", False) and not (animation.holding or animation.scene.choice)
        self._held = (screen, (waited if screen is last else 0) + seconds if held else 0)
        if self.starts_games and self._held[1] >= READING_S:
            self.start()
        self.app.update(seconds)

    def start(self):
        """Every person steers straight on."""
        screen = self.app.screen
        looking = {snake.seat: snake.looking for snake in self.game.scene().snakes}
        for seat in screen.key_sets:
            screen.command(seat, looking[seat])

    def row(self, label):
        return next(row for row in self.app.screen.form.rows if row.label == label)

    def go_to(self, label):
        """Press Tab until this row of a form has the focus, and let it scroll into sight."""
        form = self.app.screen.form
        for _ in range(len(form.rows) + len(form.buttons)):
            if form.row and form.row.label == label:
                return form.row
            self.press("TAB")
        raise AssertionError(f"no row is called {label}")

    def pick(self, label):
        """Click on a button, a button or a row."""
        self.wait(0.6)
        left, top, width, height = targets(self.app.screen)[label]
        self.click(left + width * 0.8, top + height / 2)

    def open(self, label):
        """Click on what the start screen offers, itself or one step on."""
        for way in "", "More", "Make", "New game":
            if way:
                self.pick(way)
            self.wait(0.6)
            if label in targets(self.app.screen):
                return self.pick(label)
            if way:
                self.press("ESCAPE")
        raise AssertionError(f"the start screen does not lead to {label}")

    def card(self, name):
        """Walk from New game's first page to a card, through its group if need be."""
        gallery = self.app.screen
        if name not in [card.name for card in gallery.cards]:
            (place, *_) = (n for n, way in enumerate(gallery.ways_on) if name in way.contents)
            self.press("HOME", *["RIGHT"] * (len(gallery.cards) + place), "ENTER")
        cards = self.app.screen.cards
        place = [card.name for card in cards].index(name)
        self.press("HOME", *["RIGHT"] * place)
        return cards[place]

    def heard(self):
        """The sounds, and their strengths, that were asked for since the last call."""
        waiting, self.app.speaker.waiting = self.app.speaker.waiting, {}
        return {sound.partition(":")[2]: strength for sound, strength in waiting.items()}

    def picture(self):
        """The board alone."""
        from glowsnake_frontend.render.gl.gpu import Target

        self.app.renderer.icons.waits = True
        self.app.on_draw()
        renderer, target = self.app.renderer, Target()
        renderer.draw(
            renderer.begin(self.app.screen.match.animation, (480, 360), hud=False), target
        )
        return Image.frombytes("RGB", (480, 360), target.read())


def targets(screen):
    """Where a screen's plates, rows and buttons are, by label."""
    if hasattr(screen, "button_group"):
        return {button.label: button.box for button in screen.button_group.buttons}
    if hasattr(screen, "boxes"):
        return screen.boxes
    if hasattr(screen, "cards"):
        shown = [*screen.cards, *screen.ways_on]
        boxes = {each.name: each.box for each in shown if each.box[2]}
        return getattr(shown[screen.focus], "chips", {}) | boxes | screen.buttons
    if not (form := getattr(screen, "form", None)):
        return {}
    buttons = zip((each.label for each in form.buttons), form.button_boxes, strict=False)
    return {row.label: row.box for row in form.rows if row.box[2]} | dict(buttons)


@cache
def _window():
    """One for the whole run, whichever folders' tests ask for it."""
    return create_window((16, 16), visible=False)


@pytest.fixture(scope="session")
def hidden_window():
    try:
        return _window()
    except GlowsnakeError as error:
        lacking(str(error))


@pytest.fixture
def open_app(hidden_window, monkeypatch):
    """Opens the app on a catalog, and gives a `Sitting` at it."""
    from glowsnake_frontend.app.app import App

    opened = []

    def open_app(catalog, ruleset, seats=("human",), *, straight_in=True, plan=None):
        hidden_window.switch_to()
        monkeypatch.setattr(hidden_window, "get_framebuffer_size", lambda: sitting.size)
        session = Session(
            catalog, lambda each: each.new_game(ruleset, seats=list(seats), seed=1), plan, seed=1
        )
        session.host_options = HostOptions(bind="127.0.0.1")  # in case a stray key finds Host
        sitting = Sitting(app := App(hidden_window, session), (640, 480))
        opened.append(app)
        if straight_in:
            app.play()
        else:
            app.show_title()
        return sitting

    yield open_app
    for app in opened:
        hidden_window.remove_handlers(app, app.clock, app.controls)


# Each snake has five points from the start, and is out at the edge within a second.
SPRINT = """
[ruleset.sprint]
default = true
size = [12, 12]
at_start = { score = 5 }
spawn.main = { count = 0 }
"""


@pytest.fixture
def sprint(home):
    return write_mod(home / "mods/sprint", SPRINT)


@pytest.fixture
def launch(open_app):
    """Opens the start screen as the command does, with what is in the player's folder."""

    def launch():
        catalog = load(player=True)
        return open_app(catalog, None, straight_in=False, plan=recall(catalog, Plan()))

    return launch
