"""The places of the keys whose letters differ between layouts.

A place has pyglet's name for the key that a US keyboard has there, in lower case.
"""

from typing import NamedTuple

from glowsnake.internal import SIGN_KEYS


class Place(NamedTuple):
    name: str
    letter: str
    """What a US keyboard types there."""
    scan_code: int
    """The scan code, as Windows reports it."""
    mac_code: int

    @property
    def x11_code(self) -> int:
        return self.scan_code + 8


# Runs of keys whose scan codes count up: the first code, the letters, and a Mac's code for each.
_RUNS = (
    (0x02, "1234567890-=", (18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24)),
    (0x10, "qwertyuiop[]", (12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30)),
    (0x1E, "asdfghjkl;'`", (0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50)),
    (0x2B, "\\zxcvbnm,./", (42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44)),
    (0x56, "<", (10,)),  # the extra key of a European keyboard
)

PLACES = {
    name: Place(name, letter, first + step, mac_code)
    for first, letters, mac_codes in _RUNS
    for step, (letter, mac_code) in enumerate(zip(letters, mac_codes, strict=True))
    for name in [SIGN_KEYS.get(letter, letter)]
}
