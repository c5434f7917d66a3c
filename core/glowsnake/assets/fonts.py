"""Checks a font file's size and sort. The frontend's worker is the only one to read more of it."""

from importlib import resources

from glowsnake import limits
from glowsnake.files.reading import size

SUFFIXES = (".ttf", ".otf")
PACKAGED = {"Fredoka": ("fontpkg_fredoka", "files/Fredoka[wdth,wght].ttf")}
"""The fonts that a theme can name with no file: the package of each, and its file there."""
_SIGNATURES = (b"\x00\x01\x00\x00", b"OTTO", b"true")


def as_font(data: bytes) -> tuple[bytes, int]:
    if len(data) > limits.FONT_BYTES:
        raise ValueError(f"is over the limit of {size(limits.FONT_BYTES)} for a font")
    if not data.startswith(_SIGNATURES):
        raise ValueError("is not a TrueType or OpenType font, whatever its name says")
    return data, 0


def packaged_font(name: str) -> bytes:
    package, file = PACKAGED[name]
    return (resources.files(package) / file).read_bytes()
