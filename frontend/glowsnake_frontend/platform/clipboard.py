"""The system's clipboard, which pyglet reaches through the game's window."""

import pyglet
from pyglet.window import BaseWindow


def copy(text: str) -> None:
    # A mod's text may hold half of a surrogate pair, which no system can encode.
    _window().set_clipboard_text(text.encode(errors="replace").decode())


def copied() -> str:
    return _window().get_clipboard_text()


def as_one_line(text: str) -> str:
    """For a field: a space stands for each tab, and for the breaks between lines."""
    return " ".join(filter(None, text.replace("\t", " ").splitlines()))


def _window() -> BaseWindow:
    window: BaseWindow = next(iter(pyglet.app.windows))
    return window
