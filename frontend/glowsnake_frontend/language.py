"""Puts what a player reads in the window into the player's language.

Write each text as a whole English sentence, in a literal, with named placeholders:

    tr("Play again")
    tr("{name} wins!", name=snake.name)
    tr_count("{count} mod is off.", "{count} mods are off.", len(off))

Never join translated pieces into a sentence, and never pass an f-string: word order differs. A
value that is a number is written as the language writes numbers, so pass a port or a seed as `str`.

The language can change in play, so nothing is translated at import. Mark a constant with `later`,
and translate it where it is shown:

    _HINT = later("Some rulesets have their own.")
    row.hint = tr(_HINT)

Text that comes from a mod or from the core, such as a name, a description, a HUD entry or a banner,
arrives as finished English. Show it with `tr_content(food.name)`. What a player typed is never
translated, and what is stored or sent stays English.
"""

import re
from typing import Protocol

PLACEHOLDER = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")
"""A bare name only. Unlike `str.format`, it has no way to reach an attribute or an item."""


class Language(Protocol):
    def text(self, english: str) -> str: ...
    def plural(self, one: str, many: str, count: int) -> str: ...
    def content(self, english: str) -> str: ...
    def number(self, value: float) -> str: ...


class English:
    """The texts as they are written. It needs no catalog, so it adds nothing to start-up."""

    def text(self, english: str) -> str:
        return english

    def plural(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def content(self, english: str) -> str:
        return english

    def number(self, value: float) -> str:
        return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}".rstrip("0").rstrip(".")


_current: Language = English()


def use(language: Language) -> None:
    global _current
    _current = language


def tr(english: str, /, **values: str | float) -> str:
    """One of the window's own texts, with its placeholders filled in."""
    return _filled(_current.text(english), values)


def tr_count(one: str, many: str, count: int, /, **values: str | float) -> str:
    """A text whose form depends on a number, which is its `{count}`."""
    return _filled(_current.plural(one, many, count), {"count": count, **values})


def later(english: str) -> str:
    """Mark a text for the catalogs, and leave it English. Pass it to `tr` when it is shown."""
    return english


def tr_content(english: str) -> str:
    """A finished text from a mod or the core. "Round 3" finds a catalog's "Round {number}"."""
    return _current.content(english)


def numeral(value: float) -> str:
    """A number on its own, with at most three decimals: 1,234.5 in English, 1.234,5 in German."""
    return _current.number(value)


def _filled(template: str, values: dict[str, str | float]) -> str:
    def value_of(found: re.Match[str]) -> str:
        value = values.get(found[1], found[0])
        return value if isinstance(value, str) else numeral(value)

    return PLACEHOLDER.sub(value_of, template) if values else template
