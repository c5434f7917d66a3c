"""The frame clock. It follows the monitor, and runs only while something moves."""

import time
from collections.abc import Callable
from typing import Protocol

import pyglet
from pyglet.window import BaseWindow

from glowsnake_frontend.app.icon import set_icon
from glowsnake_frontend.audio.speaker import Speaker
from glowsnake_frontend.platform import signals
from glowsnake_frontend.platform.desktop import refresh_rate
from glowsnake_frontend.platform.pyglet_patches import schedule_at
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.gl.quality import Quality, QualityLimiter
from glowsnake_frontend.render.renderer import Renderer
from glowsnake_frontend.screens.screen import Screen

_USUAL_FRAME = 1 / 60
_SETTLE_S = 0.3  # after the first frames, and once the window has stopped moving
_REST_FOR_WORK_S = 0.06  # between frames, since Python runs only one thread at a time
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
        self.quality_limiter = QualityLimiter(Quality.HIGH)
        self._app = app
        self._window = window
        self._running = self._hidden = False
        self._last_frame = self._due = 0.0
        self._period = _USUAL_FRAME
        self.after_frame: list[Callable[[], None]] = []
        """Callbacks that run once, after the next frame."""

    def run(self) -> None:
        """Run the event loop until `stop`."""
        # Stop between two frames, so that the game can be kept for Continue.
        signals.on_signals(self.stop, patience_s=8)
        self._app.renderer.hold_icons(True)
        self.wake()
        pyglet.clock.schedule_once(self._decorate, _SETTLE_S)
        try:
            pyglet.app.run(None)
        finally:
            self._sleep()

    def stop(self) -> None:
        pyglet.app.exit()

    def wake(self) -> None:
        if not self._running and not self._hidden:
            self._running = True
            now = time.perf_counter()
            # Never draw faster than the monitor refreshes, even if every mouse move wakes the
            # clock.
            self._due, self._last_frame = max(self._due, now), now - self._period
            schedule_at(self._frame, self._due)

    def _sleep(self) -> None:
        self._running = False
        pyglet.clock.unschedule(self._frame)

    def _decorate(self, _: float) -> None:
        set_icon(self._window)
        self._follow_monitor(0)

    def _follow_monitor(self, _: float) -> None:
        self._period = 1 / refresh_rate(self._window)

    def _frame(self, _: float) -> None:
        app, window, options = self._app, self._window, self._app.session.options
        if options.full_screen != window.fullscreen:
            window.set_fullscreen(options.full_screen)
            self._decorate(0)  # X11 has made a new window
        now = time.perf_counter()
        elapsed, self._last_frame = now - self._last_frame, now
        if options.glow == "auto" and not app.screen.works_on_mods:
            self.quality_limiter.record(
                elapsed * min(_USUAL_FRAME / self._period, 1)
            )  # 30 Hz is not late
            app.renderer.quality = self.quality_limiter.quality
        seconds = min(elapsed, _LONGEST_FRAME)
        app.update(seconds)
        if not self._hidden:
            window.draw(seconds)
            app.renderer.hold_icons(False)
        app.speaker.flush()
        while self.after_frame:
            self.after_frame.pop()()
        # Each frame is due a period after the last was due, unless a whole frame has been missed.
        self._due = max(self._due + self._period, now)
        if app.screen.works_on_mods:
            self._due = time.perf_counter() + _REST_FOR_WORK_S
        pyglet.clock.unschedule(self._frame)  # in case this frame's events have woken it anew
        self._running = self._running and not app.still
        if self._running:
            schedule_at(self._frame, self._due)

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

    def on_move(self, x: int, y: int) -> None:
        pyglet.clock.unschedule(self._follow_monitor)
        pyglet.clock.schedule_once(self._follow_monitor, _SETTLE_S)

    def on_resize(self, width: int, height: int) -> None:
        self.wake()

    def on_close(self) -> bool:
        self.stop()
        return True
