"""What the desktop offers a window: its room, and how often its monitor refreshes."""

import ctypes
import math
import sys
import time
from functools import cache
from typing import Any, NamedTuple

Area = tuple[int, int, int, int]
"""Left, top, width and height, in the units of a window's size."""

_BORDERS, _TITLE_BAR = 16, 40  # generous, since no system tells before the window is open
_LEAST_TITLE_BAR = 18
_MINIMISED = (-32000, -32000)  # where Windows puts such a window
_RESTING_S = 0.5
_USUAL_RATE = 60.0
_LOWEST_RATE, _HIGHEST_RATE = 20, 500


def scale_of(screen: Any) -> float:
    """The desktop's scale. macOS sizes windows in points, and other systems in pixels."""
    return 1.0 if sys.platform == "darwin" else float(screen.get_scale())


def room_on(screen: Any, *, snug: bool = False) -> Area:
    """Where the inside of a window may lie, with its frame clear of taskbars and docks.

    The `snug` room is for a place that the player chose. It only keeps the title bar in reach.
    """
    find = {"win32": _windows, "darwin": _mac}.get(sys.platform, _x11)
    if not (area := find(screen)):  # with no window manager there is no frame either
        return screen.x, screen.y, screen.width, screen.height
    left, top, width, height = area
    margins = (0, _LEAST_TITLE_BAR) if snug else (_BORDERS / 2, _TITLE_BAR)
    border, bar = (round(margin * scale_of(screen)) for margin in margins)
    return left + border, top + bar, width - 2 * border, height - bar - border


class Placement(NamedTuple):
    size: tuple[int, int]
    """Before the desktop's scale."""
    corner: tuple[int, int] | None = None
    """The top left of the window's inside, on the whole desktop."""
    maximised: bool = False
    """If so, the size and the corner are those that it had before."""


def screen_for(display: Any, corner: tuple[int, int] | None) -> tuple[Any, bool]:
    """The screen that holds a corner, and True; or the main one, if that screen is gone."""
    if corner:
        for screen in display.get_screens():
            # A maximised window's corner may lie a little outside its screen.
            x, y = corner[0] - screen.x + _BORDERS, corner[1] - screen.y + _BORDERS
            if 0 <= x < screen.width and 0 <= y < screen.height:
                return screen, True
    return display.get_default_screen(), False


def corner_within(
    room: Area, size: tuple[int, int], wanted: tuple[int, int] | None
) -> tuple[int, int]:
    """The nearest corner at which all of a window shows. With none wanted, it is centred."""
    left, top, width, height = room
    right, bottom = left + width - size[0], top + height - size[1]
    x, y = wanted or ((left + right) // 2, (top + bottom) // 2)
    return min(max(x, left), right), min(max(y, top), bottom)


class PlaceFollower:
    """Notes where a window is outside full screen."""

    def __init__(self, window: Any, opened: Placement) -> None:
        self._window = window
        self._first = self._latest = self._rested = opened._replace(size=self._size())
        self._noted_at = time.monotonic()
        window.push_handlers(on_resize=self._note, on_move=self._note)

    def changed(self) -> Placement | None:
        """The window's place, if the player has changed it.

        Some window managers put a window a title bar off the place that it asks for. That is no
        move, or the window would creep down the screen from one run to the next.
        """
        first, latest = self._first, self._latest
        if first.corner and latest.corner:
            slack = _TITLE_BAR * scale_of(self._window.screen)
            if math.dist(first.corner, latest.corner) <= slack:
                latest = latest._replace(corner=first.corner)
        return None if latest == first else latest

    def _size(self) -> tuple[int, int]:
        (width, height), scale = (
            self._window.get_framebuffer_size(),
            self._window.screen.get_scale(),
        )
        return round(width / scale), round(height / scale)

    def _note(self, *_: int) -> None:
        corner = self._window.get_location()
        if self._window.fullscreen or corner == _MINIMISED:
            return
        # On its way to being maximised, a window passes through places where it does not rest.
        before, self._noted_at = self._noted_at, time.monotonic()
        if self._noted_at - before > _RESTING_S:
            self._rested = self._latest
        if self._fills_its_screen():
            self._latest = self._rested._replace(maximised=True)
        else:
            self._latest = Placement(self._size(), corner)

    def _fills_its_screen(self) -> bool:
        """pyglet cannot tell whether a window is maximised, but only such a one is this large."""
        screen = _screen_under(self._window)
        _, _, *room = room_on(screen)
        size = [side * scale_of(screen) for side in self._size()]
        return size[0] > room[0] and size[1] > room[1]


def refresh_rate(window: Any) -> float:
    """The refresh rate of the monitor under the window's middle. Virtual monitors report none."""
    try:
        mode = _screen_under(window).get_mode()
    except ValueError:  # it has been unplugged
        mode = None
    return min(mode.rate, _HIGHEST_RATE) if mode and mode.rate >= _LOWEST_RATE else _USUAL_RATE


def _screen_under(window: Any) -> Any:
    (x, y), (width, height) = window.get_location(), window.get_size()
    scale = window.screen.get_scale() if sys.platform == "darwin" else 1
    x, y = x + width / scale / 2, y + height / scale / 2
    screens = (
        _x11_screens(window.display) if sys.platform == "linux" else window.display.get_screens()
    )
    under = (
        each
        for each in screens
        if each.x <= x < each.x + each.width and each.y <= y < each.y + each.height
    )
    return next(under, window.screen)


@cache
def _x11_screens(display: Any) -> list[Any]:
    """The monitors. The list is cached, since probing them can take a tenth of a second."""
    return list(display.get_screens())


def _x11(screen: Any) -> Area | None:
    from pyglet.libs.x11 import xlib

    display = screen.display._display
    kind, bits, count, rest = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
    data, name = ctypes.POINTER(ctypes.c_ubyte)(), xlib.XInternAtom(display, b"_NET_WORKAREA", 0)
    answers = map(ctypes.byref, (kind, bits, count, rest, data))
    xlib.XGetWindowProperty(display, xlib.XDefaultRootWindow(display), name, 0, 4, 0, 0, *answers)
    whole = (bits.value, count.value) == (32, 4)
    x, y, width, height = ctypes.cast(data, ctypes.POINTER(ctypes.c_long))[:4] if whole else [0] * 4
    xlib.XFree(data)
    # The work area spans all monitors.
    left, right = max(x, screen.x), min(x + width, screen.x + screen.width)
    top, bottom = max(y, screen.y), min(y + height, screen.y + screen.height)
    return (left, top, right - left, bottom - top) if left < right and top < bottom else None


def _windows(screen: Any) -> Area | None:
    work = screen._get_monitor_info().rcWork
    return work.left, work.top, work.right - work.left, work.bottom - work.top


def _mac(screen: Any) -> Area | None:
    if not screen._ns_screen:
        return None
    free = screen._ns_screen.visibleFrame()
    top = screen.height - free.origin.y - free.size.height  # a Mac counts from the bottom
    return int(free.origin.x), int(top), int(free.size.width), int(free.size.height)
