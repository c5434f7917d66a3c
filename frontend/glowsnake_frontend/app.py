"""Runs the window: the frame clock, input, and the way from screen to screen."""

import sys
import time
from collections.abc import Callable

import pyglet
from pyglet.window import BaseWindow, key, mouse

from glowsnake import Game
from glowsnake_frontend.render.quality import Governor, Quality
from glowsnake_frontend.render.renderer import Renderer
from glowsnake_frontend.screens.game_over import GameOverScreen
from glowsnake_frontend.screens.pause import PauseScreen
from glowsnake_frontend.screens.play import PlayScreen
from glowsnake_frontend.screens.screen import Match, Screen
from glowsnake_frontend.screens.title import TitleScreen
from glowsnake_frontend.widgets.notices import Notices

_FRAME = 1 / 60
_LONGEST_FRAME = 0.1  # a stall must not carry a snake into a wall
_KEY_NAMES = {"return": "enter", "num_enter": "enter"}


class App:
    """The screens' host. Frames are drawn only while something can change."""

    def __init__(
        self, window: BaseWindow, new_game: Callable[[], Game], first: Game, *, straight_in: bool
    ) -> None:
        self._window = window
        self._new_game = new_game
        self._unused: Game | None = first
        self.notices = Notices()
        self._renderer = Renderer(first.catalog.asset, self._report)
        self._governor = Governor(Quality.HIGH)
        self._problems_seen = 0
        self._running = self._hidden = self._focus_lost = False
        self._last_frame = 0.0
        for problem in first.catalog.problems:
            self.notices.add(_short(problem))
        self.screen: Screen = (
            PlayScreen(self, self.new_match()) if straight_in else TitleScreen(self)
        )
        window.set_minimum_size(480, 360)
        window.push_handlers(self)

    def run(self) -> None:
        self._wake()
        try:
            pyglet.app.run(None)
        finally:
            pyglet.clock.unschedule(self._frame)

    def update(self, seconds: float) -> None:
        if self._focus_lost:
            self._focus_lost = False
            self.screen.on_blur()
        self.screen.update(seconds)
        problems = self.screen.match.game.problems
        for problem in problems[self._problems_seen :]:
            self.notices.add(_short(problem))
        self._problems_seen = len(problems)
        self.notices.update(seconds)

    def new_match(self) -> Match:
        game, self._unused = self._unused or self._new_game(), None
        self._problems_seen = 0
        return Match(game, self._renderer.stage(game.scene()))

    def show_title(self) -> None:
        self.screen = TitleScreen(self)

    def play(self, match: Match | None = None) -> None:
        """Go on with a match, or start a new one."""
        if match is None:
            match = self.new_match()
            match.presence = 0.0
        self.screen = PlayScreen(self, match)

    def pause(self, match: Match) -> None:
        self.screen = PauseScreen(self, match)

    def show_result(self, match: Match) -> None:
        self.screen = GameOverScreen(self, match)

    def quit(self) -> None:
        pyglet.app.exit()

    def _report(self, message: str) -> None:
        print(message, file=sys.stderr)
        self.notices.add(message)

    def _wake(self) -> None:
        if not self._running and not self._hidden:
            self._running = True
            self._last_frame = time.perf_counter() - _FRAME
            pyglet.clock.schedule_interval(self._frame, _FRAME)

    def _sleep(self) -> None:
        self._running = False
        pyglet.clock.unschedule(self._frame)

    def _frame(self, _: float) -> None:
        now = time.perf_counter()
        elapsed, self._last_frame = now - self._last_frame, now
        self._governor.record(elapsed)
        self._renderer.quality = self._governor.quality
        seconds = min(elapsed, _LONGEST_FRAME)
        self.update(seconds)
        self._window.draw(seconds)
        if self.screen.still and not self.notices.showing:
            self._sleep()

    # pyglet calls what follows by name.

    def on_draw(self) -> None:
        size = self._window.get_framebuffer_size()
        frame = self._renderer.begin(self.screen.match.stage, size, hud=self.screen.hud)
        self.screen.draw(frame)
        self.notices.draw(frame)
        self._renderer.draw(frame)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.F11:
            self._window.set_fullscreen(not self._window.fullscreen)
        else:
            name = key.symbol_string(symbol).lower().lstrip("_")
            self.screen.on_key(_KEY_NAMES.get(name, name))
        self._wake()
        return True  # or pyglet would close the window on Esc

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, y, click=False)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point(x, y, click=button == mouse.LEFT)

    def _point(self, x: int, y: int, *, click: bool) -> None:
        self.screen.on_mouse(x, self._window.get_framebuffer_size()[1] - y, click=click)
        self._wake()

    def on_deactivate(self) -> None:
        # X11 can take the focus and hand it straight back, so the next frame is the judge.
        self._focus_lost = True

    def on_activate(self) -> None:
        self._focus_lost = False

    def on_hide(self) -> None:
        self.screen.on_blur()
        self._hidden = True
        self._sleep()

    def on_show(self) -> None:
        self._hidden = False
        self._wake()

    def on_expose(self) -> None:
        self.on_show()

    def on_resize(self, width: int, height: int) -> None:
        self._wake()

    def on_close(self) -> bool:
        self.quit()
        return True


def _short(problem: object) -> str:
    """`file:line: message`, with only the end of the file's path."""
    place, colon, message = str(problem).partition(": ")
    return "/".join(place.replace("\\", "/").split("/")[-2:]) + colon + message
