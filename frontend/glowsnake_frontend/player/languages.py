"""Which language the player reads: the option's, or else the system's."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import glowsnake
from glowsnake import Catalog, Problem
from glowsnake_frontend.text import language

AUTO = "auto"
ENGLISH = "en"


def system_languages() -> list[str]:
    """The system's languages, most preferred first. Environment variables win, as in gettext."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":  # a program that the Finder starts has none of the variables
        import plistlib

        with suppress(OSError, ValueError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", ()))
    return []


def use_language(catalog: Catalog, option: str, borrowed: Sequence[bytes] = ()) -> list[Problem]:
    """Read the mods' translations anew and use them. Returns what is wrong with them."""
    wanted = system_languages() if option.lower() in (AUTO, "") else [option]
    if borrowed:  # a host's files are in the order of the languages that it was asked for
        wanted = language.asked_of_a_host().split(":")
    translation = catalog.translation(*wanted, ENGLISH, borrowed=borrowed)
    language.use(translation)
    note_ais(catalog)
    problems = list(translation.problems) if translation else []
    if option.lower() not in (AUTO, "") and _base(option) != _base(language.current_language()):
        offered = ", ".join(dict.fromkeys([AUTO, ENGLISH, *catalog.languages()]))
        words = f'no mod has the language "{option}". Choose from: {offered}.'
        problems.append(Problem(str(glowsnake.home() / "config.toml"), 0, words, warning=True))
    return problems


class LanguageLoader:
    """Reads the translations again only when something that they depend on has changed."""

    def __init__(self) -> None:
        self._read_for: object = None

    def follow(self, catalog: Catalog, option: str, borrowed: Sequence[bytes]) -> list[Problem]:
        """Reload the translations if needed.

        Returns their problems, which are also printed, if it did.
        """
        if self._read_for == (catalog, option, borrowed):
            return []
        self._read_for, problems = (
            (catalog, option, borrowed),
            use_language(catalog, option, borrowed),
        )
        for problem in problems:
            print(problem, file=sys.stderr)
        return problems


def note_ais(catalog: Catalog) -> None:
    language.ai_names.update(each.name for each in catalog.content("ai").values())


def _base(code: str) -> str:
    return re.split("[-_.@]", code.strip().lower())[0]


def own_name(code: str) -> str:
    """A language's name in that language, by which its readers find it in a list."""
    from babel import Locale, UnknownLocaleError

    try:
        name = Locale.parse(code).get_display_name() or code
    except (UnknownLocaleError, ValueError):
        return code
    return name[:1].upper() + name[1:]
