"""Warnings about a translation's fonts, for the window and for `mods check`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING

from glowsnake import Problem, Translation
from glowsnake_frontend.text.language import current_translation
from glowsnake_frontend.text.scripts import needs_shaping

if TYPE_CHECKING:
    from glowsnake_frontend.render.overlay.typesetter import Typesetter


def font_problems(translation: Translation) -> list[Problem]:
    typesetter = _typesetter(translation)
    return typesetter.problems() if typesetter else []


def _typesetter(translation: Translation) -> "Typesetter | None":
    """None if the game's font plainly has all the letters, so that no other need be opened."""
    letters = frozenset[str]().union(*translation.letters.values())
    if not (translation.fonts or any(map(needs_shaping, letters))):
        return None
    from glowsnake_frontend.render.overlay.typesetter import typesetter_for

    return typesetter_for(translation)


class FontWarnings:
    """Reports them when the language changes, and again if a font fails later."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._translation: Translation | None = None
        self._typesetter: Typesetter | None = None
        self._failures = -1

    def follow(self) -> None:
        if self._translation is not (translation := current_translation()):
            self._translation, self._failures = translation, -1
            self._typesetter = _typesetter(translation) if translation else None
        if self._typesetter and self._failures != self._typesetter.failures:
            self._failures = self._typesetter.failures
            for problem in self._typesetter.problems():
                end = "/".join(PureWindowsPath(problem.file).parts[-2:])
                self._report(str(replace(problem, file=end)))
