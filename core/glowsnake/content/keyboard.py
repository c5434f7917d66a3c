"""The names of keyboard keys. The core only checks them; a frontend gives them their meaning."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from glowsnake.problems import quoted, suggest

KeySet = Literal["arrows", "wasd", "ijkl"]
"""Four keys that steer."""
KEY_SETS: tuple[KeySet, ...] = get_args(KeySet)
CLICK = "click"
"""In place of a key: the action is aimed at a cell."""
SIGN_KEYS = {
    "-": "minus",
    "=": "equal",
    "[": "bracketleft",
    "]": "bracketright",
    ";": "semicolon",
    "'": "apostrophe",
    "`": "quoteleft",
    "\\": "backslash",
    ",": "comma",
    ".": "period",
    "/": "slash",
    "<": "less",
}
_OTHER_NAMES = SIGN_KEYS | {"return": "enter", "shift": "lshift", "ctrl": "lctrl", "alt": "lalt"}
_NAMED_KEYS = (
    *(CLICK, "space", "tab", "enter", "backspace", "up", "left", "down", "right"),
    *("lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt", "capslock"),
    *("insert", "delete", "home", "end", "pageup", "pagedown"),
    *SIGN_KEYS.values(),
    *("num_add", "num_subtract", "num_multiply", "num_divide", "num_decimal"),
)
_KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789",
    *(f"f{number}" for number in range(1, 13)),
    *(f"num_{digit}" for digit in range(10)),
    *_NAMED_KEYS,
)


def _key(written: str) -> str:
    name = _OTHER_NAMES.get(written.lower(), written.lower())
    if name in ("escape", "esc"):
        raise ValueError("Esc always pauses the game. Choose any other key.")
    if name not in _KEYS:
        hint = suggest(name, _KEYS) or (
            f" Use a letter, a digit, f1 to f12, num_0 to num_9, or: {', '.join(_NAMED_KEYS)}."
        )
        raise ValueError(f"there is no key {quoted(written)}.{hint}")
    return name


ActionKey = Annotated[str, AfterValidator(_key)]
"""Any key but Esc, by its place on a US keyboard, or `click`."""
