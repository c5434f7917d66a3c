"""Asks the system what each place of the keyboard types."""

import ctypes
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any

import pyglet
import pyglet.lib
from pyglet.window import key

from glowsnake_frontend.platform.key_places import PLACES
from glowsnake_frontend.platform.keyboard import Keyboard

_KEY_NAMES = {"return": "enter", "num_enter": "enter"}
_X11_ACCENTS = dict(enumerate("`´^~¯˘˙¨", 0xFE50))  # these keys type nothing by themselves

Reading = Iterator[tuple[str, str, int | None]]
"""For each place: what it types, and the symbol that pyglet would give it without our patches."""


def name_of(symbol: int | None) -> str:
    if symbol is None:  # a Mac sends this for a key that it has no name for
        return ""
    name = key.symbol_string(symbol).lower().lstrip("_")
    return _KEY_NAMES.get(name, name)


_NAMED_KEYS = frozenset(map(name_of, key._key_names))


def read_keyboard(window: Any) -> Keyboard:
    """The layout that is active now. A window with no display has a US keyboard."""
    read = {"win32": _windows, "darwin": _mac}.get(sys.platform, _x11)
    places = [] if pyglet.options.headless else list(read(window))
    letters = {place: text.lower() for place, text, _ in places if text.strip().isprintable()}
    names = {place: name_of(symbol) for place, _, symbol in places if symbol}
    return Keyboard({place: text for place, text in letters.items() if text}, names, _NAMED_KEYS)


def _x11(window: Any) -> Reading:
    from pyglet.libs.x11 import xlib

    state = (ctypes.c_ubyte * 32)()  # an XkbStateRec, whose first byte is the active layout
    xlib._lib.XkbGetState(window._x_display, 0x100, state)
    event, keysym, status = xlib.XKeyEvent(), xlib.KeySym(), ctypes.c_int()
    event.type, event.display, event.state = xlib.KeyPress, window._x_display, state[0] << 13
    text = ctypes.create_string_buffer(32)
    for place in PLACES.values():
        event.keycode, keysym.value = place.x11_code, 0
        answers = ctypes.byref(keysym), ctypes.byref(status)
        if window._x_ic:
            count = xlib.Xutf8LookupString(window._x_ic, event, text, len(text), *answers)
            typed = text.raw[:count].decode(errors="ignore")
        else:  # pyglet makes none unless the locale is UTF-8. Latin keysyms are their letters.
            xlib.XLookupString(event, None, 0, answers[0], None)
            typed = chr(keysym.value) if keysym.value < 0x100 else ""
        symbol = keysym.value if keysym.value in key._key_names else key.user_key(place.x11_code)
        yield place.name, _X11_ACCENTS.get(keysym.value, typed), symbol


def _windows(_window: Any) -> Reading:
    from pyglet.libs.win32 import _user32, constants, winkey

    no_keys_down, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
    for place in PLACES.values():
        if virtual := _user32.MapVirtualKeyW(place.scan_code, constants.MAPVK_VSC_TO_VK):
            # MapVirtualKeyW would say W for the Russian Ц. Flag 4 leaves a waiting accent alone.
            count = _user32.ToUnicode(virtual, place.scan_code, no_keys_down, text, len(text), 4)
            sign = _user32.MapVirtualKeyW(virtual, constants.MAPVK_VK_TO_CHAR)
            symbol = winkey.keymap.get(virtual) or winkey.chmap.get(sign) or key.user_key(virtual)
            yield place.name, text.value[: abs(count)], symbol  # below zero for an accent


@cache
def _carbon() -> Any:
    carbon = pyglet.lib.load_library(framework="Carbon")
    pointer, short, word = ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint32
    for name, result, arguments in (
        ("TISCopyCurrentKeyboardLayoutInputSource", pointer, []),
        ("TISGetInputSourceProperty", pointer, [pointer, pointer]),
        ("CFDataGetBytePtr", pointer, [pointer]),
        ("CFRelease", None, [pointer]),
        ("LMGetKbdType", ctypes.c_uint8, []),
        (
            "UCKeyTranslate",
            ctypes.c_int32,
            [pointer, short, short, word, word, word, pointer, ctypes.c_ulong, pointer, pointer],
        ),
    ):
        function = getattr(carbon, name)
        function.restype, function.argtypes = result, arguments
    return carbon


def _mac(_window: Any) -> Reading:
    from pyglet.libs.darwin.quartzkey import charmap

    carbon = _carbon()
    source = carbon.TISCopyCurrentKeyboardLayoutInputSource()
    wanted = ctypes.c_void_p.in_dll(carbon, "kTISPropertyUnicodeKeyLayoutData")
    if data := source and carbon.TISGetInputSourceProperty(source, wanted):
        layout, model = carbon.CFDataGetBytePtr(data), carbon.LMGetKbdType()
        for place in PLACES.values():
            accent, count, units = ctypes.c_uint32(), ctypes.c_ulong(), (ctypes.c_uint16 * 8)()
            # The action "display", no modifiers, and accents as letters of their own.
            question = (layout, place.mac_code, 3, 0, model, 1, ctypes.pointer(accent))
            carbon.UCKeyTranslate(*question, len(units), ctypes.pointer(count), units)
            text = bytes(units)[: 2 * count.value].decode("utf-16-le", "ignore")
            sign = "\\" if place.name == "backslash" else text[:1].upper()  # as pyglet has it
            yield place.name, text, charmap.get(sign)
    if source:
        carbon.CFRelease(source)
