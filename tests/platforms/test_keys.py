"""Keys by place on Windows and macOS: pyglet's own code, run on make-believe systems."""

import ctypes
import importlib.util
import sys
from types import MethodType, SimpleNamespace
from unittest import mock

import pyglet
import pytest

from glowsnake_frontend.platform import pyglet_patches
from glowsnake_frontend.platform.key_places import PLACES
from support.other_systems import PYGLET, source_of

pytestmark = pytest.mark.usefixtures("hidden_window")
KEY_DOWN, KEY_UP, AGAIN, EXTENDED = 0x100, 0x101, 1 << 30, 1 << 24


def table_of(monkeypatch, name):
    """One of pyglet's tables, without the package that it is in."""
    spec = importlib.util.spec_from_file_location(
        f"pyglet.{name}", PYGLET / f"{name}.py".replace(".", "/", 2)
    )
    monkeypatch.setitem(sys.modules, spec.name, module := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(module)
    return module


def keyboard_on(platform, monkeypatch):
    from glowsnake_frontend.platform import keyboard_layout

    monkeypatch.setattr(keyboard_layout, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(pyglet.options, "headless", False)
    return keyboard_layout.read_keyboard(None)


@pytest.fixture
def win32(monkeypatch):
    library = SimpleNamespace(_user32=mock.Mock(), __path__=[])
    monkeypatch.setitem(sys.modules, "pyglet.libs.win32", library)
    with monkeypatch.context() as patch:
        version = mock.MagicMock(build=22000, major=10, minor=0, __ge__=lambda *_: True)
        patch.setattr(sys, "getwindowsversion", lambda: version, raising=False)
        library.constants = table_of(monkeypatch, "libs.win32.constants")
    library.winkey = table_of(monkeypatch, "libs.win32.winkey")
    return library


def test_windows_sends_keys_by_place(win32, monkeypatch):
    from pyglet.window import _PlatformEventHandler, key

    scope = {**vars(win32), **vars(win32.winkey), "_motion_map": {}}
    scope["Win32EventHandler"] = _PlatformEventHandler
    window = mock.Mock(_event_handlers={}, _exclusive_keyboard=False, _get_modifiers=lambda _: 0)
    window._event_key = MethodType(
        source_of("window/win32/__init__.py", "_event_key", scope), window
    )
    monkeypatch.setattr(pyglet_patches, "sys", SimpleNamespace(platform="win32"))
    pyglet_patches.patch_window(window)

    def sent(message, virtual_key, details):
        window.dispatch_event.reset_mock()
        assert window._event_handlers[message](message, virtual_key, details) is None
        return [call.args[:2] for call in window.dispatch_event.call_args_list]

    french_z = (ord("Z"), 0x11 << 16 | 1)
    assert sent(KEY_DOWN, *french_z) == [("on_key_press", key.W)]
    assert sent(KEY_DOWN, ord("Z"), french_z[1] | AGAIN) == []
    assert sent(KEY_UP, ord("Z"), french_z[1] | AGAIN) == [("on_key_release", key.W)]
    assert sent(KEY_DOWN, 0x26, 0x48 << 16 | EXTENDED) == [("on_key_press", key.UP)]
    assert sent(KEY_DOWN, 0x6F, 0x35 << 16 | EXTENDED) == [("on_key_press", key.NUM_DIVIDE)]
    assert sent(0x104, ord("Q"), 0x1E << 16) == [("on_key_press", key.A)]  # with Alt
    assert sent(0x105, ord("Q"), 0x1E << 16 | AGAIN) == [("on_key_release", key.A)]


def test_windows_copies_all_of_a_text_with_emoji():
    window = mock.Mock()
    pyglets_copy = window.set_clipboard_text
    pyglet_patches._windows_copying(window)
    window.set_clipboard_text("🐍 é")
    pyglets_copy.assert_called_once_with("\ud83d\udc0d é")  # two bytes for each character


@pytest.mark.parametrize(
    ("virtual", "typed", "cap", "named"), [("Z", "z", "Z", "z"), ("W", "ц", "Ц", "w")]
)
def test_windows_is_asked_for_the_layouts_letters(win32, monkeypatch, virtual, typed, cap, named):
    def to_unicode(_virtual, _scan_code, _state, text, _room, flags):
        assert flags == 4
        text.value = typed
        return 1

    answers = {(0x11, 1): ord(virtual), (ord(virtual), 2): ord(virtual)}
    win32._user32.MapVirtualKeyW = lambda *question: answers.get(question, 0)
    win32._user32.ToUnicode = to_unicode
    keyboard = keyboard_on("win32", monkeypatch)
    assert (keyboard.cap("w"), keyboard.key_named(named), keyboard.name_of("w")) == (
        cap,
        "w",
        named,
    )


@pytest.fixture
def quartzkey(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(__path__=[]))
    return table_of(monkeypatch, "libs.darwin.quartzkey")


def test_a_mac_sends_keys_by_place(quartzkey):
    from pyglet.window import key

    view = "window/cocoa/pyglet_view.py"
    assert "quartzkey import charmap, keymap" in (PYGLET / view).read_text("utf-8")
    scope = {**vars(quartzkey), "cocoapy": SimpleNamespace(cfstring_to_string=str)}
    symbol_of = source_of(view, "getSymbol", scope)
    russian = SimpleNamespace(keyCode=lambda: 13, charactersIgnoringModifiers=lambda: "ц")
    assert symbol_of(russian) is None
    pyglet_patches._mac_keys()
    assert symbol_of(russian) == key.W

    theirs = {"equal": "EQUALS", "apostrophe": "QUOTE", "quoteleft": "BACKQUOTE"}
    theirs |= {"bracketleft": "LEFTBRACKET", "bracketright": "RIGHTBRACKET"}
    for name in PLACES.keys() - {"less"}:
        constant = theirs.get(name, name if len(name) == 1 else name.upper())
        assert getattr(quartzkey, f"QZ_{constant}") == PLACES[name].mac_code, name


def test_a_mac_is_asked_for_the_layouts_letters(quartzkey, monkeypatch):
    from glowsnake_frontend.platform import keyboard_layout

    def translate(
        _layout, code, _action, _modifiers, _model, _options, _accent, _room, count, units
    ):
        if letter := {quartzkey.QZ_w: "z", quartzkey.QZ_2: "é"}.get(code):
            count[0], units[0] = 1, ord(letter)

    carbon = mock.Mock(UCKeyTranslate=translate)
    monkeypatch.setattr(keyboard_layout, "_carbon", lambda: carbon)
    pointers = SimpleNamespace(**{**vars(ctypes), "c_void_p": mock.Mock()})
    monkeypatch.setattr(keyboard_layout, "ctypes", pointers)
    keyboard = keyboard_on("darwin", monkeypatch)
    assert (keyboard.cap("w"), keyboard.cap("2"), keyboard.key_named("z")) == ("Z", "É", "w")
    carbon.CFRelease.assert_called_once_with(carbon.TISCopyCurrentKeyboardLayoutInputSource())


def test_places_are_named_as_pyglet_names_their_us_keys():
    from glowsnake_frontend.platform.keyboard_layout import name_of

    assert [name_of(ord(place.letter)) for place in PLACES.values()] == list(PLACES)
