"""Every patch to pyglet 2.1, each with its reason.

pyglet reads its options when its modules are first imported, and each system has modules of its
own, so the imports are inside the functions.
"""

import ctypes
import math
import os
import signal
import sys
import tempfile
import time
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from glowsnake_frontend.platform.key_places import PLACES
from glowsnake_frontend.platform.log_file import log

_CLIPBOARD_PATIENCE_S = 2.0
_M1_TICK_S = 0.002
_MAC_SCROLL_EVENT = 22
_X11_LEFT_TAB = 0xFE20
_X11_FUNCTION_KEYS = range(0xFF00, 0x10000)
_WINDOWS_KEY_WAS_DOWN = 1 << 30
_LINUX_LIBRARIES = {
    "GL": 1, "X11": 6, "Xext": 6, "Xinerama": 1, "Xrandr": 2, "Xrender": 1, "Xxf86vm": 1,
    "fontconfig": 1, "freetype": 6, "harfbuzz": 0,
}  # fmt: skip
"""Each library, with the number that ends its file name on every distribution."""


def patch_window(window: Any) -> None:
    """Patch a visible window.

    pyglet names a key by the letter that it types, so W A S D scatter on a French keyboard and have
    no names on a Russian one. After this, such a key has the symbol of its place.
    """
    if sys.platform == "linux":
        _x11_text()
        _x11_keys(window)
        _x11_dead_keys(window)
        _x11_copying(window)
        _x11_pasting(window)
        _x11_drops(window)
    elif sys.platform == "win32":
        _windows_keys(window)
        _windows_copying(window)
    elif sys.platform == "darwin":
        _mac_keys()
        _mac_quitting(window)
        _mac_loop()
        _mac_scrolling()
        _mac_full_screen(window)


def _x11_text() -> None:
    """pyglet raises if one key types two characters, as Compose and Arabic's lam-alef do."""
    from pyglet.window import xlib

    vars(xlib)["unicodedata"] = SimpleNamespace(category=lambda text: unicodedata.category(text[0]))


def _x11_keys(window: Any) -> None:
    """Besides places, this fixes four ways to lose a key.

    - Shift+Tab is a keysym of its own, which pyglet does not know.
    - pyglet ignores the press of a symbol that it thinks is down. It misses the release if Shift
      has changed the symbol, if the focus has gone, or if full screen has replaced the window.
    - It raises if Compose types more than 127 bytes.
    - It raises at a letter beyond ASCII if the locale is not UTF-8.
    """
    from pyglet.libs.x11 import xlib

    by_code = {place.x11_code: ord(place.letter) for place in PLACES.values()}
    read, recreate = window._event_text_symbol, window._recreate
    down: dict[int, int | None] = {}

    def text_and_symbol(event: Any) -> tuple[str | None, int | None]:
        code, keysym = event.xkey.keycode, xlib.KeySym()
        xlib.XLookupString(event.xkey, None, 0, ctypes.byref(keysym), None)
        try:
            text, symbol = read(event)
        except (NotImplementedError, UnicodeDecodeError):
            text = symbol = None
        if keysym.value == _X11_LEFT_TAB:
            symbol = 0xFF09
        elif keysym.value not in _X11_FUNCTION_KEYS:  # as Neo's arrows are, on letter keys
            symbol = by_code.get(code, symbol)
        if not code:  # the end of a Compose sequence, which no release follows
            return text, None
        pressed = event.type == xlib.KeyPress
        return text, down.setdefault(code, symbol) if pressed else down.pop(code, symbol)

    def let_go() -> None:
        down.clear()
        getattr(window, "pressed_keys", set()).clear()

    def replace_window(changes: object) -> None:
        recreate(changes)
        let_go()

    window._event_text_symbol, window._recreate = text_and_symbol, replace_window
    window.push_handlers(on_deactivate=let_go)


def _x11_dead_keys(window: Any) -> None:
    """An accent joins its letter only in the window that the input context was made for."""
    from pyglet.libs.x11 import xlib

    read, recreate = window._event_text_symbol, window._recreate

    def text_and_symbol(event: Any) -> Any:
        event.xkey.window = window._window  # it is the view's while the mouse is over that
        return read(event)

    def replace_window(changes: object) -> None:
        """Full screen makes a new window, and pyglet makes it a context only if there is none."""
        if window._x_ic:
            xlib.XDestroyIC(window._x_ic)
            window._x_ic = None
        recreate(changes)

    window._event_text_symbol, window._recreate = text_and_symbol, replace_window


class _CountedInBytes(str):
    """A text whose length is that of its UTF-8."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self.encode())


def _x11_copying(window: Any) -> None:
    """A copy stays in its window, which sends it to each program that asks.

    pyglet sends as many bytes as the text has characters, which cuts off any that is not ASCII.
    It also loses the copy when full screen replaces the window.
    """
    from pyglet.libs.x11 import xlib

    copy, recreate = window.set_clipboard_text, window._recreate

    def replace_window(changes: object) -> None:
        text = _x11_own_copy(window)
        recreate(changes)
        if text is not None:
            window.set_clipboard_text(text)

    window.set_clipboard_text = lambda text: copy(_CountedInBytes(text))
    window._recreate = replace_window
    # This forgets the text, even if it comes late and the text is that of a newer copy.
    del window._event_handlers[xlib.SelectionClear]


def _x11_own_copy(window: Any) -> str | None:
    """The window's last copy, unless some program has copied since."""
    from pyglet.libs.x11 import xlib

    owner = xlib.XGetSelectionOwner(window._x_display, window._clipboard_atom)
    return str(window._clipboard_str) if owner == window._window else None


def _x11_pasting(window: Any) -> None:
    """pyglet's paste fails in three ways, so this replaces it.

    - It gives nothing if the text comes in pieces, as some programs send any over 4,000 bytes.
    - It raises at bytes that are not UTF-8.
    - It waits for ever if the program that has copied does not answer.
    """
    from pyglet.libs.x11 import xlib

    display, clipboard, utf8 = window._x_display, window._clipboard_atom, window._utf8_atom

    def take() -> tuple[int, bytes] | None:
        """The type and the bytes that have been delivered. Deleting them asks for the next."""
        data, count, kind = window.get_single_property(window._window, clipboard, 0)
        if not kind:
            return None
        piece = ctypes.string_at(data, count)
        xlib.XFree(data)
        xlib.XDeleteProperty(display, window._window, clipboard)
        xlib.XFlush(display)
        return kind, piece

    def notified(event: Any) -> bool:
        kind = xlib.SelectionNotify
        return bool(xlib.XCheckTypedWindowEvent(display, window._window, kind, ctypes.byref(event)))

    def answer() -> tuple[int, bytes] | None:
        """A notice with nothing delivered is an old one: xsel sends another after its pieces."""
        if not notified(event := xlib.XEvent()):
            return None
        return take() if event.xselection.property else (0, b"")

    def receive() -> bytes:
        while notified(xlib.XEvent()):
            pass  # answers to earlier requests
        xlib.XDeleteProperty(display, window._window, clipboard)
        xlib.XConvertSelection(display, clipboard, utf8, clipboard, window._window, 0)
        kind, whole = _wait_for(answer)
        if kind == window._incr_atom:
            return b"".join(iter(lambda: _wait_for(take)[1], b""))
        return whole if kind == utf8 else b""

    def paste() -> str:
        if (own := _x11_own_copy(window)) is not None:
            return own
        try:
            return receive().decode(errors="replace")
        except TimeoutError:
            log.info("The program that has the clipboard does not answer.")
            return ""

    window.get_clipboard_text = paste


def _wait_for(answer: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + _CLIPBOARD_PATIENCE_S
    while not (given := answer()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.001)
    return given


def _x11_drops(window: Any) -> None:
    """pyglet crashes when a drag offers three types or fewer, or when what is dropped is no file.

    It also tells the root window that a drop is finished, and not the file manager, which waits.
    """
    from pyglet.libs.x11 import xlib

    atoms, enter, drop = window._xdnd_atoms, window._event_drag_enter, window._event_drag_drop

    def on_enter(event: Any) -> None:
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # more types, in a property
            enter(event)
            return
        window._xdnd_source, window._xdnd_version = source, flags >> 24
        window._xdnd_format = atoms["text/uri-list"] if atoms["text/uri-list"] in types else None

    def on_drop(event: Any) -> None:
        if window._xdnd_format:
            drop(event)
        else:
            finish()

    def finish(*_: object) -> None:
        taken = bool(window._xdnd_format)
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.format = xlib.ClientMessage, 32
        message.window, message.message_type = window._xdnd_source, atoms["XdndFinished"]
        message.data.l[:3] = [window._window, taken, atoms["XdndActionCopy"] * taken]
        xlib.XSendEvent(window._x_display, message.window, False, 0, ctypes.byref(event))
        xlib.XFlush(window._x_display)

    window._event_drag_enter, window._event_drag_drop = on_enter, on_drop
    window.push_handlers(on_file_drop=finish)


def read_fractional_dpi() -> None:
    """On X11, pyglet opens no window if the desktop's `Xft.dpi` has a decimal point."""
    from pyglet.display import xlib

    # Of the module's calls of `int`, only that one is given bytes.
    vars(xlib)["int"] = lambda value: int(float(value) if isinstance(value, bytes) else value)


def _windows_keys(window: Any) -> None:
    """Each key message carries the key's place, which pyglet drops."""
    by_code = {place.scan_code: ord(place.letter) for place in PLACES.values()}
    usual = window._event_key

    def on_key(message: int, virtual_key: int, details: int) -> Any:
        # The ninth bit marks keys that share a code with these, such as the keypad's slash.
        if (symbol := by_code.get(details >> 16 & 0x1FF)) is None:
            return usual(message, virtual_key, details)
        if message & 1:  # WM_KEYUP or WM_SYSKEYUP
            window.dispatch_event("on_key_release", symbol, window._get_modifiers(details))
        elif not details & _WINDOWS_KEY_WAS_DOWN:
            window.dispatch_event("on_key_press", symbol, window._get_modifiers(details))
        return None

    window._event_handlers.update(dict.fromkeys(usual._platform_event_data, on_key))


def _windows_copying(window: Any) -> None:
    """pyglet allows two bytes for each character, so each emoji, of four, cuts off some text."""
    copy = window.set_clipboard_text
    window.set_clipboard_text = lambda text: copy(
        "".join(map(chr, memoryview(text.encode("utf-16-le")).cast("H")))
    )


def _mac_keys() -> None:
    """pyglet looks a key's code up in this table first, and asks for its letter only after."""
    from pyglet.libs.darwin.quartzkey import keymap

    keymap.update({place.mac_code: ord(place.letter) for place in PLACES.values()})


def _mac_quitting(window: Any) -> None:
    """pyglet answers Cmd+Q and Ctrl+C by ending the process, which loses the game under way."""
    from pyglet.window.cocoa import pyglet_delegate

    def close(*_: object) -> None:
        window.dispatch_event("on_close")

    # Its delegate uses `NSApplication` only to quit, so it is safe to replace.
    closer = SimpleNamespace(sharedApplication=lambda: SimpleNamespace(terminate_=close))
    vars(pyglet_delegate)["NSApplication"] = closer
    signal.signal(signal.SIGINT, close)


def _mac_loop() -> None:
    """On an M1, a loop that is run with no interval wakes ten thousand times a second.

    Its clock also ticks in a ctypes callback, which swallows errors and leaves the window frozen.
    """
    from pyglet import app

    loop: Any = app.platform_event_loop
    start, step = loop.nsapp_start, loop.nsapp_step
    errors: list[BaseException] = []

    def step_or_stop() -> None:
        try:
            step()
        except BaseException as error:
            errors.append(error)
            app.exit()

    def run(interval: float) -> None:
        start(interval or _M1_TICK_S)
        if errors:
            raise errors.pop(0)

    loop.nsapp_start, loop.nsapp_step = run, step_or_stop


def _mac_scrolling() -> None:
    """pyglet negates scrolling as it does a mouse's moves, and a slow notch arrives as a tenth."""
    from pyglet.window.cocoa import pyglet_view

    of_a_move = pyglet_view.getMouseDelta

    def delta(event: Any) -> tuple[float, float]:
        if event.type() != _MAC_SCROLL_EVENT:
            return of_a_move(event)
        up = event.deltaY()
        if not event.hasPreciseScrollingDeltas():
            up = math.copysign(math.ceil(abs(up)), up)
        return event.deltaX(), up

    vars(pyglet_view)["getMouseDelta"] = delta


def _mac_full_screen(window: Any) -> None:
    """pyglet saves the window's size in pixels and restores it as points, so it would double."""
    switch = window.set_fullscreen

    def set_fullscreen(on: bool) -> None:
        was_windowed, scale = not window.fullscreen, window.scale
        switch(on)
        if on and was_windowed:
            window._windowed_size = tuple(round(side / scale) for side in window._windowed_size)

    window.set_fullscreen = set_fullscreen


@cache
def name_libraries() -> None:
    """pyglet runs `ldconfig` to learn each library's file name, which takes 20 ms in all."""
    import pyglet.lib

    loader: Any = pyglet.lib.loader
    search, known = loader.find_library, _LINUX_LIBRARIES
    loader.find_library = lambda name: (
        f"lib{name}.so.{known[name]}" if name in known else search(name)
    )


def skip_picture_codecs() -> None:
    """pyglet imports these with its first texture, slowly, and no picture is read through it."""
    for codec in "pil", "gdkpixbuf2", "dds", "png", "bmp":
        sys.modules.setdefault(f"pyglet.image.codecs.{codec}", None)  # type: ignore[arg-type]


def import_fonts() -> None:
    """pyglet imports Pillow to scale fonts made of pictures. There are none, and it takes 13 ms."""
    hidden = sys.modules.setdefault("PIL", None) is None  # type: ignore[arg-type]
    try:
        import pyglet.font  # noqa: F401
    finally:
        if hidden:
            del sys.modules["PIL"]
    if freetype := sys.modules.get("pyglet.font.freetype"):
        freetype.FreeTypeGlyphRenderer._expand_to_rgba = staticmethod(_white_glyph)


def _white_glyph(coverage: Any, _grey: str, _bgra: str) -> bytes:
    """pyglet colours each new glyph byte by byte, in Python."""
    pixels = bytearray(b"\xff" * 4 * len(coverage))
    pixels[3::4] = bytes(coverage)
    return bytes(pixels)


def font_name(family: str, *, bold: bool) -> str:
    """On a Mac, pyglet ignores the weight of a font from a file, but knows its full name."""
    return f"{family} Bold" if bold and sys.platform == "darwin" else family


def make_room_for_glyphs(font: Any, size: int) -> None:
    """pyglet sizes its textures by the first glyph, a space, and raises at a much larger one.

    It also gives the smallest font a megabyte, where a quarter of that holds an alphabet.
    """
    side = font.texture_width // 2 if size <= 26 else font.texture_width
    font.texture_width = font.texture_height = max(side, 2 * size)


def schedule_at(function: Any, moment: float) -> None:
    """Call a function once, at a moment of `time.perf_counter`.

    pyglet counts a delay from its last tick, and an interval from the last call, so that every
    oversleep adds up: its 60 Hz timer gives 56 to 59.
    """
    import pyglet.clock

    clock = pyglet.clock.get_default()
    clock.schedule_once(function, max(moment - clock._get_nearest_ts(), 1e-6))


def can_list_gamepads() -> bool:
    """On a Linux with no input devices, pyglet prints a traceback as it cleans up."""
    return sys.platform != "linux" or Path("/proc/bus/input/devices").exists()


@cache
def open_sound_device() -> None:
    """pyglet opens it on import, and ALSA prints pages if there is none. They go to the log."""
    if sys.platform != "linux" or sys.stderr is None:
        return
    with tempfile.TemporaryFile() as noise:
        terminal = os.dup(2)
        os.dup2(noise.fileno(), 2)
        try:
            import pyglet.media  # noqa: F401
        finally:
            os.dup2(terminal, 2)
            os.close(terminal)
        noise.seek(0)
        for line in noise.read().decode(errors="replace").splitlines():
            log.info("%s", line)
