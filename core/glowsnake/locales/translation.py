"""A reader's texts. A game never sees them: a frontend translates what it is about to show."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from glowsnake import limits
from glowsnake.locales.codes import language_of, script_of
from glowsnake.problems import Problem

PLACEHOLDER = re.compile(
    r"\{([A-Za-z_][A-Za-z0-9_]*|(?=[^{}]*?(?:[a-z]\.[^\W\d]|[a-z]\(|\w [-+*/%<>=!]))[^{}]+)\}"
)
"""A name, or a formula as a mod's TOML has it."""
WINDOW = "window"
"""The `msgctxt` of the window's own texts, which are never matched against what mods say."""
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(,[0-9]{3}){0,5}(\.[0-9]{1,18})?")
_ONLY_NUMBERS = re.compile(r"count|number|(?!\w+$|.*\b(settings\.|id\b|cause\b))")
"""Matches a placeholder that fits only a number, as does any formula that can give no text."""
_MOST_TRIES = 8
"""Patterns tried on one text. Each has its values matched against all the patterns again."""
_WORD = re.compile(r"[^\W\d_]+")
_WITH_DOTTED_I = {"tr", "az", "crh"}


class Entry(NamedTuple):
    english: tuple[str, ...]
    """The singular, and the plural if there is one."""
    forms: tuple[str, ...]
    context: str | None
    rule: Callable[[int], int] | None
    file: str = ""
    language: str = ""
    """The reader's language that it was read for. Empty means the first."""

    def form(self, count: int) -> str:
        """Empty if the translation has none for this count."""
        if len(self.english) == 1 or self.rule is None:
            return self.forms[0]
        with suppress(ZeroDivisionError, TypeError):
            if 0 <= (index := self.rule(abs(count))) < len(self.forms):
                return self.forms[index]
        return ""


class Translation:
    """Made by `Catalog.translation`. Whatever has no translation comes back as it was given."""

    language: str
    """Such as `pt_BR`."""
    languages: tuple[str, ...]
    """`language`, and then those that fill its gaps."""
    problems: tuple[Problem, ...]
    """Warnings about the files and entries that were left out."""

    fonts: Mapping[str, bytes]
    """The font files that come with it, by name, the strongest first. Nothing has parsed them."""

    def __init__(
        self,
        language: str,
        entries: Iterable[Entry],
        problems: Iterable[Problem],
        fonts: Mapping[str, bytes] | None = None,
        later: Iterable[str] = (),
    ) -> None:
        self.languages = (language, *later)
        self.language, self.problems, self.fonts = language, tuple(problems), fonts or {}
        self._window: dict[str, Entry] = {}
        self._content: dict[str, Entry] = {}
        for entry in entries:
            if entry.context in (None, WINDOW):
                self._window[entry.english[0]] = entry
            if entry.context != WINDOW:
                self._content.update(dict.fromkeys(entry.english, entry))
        shapes = [(PLACEHOLDER.split(text), entry) for text, entry in self._content.items()]
        shapes = [shape for shape in shapes if len(shape[0]) > 1][-limits.TRANSLATED_PATTERNS :]
        # The one with the most words of its own is tried first, and of those the latest.
        self._patterns = sorted(shapes, key=lambda shape: len("".join(shape[0][::2])))[::-1]
        self._matched = lru_cache(maxsize=4096)(self._match)
        self._written = lru_cache(maxsize=1024)(self._write)

    def text(self, english: str, count: int = 1) -> str | None:
        """One of the window's texts, with its placeholders unfilled; None if there is none.

        For a plural, give the singular and the count.
        """
        entry = self._window.get(english)
        return (entry and entry.form(count)) or None

    def content(self, english: str, keep: tuple[str, ...] = ()) -> str:
        """A finished text from a mod, such as a name or a banner.

        "Level 3" finds the entry "Level {number}". A placeholder's value is translated in turn,
        unless it is in `keep`, as a nickname should be.
        """
        if english in keep or not self._content or len(english) > limits.TRANSLATED_TEXT:
            return english
        return self._matched(english, keep, 2)

    def number(self, value: float) -> str:
        """With the language's separators, and at most three decimals."""
        return self._written(value, "#,##0.###")

    def capitals(self, text: str) -> str:
        """As each language writes a heading: with `İ` in Turkish, and with no accents in Greek."""
        languages = set(map(language_of, self.languages))
        if languages & _WITH_DOTTED_I and "i" in text:
            text = _WORD.sub(self._dotted, text)
        if "el" in languages:
            text = _WORD.sub(lambda word: _greek_capitals(word[0]), text)
        if "ka" in languages:  # Georgian is not written in capitals, though Unicode has some
            return "".join(each if "\u10d0" <= each <= "\u10ff" else each.upper() for each in text)
        return text.upper()

    def language_for(self, letters: str) -> str:
        """Of `languages`, the first whose texts have the most of these letters."""
        if len(self.languages) == 1:
            return self.language
        return max(
            self.languages, key=lambda code: len(self._alphabets[code].intersection(letters))
        )

    def script_for(self, letters: str) -> str:
        """As `script`, for the language that these letters are most likely from."""
        return script_of(self.language_for(letters))

    @property
    def script(self) -> str:
        """The script that the language is written in, such as `Latn`, `Arab` or `Hans`."""
        return script_of(self.language)

    @cached_property
    def letters(self) -> Mapping[str, frozenset[str]]:
        """The characters that its texts use, by the file that they are from."""
        by_file: dict[str, list[str]] = {}
        for entry in self._entries():
            by_file.setdefault(entry.file, []).extend(entry.forms)
        return {file: frozenset("".join(forms)) for file, forms in by_file.items() if file}

    def _entries(self) -> tuple[Entry, ...]:
        return (*self._window.values(), *self._content.values())

    def _texts_in(self, language: str) -> str:
        entries = (each for each in self._entries() if (each.language or self.language) == language)
        return " ".join(PLACEHOLDER.sub(" ", form) for entry in entries for form in entry.forms)

    @cached_property
    def _alphabets(self) -> dict[str, frozenset[str]]:
        return {code: frozenset(self._texts_in(code)) for code in self.languages}

    @cached_property
    def _language_by_word(self) -> dict[str, str]:
        return {
            word: code
            for code in reversed(self.languages)
            for word in _WORD.findall(self._texts_in(code).lower())
        }

    def _dotted(self, word: re.Match[str]) -> str:
        """A word that is still English, or is from another language, keeps its plain `I`."""
        guess = "en" if word[0].isascii() else self.language
        language = language_of(self._language_by_word.get(word[0].lower(), guess))
        return word[0].replace("i", "İ") if language in _WITH_DOTTED_I else word[0]

    def _write(self, value: float, pattern: str) -> str:
        from babel import UnknownLocaleError
        from babel.numbers import format_decimal

        for locale in (self.language, self.language.partition("_")[0]):
            with suppress(UnknownLocaleError, ValueError):
                return format_decimal(value, pattern, locale)
        return format_decimal(value, pattern, "en")

    def _match(self, english: str, keep: tuple[str, ...], depth: int) -> str:
        if (entry := self._content.get(english)) and not PLACEHOLDER.search(english):
            plural = english != entry.english[0]
            return entry.form(2 if plural else 1) or english
        if _NUMBER.fullmatch(english):
            return self._as_written(english)
        for pieces, entry, values in islice(self._fitting(english), _MOST_TRIES if depth else 0):
            figures = [values.get("count", ""), *values.values(), "1"]
            count = next(each for each in figures if _NUMBER.fullmatch(each))
            said = {
                name: value if value in keep else self._matched(value, keep, depth - 1)
                for name, value in values.items()
            }
            if said == values and not any(map(str.isalpha, "".join(pieces[::2]))):
                continue  # "{name}: {line}" only joins texts, and these are none that are known
            filled = _filled(entry.form(int(float(count.replace(",", "")))), said)
            return filled if 0 < len(filled) <= limits.TRANSLATED_TEXT else english
        return english

    def _fitting(self, english: str) -> Iterator[tuple[list[str], Entry, dict[str, str]]]:
        """Each pattern that fits a text, with its entry and what its placeholders stand for."""
        for pieces, entry in self._patterns:
            if (values := _values(pieces, english)) is not None:
                yield pieces, entry, values

    def _as_written(self, figure: str) -> str:
        """A number from a text, with the separators and decimals that it had there."""
        digits = figure.lstrip("+-")
        whole, point, decimals = digits.partition(".")
        if not point and "," not in whole:
            return figure
        pattern = ("#,##0" if "," in whole else "0") + point + "0" * len(decimals)
        if len(digits) > 15:  # a float would change it
            return figure
        return figure.removesuffix(digits) + self._written(float(digits.replace(",", "")), pattern)


def _greek_capitals(word: str) -> str:
    """The accent goes, except on the word "or". Where it parted two vowels, two dots now do."""
    if word.lower() == "ή" or not "\u0370" <= word[0] <= "\u03ff":
        return word.upper()
    letters = unicodedata.normalize("NFD", word.upper())
    letters = re.sub("([ΑΕΟΥ]\u0301[ΙΥ])(?!\u0308)", "\\1\u0308", letters)
    return unicodedata.normalize("NFC", letters.replace("\u0301", ""))


def _filled(form: str, values: dict[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), form)


def _values(pieces: list[str], text: str) -> dict[str, str] | None:
    """What a pattern's placeholders stand for in a text. One pass, so no pattern can be slow."""
    if not (text.startswith(pieces[0]) and text.endswith(pieces[-1])):
        return None
    start, stop, values = len(pieces[0]), len(text) - len(pieces[-1]), {}
    for index in range(1, len(pieces), 2):
        name, after = pieces[index], pieces[index + 1]
        end = stop if index == len(pieces) - 2 else text.find(after, start + 1, stop)
        if end <= start or (_ONLY_NUMBERS.match(name) and not _NUMBER.fullmatch(text, start, end)):
            return None
        values[name], start = text[start:end], end + len(after)
    return values
