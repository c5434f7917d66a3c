"""Passes keyboard, mouse and gamepad input to the current screen."""

import math
import re
from collections.abc import Callable
from functools import partial

from pyglet.window import BaseWindow, key, mouse

from glowsnake import tools
from glowsnake_frontend.app.input import panel_buttons
from glowsnake_frontend.app.input.aims import Aims
from glowsnake_frontend.app.input.pointer import Pointer
from glowsnake_frontend.platform import clipboard, keys
from glowsnake_frontend.platform.key_places import PLACES
from glowsnake_frontend.platform.keyboard_layout import name_of, read_keyboard
from glowsnake_frontend.platform.keymap import Keymap, Scope
from glowsnake_frontend.platform.wheel import Wheel
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.slots import Slots
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_later
from glowsnake_frontend.ui.controls.mute import MuteButton
from glowsnake_frontend.ui.debug import DebugOverlay

_TYPING_KEYS = {*PLACES, "space", "backspace", "delete", "home", "end", "lshift", "rshift"}
_REPEATING = ("up", "down", "left", "right", "pageup", "pagedown", "backspace", "delete")
_REWINDING = ("z", "y", "backspace", "pageup", "pagedown")
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.07
_NUDGE = 12  # pixels that a mouse slips between two clicks
_LONGEST_PASTE = 1000
_LONG_WORD = re.compile("[A-Za-z2-7]{20}")


def _has_share_code(text: str) -> bool:
    """A name or an address, such as "Glow 2 - the caves", may only begin like a share code."""
    return bool(_LONG_WORD.search(text)) and tools.has_share_code(text)


class Controls:
    def __init__(self, shell: Shell, window: BaseWindow, wake: Callable[[], None]) -> None:
        """`wake` asks for frames to be drawn again."""
        self.debug = DebugOverlay()
        self.mute_button = MuteButton()
        self._shell = shell
        self._wake = wake
        self._window = window
        self._keyboard = read_keyboard(window)
        self._keymap = Keymap(shell.session.options, self._keyboard, [])
        self._checked: object = None
        self._warned: set[str] = set()
        self._pointer = Pointer()
        self._steering_button = mouse.LEFT
        self._aims = Aims()
        self._wheel = Wheel()
        self._slots = Slots()
        """Those of the last frame."""
        self._held = self._held_key = ""
        """What is being repeated, and the key or button that is down for it."""
        self._repeat_in = 0.0
        self._by_pad = False
        self._clicked: tuple[int, int] | None = None
        self._opening_letter = ""
        """The letter of the key that has just opened this screen, and must not type in it.

        Other letters do type: a Mac sends a letter before its key, so the order tells nothing.
        """

    @property
    def still(self) -> bool:
        return not self._held

    @property
    def rests_on_click(self) -> bool:
        """Whether the player's last act on this screen was a click, which they may repeat."""
        return self._clicked is not None

    @property
    def keymap(self) -> Keymap:
        """The keymap of the current screen. The same object is returned until something changes."""
        screen, known = self._shell.screen, self._keymap
        actions = screen.actions
        main_sets = [own[0] for own in screen.key_sets.values()] if actions else []
        wanted = (self._shell.session.options, self._keyboard, actions, main_sets or ["arrows"])
        if wanted != (known.options, known.keyboard, known.actions, known.main_sets):
            self._keymap = Keymap(*wanted)
        return self._keymap

    @property
    def _scope(self) -> Scope:
        return "play" if self._shell.screen.steers else self._shell.screen.key_scope

    def label_keys(self, frame: Frame) -> None:
        """Tell a frame what is printed on the player's keys."""
        keymap, screen = self.keymap, self._shell.screen
        screen.by_pad = self._by_pad
        frame.key_cap = partial(keymap.cap, scope=self._scope)
        if keymap.actions:
            seats = enumerate(screen.key_sets)
            frame.action_caps = {seat: keymap.action_caps(player) for player, seat in seats}
        self._pointer.draw(frame)
        self._aims.draw(frame, screen)
        self._slots = frame.slots

    def update(self, seconds: float) -> None:
        self._pointer.steer(self._shell.screen)
        self._aims.update(self._shell.screen, seconds)
        if self._shell.screen.steers:
            self._warn_of_clashes()
        self._repeat_in -= seconds
        if self._held and self._repeat_in < 0:
            self._repeat_in = _NEXT_REPEAT
            self._shell.screen.on_key(self._held)

    def let_go(self) -> None:
        """Stop repeating the key that is held, and following the mouse."""
        self._held, self._clicked = "", None
        self._pointer.let_go()

    def _warn_of_clashes(self) -> None:
        """Warn once about each clashing key that this game's players need."""
        keymap, sets = self.keymap, self._shell.screen.key_sets
        if self._checked == (keymap, sets):
            return
        self._checked = (keymap, sets)
        for each in keymap.bindings:
            if each.option == "keys":
                needed = any(each.entry in own for own in sets.values())
            else:
                needed = each.index < len(sets) and "play" in each.scopes
            if needed and (warning := keymap.warning(each)) and warning not in self._warned:
                self._warned.add(warning)
                self._shell.notices.add(warning)

    def on_pad(self, pad: int, button: str, *, down: bool) -> None:
        """`button` is the name of the key that does the same in a menu, or "start"."""
        screen, self._by_pad = self._shell.screen, True
        if not down:
            self._release(button)
        elif screen.takes_any_key:  # a gamepad button cannot be bound, so it cancels
            self._press("escape")
        elif button == "start":
            has_p = screen.saves or screen.steers or screen.key_scope == "editor"
            self._press("p" if has_p else "enter")
        elif screen.steers:
            players, actions = list(screen.key_sets.values()), self.keymap.action_keys()
            self._aims.mouse = None
            self._aims.update(screen, 0)
            spare = keys.spare_pad_buttons(len(actions))
            if not (
                button in spare
                and panel_buttons.by_pad(screen, self._slots, pad, spare.index(button))
            ):
                self._press(keys.pad_key(pad, button, players, actions))
        else:
            self._press(button)

    def on_pad_aim(self, pad: int, x: float, y: float) -> None:
        self._aims.lean(pad, x, y)

    def on_pad_change(self, pad: int, *, plugged: bool) -> None:
        news = (
            tr_later("Gamepad {number} is ready.")
            if plugged
            else tr_later("Gamepad {number} has been unplugged.")
        )
        self._shell.notices.add(tr(news, number=pad + 1), good=plugged)
        if not plugged:
            self._aims.lean(pad, 0, 0)
            self.let_go()
            self._shell.screen.on_blur()
        self._wake()

    def _press(self, name: str, pressed: str = "") -> None:
        screen = self._shell.screen
        self._pointer.let_go()
        self._held_key, self._clicked = pressed or name, None
        self._held = (
            name if name in _REPEATING and not (screen.steers or screen.takes_any_key) else ""
        )
        if screen.steers and screen.match.scene.turns and name in _REWINDING:
            self._held = name
        self._repeat_in = _FIRST_REPEAT
        if name:
            screen.on_key(name)
        self._wake()

    def _pressed_panel_button(self, name: str) -> bool:
        """A key that steers or acts keeps that meaning."""
        screen = self._shell.screen
        if not screen.steers or any(
            keys.meanings(name, screen.key_sets, self.keymap.action_keys())
        ):
            return False
        return panel_buttons.by_key(screen, self._slots, name)

    def _shortcut(self, name: str) -> None:
        screen = self._shell.screen
        pastes = name == "ctrl+v" and (screen.is_menu or screen.typing)
        text = clipboard.copied() if pastes else ""
        if screen.is_menu and _has_share_code(text):
            self._shell.open(places.PASTE)
        elif pastes and screen.typing:
            self._opening_letter = ""
            self.on_text(clipboard.as_one_line(text[:_LONGEST_PASTE]))
        else:
            self._press(name)

    def _release(self, name: str) -> None:
        if name == self._held_key:
            self._held = ""

    def _toggle_mute(self) -> None:
        self._shell.set_option("muted", not self._shell.session.options.muted)
        self._shell.cue("press")

    def _from_top(self, y: int) -> int:
        self._wake()
        return self._window.get_framebuffer_size()[1] - y

    def _point(self, x: int, y: int, *, click: bool) -> None:
        if click:
            self._clicked = (x, y)
        elif self._clicked and math.dist(self._clicked, (x, y)) > _NUDGE:
            self._clicked = None
        if self.mute_button.on_mouse(x, y) and click:
            self._toggle_mute()
        else:
            screen = self._shell.screen
            self._aims.point(screen, x, y)
            if click and screen.steers and not panel_buttons.click(screen, self._slots, x, y):
                self._click_on_board(x, y)
            screen.on_mouse(x, y, click=click)

    @property
    def _left_button_acts(self) -> bool:
        """If it does, the right one steers."""
        return self.keymap.clicking_player() is not None

    def _click_on_board(self, x: int, y: int) -> None:
        screen, layout = self._shell.screen, self._pointer.layout
        if screen.waiting or not self._left_button_acts:
            self._steering_button = mouse.LEFT
            self._pointer.press(x, y)
        elif layout and layout.cell_at(x, y):
            self._aims.update(screen, 0)
            screen.on_key(keys.CLICK)

    def _use_first_key(self) -> None:
        """Use the first player's first action that is not on the left button."""
        own = (action[0] for action in self.keymap.action_keys() if action[0] != keys.CLICK)
        if name := next(own, None):
            self._shell.screen.on_key(name)

    def follow_layout(self) -> None:
        """Re-read the keyboard layout.

        pyglet reports no changes, so call this after each key and on regaining focus.
        """
        if (keyboard := read_keyboard(self._window)) != self._keyboard:
            self._keyboard = keyboard
            self._wake()

    # pyglet's event handlers.

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self.follow_layout()
        self._by_pad = False
        shell, pressed, screen = self._shell, name_of(symbol), self._shell.screen
        shift = "shift+" if modifiers & key.MOD_SHIFT else ""
        # Windows reports AltGr, with which many letters are typed, as Ctrl and Alt.
        ctrl = modifiers & (key.MOD_CTRL | key.MOD_COMMAND) and not modifiers & key.MOD_ALT
        typed = screen.typing and pressed in _TYPING_KEYS
        name = pressed if typed else self.keymap.usual(pressed, self._scope)
        if screen.takes_any_key:
            self._press(pressed)
        elif ctrl and pressed in _TYPING_KEYS and (screen.typing or not screen.steers):
            self._shortcut(f"ctrl+{shift}{self._keyboard.shortcut_letter(pressed)}")
        elif name == "f11":
            shell.set_option("full_screen", not shell.session.options.full_screen)
        elif name == "f3":
            self.debug.shown = not self.debug.shown
        elif name == "f5" and not screen.networked:
            shell.save()
        elif name == "f9" and not screen.networked:
            shell.load()
        elif name == "m" and not typed:
            self._toggle_mute()
        elif not self._pressed_panel_button(name):
            self._press(shift + name if name == "tab" and not screen.steers else name, pressed)
        letter = " " if pressed == "space" else self._keyboard.cap(pressed).lower()
        self._opening_letter = "" if shell.screen is screen else letter
        self._wake()
        return True  # or pyglet would close the window on Esc

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._opening_letter = ""
        self._release(name_of(symbol))
        self.follow_layout()

    def on_text(self, text: str) -> None:
        # Not `isprintable`, which would drop the joiners within emoji and Persian words.
        kept = "".join(
            c for c in text if c >= " " and c != "\x7f" and not "\ud800" <= c <= "\udfff"
        )
        if kept and kept.lower() != self._opening_letter:
            self._shell.screen.on_text(kept)
            self._wake()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, self._from_top(y), click=False)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        screen = self._shell.screen
        if button == mouse.RIGHT and screen.steers and self._left_button_acts:
            self._steering_button = button
            self._pointer.press(x, self._from_top(y))
        elif button in (mouse.RIGHT, mouse.MIDDLE) and screen.steers:
            self._use_first_key()
        elif button == mouse.RIGHT:
            self._shell.screen.on_right_click(x, self._from_top(y))
        else:
            self._point(x, self._from_top(y), click=button == mouse.LEFT)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._aims.point(self._shell.screen, x, self._from_top(y))
        self._pointer.drag(x, self._from_top(y))
        if buttons & mouse.LEFT:
            self._shell.screen.on_drag(x, self._from_top(y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == self._steering_button:
            self._pointer.release()
        if button == mouse.LEFT:
            self._shell.screen.on_release(x, self._from_top(y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        for step in self._wheel.steps(scroll_y):
            self._shell.screen.on_scroll(x, self._from_top(y), step)
