"""The frame clock. It runs only while something moves."""

import time
from typing import Protocol

import pyglet
from pyglet.window import BaseWindow

from glowsnake_frontend import stopping
from glowsnake_frontend.audio.speaker import Speaker
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.quality import Governor, Quality
from glowsnake_frontend.render.renderer import Renderer
from glowsnake_frontend.screens.screen import Screen

_FRAME = 1 / 60
_LONGEST_FRAME = 0.1  # so that a stall cannot carry a snake into a wall


class Animated(Protocol):
    """What the clock needs of the app."""

    session: Session
    screen: Screen
    renderer: Renderer
    speaker: Speaker

    @property
    def still(self) -> bool: ...
    def update(self, seconds: float) -> None: ...


class FrameClock:
    def __init__(self, app: Animated, window: BaseWindow) -> None:
        self.governor = Governor(Quality.HIGH)
        self._app = app
        self._window = window
        self._running = self._hidden = False
        self._last_frame = 0.0

    def run(self) -> None:
        """Run the event loop until `stop`."""
        # Stop between two frames, so that the game can be kept for Continue.
        stopping.on_signals(self.stop, patience_s=8)
        self._app.renderer.hold_icons(True)
        self.wake()
        try:
            pyglet.app.run(None)
        finally:
            self._sleep()

    def stop(self) -> None:
        pyglet.app.exit()

    def wake(self) -> None:
        if not self._running and not self._hidden:
            self._running = True
            self._last_frame = time.perf_counter() - _FRAME
            pyglet.clock.schedule_interval(self._frame, _FRAME)

    def _sleep(self) -> None:
        self._running = False
        pyglet.clock.unschedule(self._frame)

    def _frame(self, _: float) -> None:
        app, window, options = self._app, self._window, self._app.session.options
        if options.full_screen != window.fullscreen:
            window.set_fullscreen(options.full_screen)
            # On X11 the key's release goes to the old window, so its next press would be ignored.
            getattr(window, "pressed_keys", set()).clear()
        now = time.perf_counter()
        elapsed, self._last_frame = now - self._last_frame, now
        if options.glow == "auto":
            self.governor.record(elapsed)
            app.renderer.quality = self.governor.quality
        seconds = min(elapsed, _LONGEST_FRAME)
        app.update(seconds)
        if not self._hidden:
            window.draw(seconds)
            app.renderer.hold_icons(False)
        app.speaker.flush()
        if app.still:
            self._sleep()

    # pyglet's event handlers.

    def on_hide(self) -> None:
        self._app.screen.on_blur()
        self._hidden = True
        if not self._app.screen.networked:
            self._sleep()

    def on_show(self) -> None:
        self._hidden = False
        self.wake()

    def on_expose(self) -> None:
        self.on_show()

    def on_resize(self, width: int, height: int) -> None:
        self.wake()

    def on_close(self) -> bool:
        self.stop()
        return True
