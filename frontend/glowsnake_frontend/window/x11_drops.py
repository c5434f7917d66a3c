"""Mends pyglet 2.1's drag and drop on X11.

It crashes when a drag offers three types or fewer, or when what is dropped is no file. It also
tells the root window that a drop is finished, and not the file manager, which then waits.
"""

import ctypes
from typing import Any

from pyglet.libs.x11 import xlib


def mend_drops(window: Any) -> None:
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
