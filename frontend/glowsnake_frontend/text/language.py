"""Puts what a player reads in the window into the player's language.

Write each text as a whole English sentence, in a literal, with named placeholders:

    tr("Play again")
    tr("{name} wins!", name=snake.name)
    tr_count("{count} mod is off.", "{count} mods are off.", len(off))

Never join translated pieces into a sentence, and never pass an f-string: word order differs. A
value that is a number is written as the language writes numbers, so pass a port or a seed as `str`.

A constant that must stay English, such as a key, is marked by `tr_later` and translated when shown:

    _HINT = tr_later("Some rulesets have their own.")
    row.hint = tr(_HINT)

Text that comes from a mod or from the core, such as a name, a description, a HUD entry or a banner,
arrives as finished English. Show it with `tr_content(food.name)`. What a player typed is never
translated, and what is stored or sent stays English.

A text that a screen keeps follows a change of language, also after `upper`, `+` and `joined`.
An f-string or `str.join` fixes it as it is.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from glowsnake import FormulaText, SceneSnake, Translation
from glowsnake.internal import fill_for_player

_PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
"""A bare name only. Unlike `str.format`, it has no way to reach an attribute or an item."""
_USUAL_NAME = re.compile(r"You|Host|AI|(Player|Guest|Host|AI) [0-9]+")
_ASKED_LENGTH = 16  # as `Hello.language` in net/protocol.py

_current: Translation | None = None
"""The translation in use. None is English, which needs no catalog and so starts quickly."""
_Profiles = Callable[[], Mapping[str, Mapping[Any, Any]]]
_read_profiles: _Profiles = dict
ai_names: set[str] = set()
"""The AI names seen so far, used to tell a default name from a nickname."""


class Phrase(str):
    """A translated text that remembers its source, so that it can follow a change of language."""

    __slots__ = ("_latest", "_translation", "_word")
    _latest: str
    _translation: Translation | None
    _word: Callable[[], str]

    def __new__(cls, word: Callable[[], str]) -> "Phrase":
        latest = word()
        phrase = super().__new__(cls, latest)
        phrase._word, phrase._latest, phrase._translation = word, latest, _current
        return phrase

    def upper(self) -> str:
        return Phrase(lambda: capitals(now(self)))

    def __add__(self, other: str) -> str:
        return joined("", (self, other))

    def __radd__(self, other: str) -> str:
        return joined("", (other, self))

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (now(self),)


def use(translation: Translation | None) -> None:
    global _current
    _current = translation


def use_profiles(read: _Profiles) -> None:
    """Where `profile.NAME` in a name or a description gets its value."""
    global _read_profiles
    _read_profiles = read


def current_translation() -> Translation | None:
    return _current


def current_language() -> str:
    """The code of the language in use."""
    return _current.language if _current else "en"


def asked_of_a_host() -> str:
    """The languages in use, as in `ca:es`: as many as a guest's greeting has room for."""
    asked = ":".join(_current.languages) if _current else "en"
    while len(asked) > _ASKED_LENGTH:
        asked = asked.rpartition(":")[0]
    return asked


def now(text: str) -> str:
    """A text as plain `str`, in the current language."""
    if not isinstance(text, Phrase):
        return text
    if text._translation is not _current:
        text._latest, text._translation = text._word(), _current
    return now(text._latest)


def capitals(text: str) -> str:
    """As `upper`, by the rules of the current language."""
    return _current.capitals(text) if _current else text.upper()


def tr(english: str, /, **values: str | float) -> str:
    """One of the window's own texts, with its placeholders filled in."""
    return Phrase(lambda: _filled((_current and _current.text(english)) or english, values))


def tr_count(one: str, many: str, count: int, /, **values: str | float) -> str:
    """A text whose form depends on a number, which is its `{count}`."""
    english, values = one if count == 1 else many, {"count": count, **values}
    return Phrase(lambda: _filled((_current and _current.text(one, count)) or english, values))


def tr_later(english: str) -> str:
    """Mark a text for the catalogs, and leave it English. Pass it to `tr` when it is shown."""
    return english


def in_english(english: str, /, **values: object) -> str:
    """Mark a text that is sent or stored in English. Whoever shows it calls `tr_content`."""
    return _filled(english, {name: str(value) for name, value in values.items()})


def tr_content(english: str, keep: tuple[str, ...] = ()) -> str:
    """A finished text from a mod or the core. "Round 3" finds a catalog's "Round {number}".

    Nicknames in `keep` stay as they are, wherever they stand in it. The formulas in an entry's name
    or description are filled in first.
    """
    if isinstance(english, Phrase):
        return english
    if isinstance(english, FormulaText):
        english = fill_for_player(english, _read_profiles())
    return Phrase(lambda: _current.content(english, keep) if _current else english)


def tr_list(english: str) -> str:
    """Translate a comma-separated list of content texts, such as a game's changes."""
    return joined(", ", map(tr_content, english.split(", ")))


def seat_name(name: str, *, human: bool = True) -> str:
    """A default name, such as "You" or an AI's, is translated. A nickname never is."""
    if _USUAL_NAME.fullmatch(name):
        return tr_content(name)
    ai = re.sub(" [0-9]+$", "", name)
    # A person at another machine is not `human` here, so only the known AIs count.
    return tr_content(ai) + name[len(ai) :] if not human and ai in ai_names else name


def snake_name(snake: SceneSnake) -> str:
    return seat_name(snake.name, human=snake.human)


def nicknames(snakes: Iterable[SceneSnake]) -> tuple[str, ...]:
    return tuple(s.name for s in snakes if now(snake_name(s)) == s.name) if _current else ()


def joined(separator: str, parts: Iterable[str]) -> str:
    """Texts side by side, as in a list. It does not make a sentence of pieces."""
    kept = tuple(parts)
    return Phrase(lambda: separator.join(map(now, kept)))


def numeral(value: float) -> str:
    """A number on its own, with at most three decimals: 1,234.5 in English, 1.234,5 in German."""
    return Phrase(lambda: _number(value))


def _number(value: float) -> str:
    if _current:
        return _current.number(value)
    return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}".rstrip("0").rstrip(".")


def _filled(template: str, values: dict[str, str | float]) -> str:
    def value_of(found: re.Match[str]) -> str:
        value = values.get(found[1], found[0])
        return now(value) if isinstance(value, str) else _number(value)

    return _PLACEHOLDER.sub(value_of, template) if values else template
