"""The names of keyboard keys. The core only checks them; a frontend gives them their meaning."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

from glowsnake.problems import quoted, suggest

KeySet = Literal["arrows", "wasd", "ijkl"]
"""Four keys that steer."""
KEY_SETS: tuple[KeySet, ...] = get_args(KeySet)
_FREE_KEYS = (
    *"bcfghnoqtuvxyz0123456789",
    *("space", "tab", "enter", "lshift", "rshift", "lctrl", "rctrl", "comma", "period", "slash"),
)
_TAKEN_KEYS = dict.fromkeys("wasdijkl", "steers") | dict.fromkeys("prem", "belongs to the window")


def _key(name: str) -> str:
    free = f" Choose from: {', '.join(_FREE_KEYS)}."
    if why := _TAKEN_KEYS.get(name.lower()):
        raise ValueError(f"the key {quoted(name)} {why}.{free}")
    if name.lower() not in _FREE_KEYS:
        hint = suggest(name, _FREE_KEYS) or free
        raise ValueError(f"there is no key {quoted(name)}.{hint}")
    return name.lower()


ActionKey = Annotated[str, AfterValidator(_key)]
"""A key that neither steers nor belongs to the window."""
