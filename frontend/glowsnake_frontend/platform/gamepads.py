"""Tracks gamepads as they are plugged in and out. Each gets the first free player number."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol

from glowsnake_frontend.platform.pyglet_patches import can_list_gamepads
from glowsnake_frontend.text.language import in_english

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager
    from pyglet.math import Vec2

_BUTTONS = {
    "a": "enter",
    "b": "escape",
    "x": "delete",
    "y": "insert",
    "leftshoulder": "pageup",
    "rightshoulder": "pagedown",
    "back": "tab",
    "start": "start",
    **{name: name for name in ("lefttrigger", "righttrigger", "leftstick", "rightstick")},
}
_DIRECTIONS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
# Two thresholds, or a stick that rests near one would flicker between pushed and released.
_PUSHED, _LET_GO = 0.6, 0.4


class Listener(Protocol):
    def on_pad(self, pad: int, button: str, *, down: bool) -> None: ...
    def on_pad_aim(self, pad: int, x: float, y: float) -> None: ...
    def on_pad_change(self, pad: int, *, plugged: bool) -> None: ...


class Pads:
    def __init__(self, listener: Listener, report: Callable[[str], None]) -> None:
        self._listener = listener
        self._report = report
        self._manager: ControllerManager | None = None
        self._places: dict[Controller, int] = {}
        self._pushed: dict[tuple[int, str], set[str]] = {}

    def start(self) -> None:
        """Look for gamepads. If the system offers no input devices, the game runs without them."""
        if not can_list_gamepads():
            return
        try:
            import pyglet.input

            self._manager = pyglet.input.ControllerManager()
            present = self._manager.get_controllers()
        except Exception:  # each platform fails in its own way
            return
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for controller in present:
            self.on_connect(controller)

    def _lean(self, controller: "Controller", part: str, vector: "Vec2") -> None:
        if (pad := self._places.get(controller)) is None:
            return
        before = self._pushed.get((pad, part), set())
        leaning = {name: vector.x * x + vector.y * y for name, (x, y) in _DIRECTIONS.items()}
        now = {
            name for name, far in leaning.items() if far > (_LET_GO if name in before else _PUSHED)
        }
        self._pushed[pad, part] = now
        for name in sorted(before - now):
            self._listener.on_pad(pad, name, down=False)
        for name in sorted(now - before, key=leaning.__getitem__)[-1:]:
            self._listener.on_pad(pad, name, down=True)

    def _button(self, controller: "Controller", button: str, *, down: bool) -> None:
        if controller in self._places and button in _BUTTONS:
            self._listener.on_pad(self._places[controller], _BUTTONS[button], down=down)

    # pyglet's event handlers.

    def on_connect(self, controller: "Controller") -> None:
        if controller in self._places:
            return
        try:
            controller.open()
        except Exception as error:  # OSError, or one of pyglet's own
            self._report(
                in_english(
                    "The gamepad {name} cannot be opened: {reason}",
                    name=controller.name,
                    reason=error,
                )
            )
            return
        pad = next(place for place in itertools.count() if place not in self._places.values())
        self._places[controller] = pad
        controller.push_handlers(self)
        self._listener.on_pad_change(pad, plugged=True)

    def on_disconnect(self, controller: "Controller") -> None:
        if (pad := self._places.pop(controller, None)) is None:
            return
        controller.remove_handlers(self)
        with suppress(OSError):
            controller.close()
        self._pushed = {key: names for key, names in self._pushed.items() if key[0] != pad}
        self._listener.on_pad_change(pad, plugged=False)

    def on_button_press(self, controller: "Controller", button: str) -> None:
        self._button(controller, button, down=True)

    def on_button_release(self, controller: "Controller", button: str) -> None:
        self._button(controller, button, down=False)

    def on_dpad_motion(self, controller: "Controller", vector: "Vec2") -> None:
        self._lean(controller, "dpad", vector)

    def on_stick_motion(self, controller: "Controller", stick: str, vector: "Vec2") -> None:
        if stick == "leftstick":
            self._lean(controller, stick, vector)
        elif controller in self._places:
            self._listener.on_pad_aim(self._places[controller], vector.x, -vector.y)

    def on_trigger_motion(self, controller: "Controller", trigger: str, value: float) -> None:
        if (pad := self._places.get(controller)) is None:
            return
        was_down = bool(self._pushed.get((pad, trigger)))
        down = value > (_LET_GO if was_down else _PUSHED)
        self._pushed[pad, trigger] = {trigger} if down else set()
        if down != was_down:
            self._button(controller, trigger, down=down)
