"""The system's clipboard, which pyglet reaches through the game's window."""

import pyglet
from pyglet.window import BaseWindow


def copy(text: str) -> None:
    _window().set_clipboard_text(text)


def copied() -> str:
    return _window().get_clipboard_text()


def _window() -> BaseWindow:
    window: BaseWindow = next(iter(pyglet.app.windows))
    return window
