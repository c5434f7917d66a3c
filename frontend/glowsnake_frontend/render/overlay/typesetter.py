"""Puts a line in drawing order, and finds a font for the letters that the game's font lacks."""

import unicodedata
import weakref
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import fontpkg_chakra_petch
from bidi import get_display

from glowsnake import Problem, Translation
from glowsnake_frontend.render.icons.raster_pool import RasterPool
from glowsnake_frontend.render.overlay.brought_font import BroughtFont
from glowsnake_frontend.text.scripts import (
    is_latin,
    is_right_to_left,
    joins,
    needs_shaping,
    runs_leftward,
)
from glowsnake_frontend.text.system_fonts import system_fonts, typefaces_in
from glowsnake_frontend.text.typeface import Typeface, Word

Face = Typeface | BroughtFont

_JOINERS = "\u200c\u200d"
_MOST_WORDS = 8192


class _Setting(Enum):
    """How a letter is set."""

    PLAIN = auto()
    """On its own, in the game's font or the theme's."""
    RIGHTWARD = auto()
    LEFTWARD = auto()


class Run(NamedTuple):
    """A part of a line that is drawn in one piece."""

    word: Word
    face: Face | None
    """None for what is drawn letter by letter, in the game's font or the theme's."""
    width: float = 0
    """In ems, if it has a face."""


class Typesetter:
    """For a reader's languages, with the fonts that their translations bring."""

    def __init__(self, translation: Translation | None) -> None:
        self._translation = translation
        (self._own,) = typefaces_in(fontpkg_chakra_petch.ROOT / "files/ChakraPetch-Regular.ttf")
        (self._own_bold,) = typefaces_in(fontpkg_chakra_petch.ROOT / "files/ChakraPetch-Bold.ttf")
        self._brought: dict[str, BroughtFont] = {}
        if translation and translation.fonts:
            pool = RasterPool(ends_when_idle=False)
            weakref.finalize(self, pool.close)
            for number, (name, file) in enumerate(translation.fonts.items()):
                self._brought[name] = BroughtFont(pool, number, file)
        self._known: dict[tuple[str, bool, int], tuple[Run, ...]] = {}

    def runs(self, text: str, bold: bool, themed: Callable[[str], bool]) -> list[Run]:
        """From left to right. `themed` says whether the theme's font has a letter."""
        if any(map(is_right_to_left, text)):
            text = get_display(text, base_dir="R" if runs_leftward(text) else "L")

        runs: list[Run] = []
        for setting, clusters in _stretches(text, themed):
            if setting is _Setting.PLAIN:
                runs.append(_plain(Word("".join(clusters), "", bold)))
            elif setting is _Setting.LEFTWARD:  # HarfBuzz takes the letters as they were typed
                runs += self._set("".join(clusters[::-1]), bold)[::-1]
            else:
                runs += self._set("".join(clusters), bold)
        return runs

    @property
    def failures(self) -> int:
        """How many of the translation's fonts have failed. Others stand in for them."""
        return sum(bool(font.failure) for font in self._brought.values())

    def problems(self) -> list[Problem]:
        """Each font that cannot be used, and each file with letters that no font has."""
        problems = [
            Problem(name, 1, f"this font cannot be used: {font.failure}.", warning=True)
            for name, font in self._brought.items()
            if font.failure
        ]
        for file, letters in self._translation.letters.items() if self._translation else ():
            wanted = sorted(filter(needs_shaping, letters))
            if lacking := [each for each in wanted if not self._face(each, bold=False)]:
                problems.append(Problem(file, 1, _no_font(file, lacking), warning=True))
        return problems

    def _set(self, text: str, bold: bool) -> tuple[Run, ...]:
        if (key := (text, bold, self.failures)) not in self._known:
            if len(self._known) > _MOST_WORDS:
                self._known.clear()
            self._known[key] = tuple(self._parts(Word(text, self._tag(text), bold)))
        return self._known[key]

    def _script(self, text: str) -> str:
        return self._translation.script_for(text) if self._translation else "Latn"

    def _tag(self, text: str) -> str:
        """HarfBuzz picks a font's local forms by this: zh-Hans, zh-Hant-HK, sr-Cyrl."""
        code = self._translation.language_for(text) if self._translation else "en"
        language, *rest = code.split("_")
        return "-".join(dict.fromkeys(filter(None, [language, self._script(text), *rest])))

    def _parts(self, word: Word) -> Iterator[Run]:
        """One font takes the whole word if any can. Letters that do not join are set singly."""
        whole = self._face(word.text, word.bold)
        by_face = groupby(_clusters(word.text), lambda each: whole or self._face(each, word.bold))
        for face, group in by_face:
            clusters = [*group]
            together = "".join(clusters)
            for text in [together] if any(map(joins, together)) else clusters:
                part = word._replace(text=text)
                is_own = face in (self._own, self._own_bold) and len(text) == 1
                yield Run(part, face, face.width(part)) if face and not is_own else _plain(part)

    def _face(self, text: str, bold: bool) -> Face | None:
        letters = "".join(each for each in text if each not in _JOINERS)
        own, brought = self._own_bold if bold else self._own, self._brought.values()
        # The game's font has Thai and some Greek, but a translation's own font is meant for those.
        own_first = all(map(is_latin, letters))
        nearest: tuple[Face, ...] = (own, *brought) if own_first else (*brought, own)
        if found := next((face for face in nearest if face.has(letters)), None):
            return found
        return next((f for f in system_fonts(self._script(text), bold) if f.has(letters)), None)


@lru_cache(maxsize=1)
def typesetter_for(translation: Translation | None) -> Typesetter:
    return Typesetter(translation)


def _stretches(text: str, themed: Callable[[str], bool]) -> list[tuple[_Setting, list[str]]]:
    """The text's clusters, with neighbours together that are set in the same way."""
    stretches: list[tuple[_Setting, list[str]]] = []
    for cluster in _clusters(text):
        setting = _setting(cluster, themed)
        if stretches and (cluster in _JOINERS or setting is stretches[-1][0]):
            stretches[-1][1].append(cluster)
        else:
            stretches.append((setting, [cluster]))
    return stretches


def _setting(cluster: str, themed: Callable[[str], bool]) -> _Setting:
    if themed(cluster) or not any(map(needs_shaping, cluster)):
        return _Setting.PLAIN
    return _Setting.LEFTWARD if is_right_to_left(cluster[0]) else _Setting.RIGHTWARD


def _plain(word: Word) -> Run:
    seen = "".join(each for each in word.text if unicodedata.category(each) != "Cf")
    return Run(word._replace(text=seen), None)


def _clusters(text: str) -> list[str]:
    """Each character with the accents and vowel signs that follow it."""
    clusters: list[str] = []
    for each in text:
        if clusters and unicodedata.category(each)[0] == "M":
            clusters[-1] += each
        else:
            clusters.append(each)
    return clusters


def _no_font(file: str, lacking: list[str]) -> str:
    """In words that need no such font, since the window shows them too."""
    first, font = lacking[0], file.replace("\\", "/").rpartition("/")[2][:-3]
    name = unicodedata.name(first, f"U+{ord(first):04X}")
    return (
        f"no font on this machine has {len(lacking)} of its letters, such as {name}, so they "
        f"show as boxes. Install a font that has them, or put one in the mod as locale/{font}.ttf."
    )
