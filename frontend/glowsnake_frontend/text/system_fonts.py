"""The fonts on this machine, with those first that suit a reader best."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import uharfbuzz as hb
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename

from glowsnake_frontend.text.typeface import Typeface

# China, Taiwan, Japan and Korea write many of the same characters differently.
_HAN_FAMILIES = {
    "Hans": ("Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", "PingFang SC", "Heiti SC"),
    "Hant": ("Noto Sans CJK TC", "Noto Sans TC", "Microsoft JhengHei", "PingFang TC", "Heiti TC"),
    "Jpan": ("Noto Sans CJK JP", "Noto Sans JP", "Yu Gothic", "Meiryo", "Hiragino Sans"),
    "Kore": ("Noto Sans CJK KR", "Noto Sans KR", "Malgun Gothic", "Apple SD Gothic Neo"),
}
_PLAIN_FAMILIES = (
    *("Noto Sans", "Noto Sans Arabic", "Noto Sans Hebrew", "Noto Sans Devanagari", "DejaVu Sans"),
    *("Segoe UI", "Nirmala UI", "Helvetica Neue", "Geeza Pro", "Kohinoor Devanagari"),
)
_STAND_INS = (".", "LastResort", "Last Resort", "Adobe Blank")
"""A Mac's private fonts, and those that have a box or a blank for every letter."""


def typefaces_in(file: Path | str) -> Iterator[Typeface]:
    with suppress(hb.HarfBuzzError):  # the file has gone, or may not be read
        blob = hb.Blob.from_file_path(file)
        for index in range(hb.Face(blob).count):
            yield Typeface(hb.Face(blob, index))


@cache
def _installed() -> tuple[Typeface, ...]:
    try:
        files = sorted(get_system_fonts_filename())
    except FindSystemFontsFilenameException:
        return ()
    found = (typeface for file in files for typeface in typefaces_in(file))
    return tuple(t for t in found if t.has_outlines and not t.family.startswith(_STAND_INS))


@cache
def system_fonts(script: str, bold: bool) -> tuple[Typeface, ...]:
    """For the reader of a script such as `Hant`. The first that has a letter is to draw it."""
    han = [name for names in _HAN_FAMILIES.values() for name in names]
    own = _HAN_FAMILIES.get(script, ())
    liked = list(dict.fromkeys([*own, *_PLAIN_FAMILIES, *han]))

    def rank(typeface: Typeface) -> tuple[int, bool, float]:
        family = typeface.family
        place = liked.index(family) if family in liked else len(liked)
        return place, "Sans" not in family or "Mono" in family, typeface.distance(bold)

    return tuple(sorted(_installed(), key=rank))
