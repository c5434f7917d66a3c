"""Passes keyboard, mouse and gamepad input to the current screen."""

from collections.abc import Callable

from pyglet.window import BaseWindow, key, mouse

from glowsnake_frontend.input import keys
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.widgets.debug import DebugOverlay
from glowsnake_frontend.widgets.mute import MuteButton

_KEY_NAMES = {"return": "enter", "num_enter": "enter"}
_REPEATING = ("up", "down", "left", "right", "pageup", "pagedown", "backspace", "delete")
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.07
_LONGEST_PASTE = 1000


def _name(symbol: int | None) -> str:
    if symbol is None:  # a Mac sends this for a key that it has no name for
        return ""
    name = key.symbol_string(symbol).lower().lstrip("_")
    return _KEY_NAMES.get(name, name)


class Controls:
    def __init__(self, shell: Shell, window: BaseWindow, wake: Callable[[], None]) -> None:
        """`wake` asks for frames to be drawn again."""
        self.debug = DebugOverlay()
        self.mute_button = MuteButton()
        self._shell = shell
        self._wake = wake
        self._window = window
        self._held = ""
        self._repeat_in = 0.0
        self._opened_screen = False
        """Whether the pressed key opened this screen, and so must not type a letter in it."""

    @property
    def still(self) -> bool:
        return not self._held

    def update(self, seconds: float) -> None:
        self._repeat_in -= seconds
        if self._held and self._repeat_in < 0:
            self._repeat_in = _NEXT_REPEAT
            self._shell.screen.on_key(self._held)

    def let_go(self) -> None:
        """Stop repeating the key that is held."""
        self._held = ""

    def on_pad(self, pad: int, button: str, *, down: bool) -> None:
        """`button` is the name of the key that does the same in a menu, or "start"."""
        screen = self._shell.screen
        if not down:
            self._release(button)
        elif button == "start":
            self._press("p" if screen.saves or screen.steers else "enter")
        elif screen.steers:
            players = list(screen.key_sets.values())
            self._press(keys.pad_key(pad, button, players, screen.action_keys))
        else:
            self._press(button)

    def on_pad_change(self, pad: int, *, plugged: bool) -> None:
        news = "is ready" if plugged else "has been unplugged"
        self._shell.notices.add(f"Gamepad {pad + 1} {news}.", good=plugged)
        if not plugged:
            self.let_go()
            self._shell.screen.on_blur()
        self._wake()

    def _press(self, name: str) -> None:
        screen = self._shell.screen
        self._held = name if name in _REPEATING and not screen.steers else ""
        self._repeat_in = _FIRST_REPEAT
        if name:
            screen.on_key(name)
        self._wake()

    def _release(self, name: str) -> None:
        if name == self._held:
            self.let_go()

    def _toggle_mute(self) -> None:
        self._shell.set_option("muted", not self._shell.session.options.muted)
        self._shell.cue("press")

    def _from_top(self, y: int) -> int:
        self._wake()
        return self._window.get_framebuffer_size()[1] - y

    def _point(self, x: int, y: int, *, click: bool) -> None:
        if self.mute_button.on_mouse(x, y) and click:
            self._toggle_mute()
        else:
            self._shell.screen.on_mouse(x, y, click=click)

    # pyglet's event handlers.

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        shell, name, screen = self._shell, _name(symbol), self._shell.screen
        shift = "shift+" if modifiers & key.MOD_SHIFT else ""
        # Windows reports AltGr, with which many letters are typed, as Ctrl and Alt.
        ctrl = modifiers & (key.MOD_CTRL | key.MOD_COMMAND) and not modifiers & key.MOD_ALT
        if name == "f11":
            shell.set_option("full_screen", not shell.session.options.full_screen)
        elif name == "f3":
            self.debug.shown = not self.debug.shown
        elif name == "f5" and not shell.screen.networked:
            shell.save()
        elif name == "f9" and not shell.screen.networked:
            shell.load()
        elif name == "m" and not shell.screen.typing:
            self._toggle_mute()
        elif shell.screen.steers and not shell.screen.typing:
            self._press(keys.usual_key(name, shell.session.options.keys))
        elif ctrl and name == "v" and shell.screen.typing:
            self._opened_screen = False
            self.on_text(self._window.get_clipboard_text()[:_LONGEST_PASTE])
        elif ctrl:
            self._press(f"ctrl+{shift}{name}")
        else:
            self._press(shift + name if name == "tab" else name)
        self._opened_screen = shell.screen is not screen
        self._wake()
        return True  # or pyglet would close the window on Esc

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._opened_screen = False
        self._release(_name(symbol))

    def on_text(self, text: str) -> None:
        # Not `isprintable`, which would drop the joiners within emoji and Persian words.
        kept = "".join(
            c for c in text if c >= " " and c != "\x7f" and not "\ud800" <= c <= "\udfff"
        )
        if kept and not self._opened_screen:
            self._shell.screen.on_text(kept)
            self._wake()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, self._from_top(y), click=False)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == mouse.RIGHT:
            self._shell.screen.on_right_click(x, self._from_top(y))
        else:
            self._point(x, self._from_top(y), click=button == mouse.LEFT)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if buttons & mouse.LEFT:
            self._shell.screen.on_drag(x, self._from_top(y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._shell.screen.on_release(x, self._from_top(y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._shell.screen.on_scroll(x, self._from_top(y), scroll_y)
