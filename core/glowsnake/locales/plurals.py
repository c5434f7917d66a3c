"""Which form of a plural goes with which count."""

import gettext
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

Rule = Callable[[int], int]

_EVERYDAY = range(1, 201)
"""These counts and 0 meet every form of every language, except a form for whole millions."""


def plural_forms(language: str) -> str:
    """A header's `Plural-Forms`, with no form for whole millions, which nobody fills in."""
    with suppress(ValueError, LookupError, UnknownLocaleError):
        written = get_plural(language)
        rule = gettext.c2py(written.plural_expr)
        if written.num_plurals == 3 and len(everyday_forms(rule)) == 2:
            return f"nplurals=2; plural={'(n > 1)' if rule(0) == 0 else '(n != 1)'};"
        return str(written)
    return plural_forms(language.partition("_")[0]) if "_" in language else plural_forms("en")


def rule_in(header: str) -> Rule | None:
    """gettext's own parser takes only arithmetic on `n`, within limits on length and depth."""
    written = re.search(r"\bplural *=([^;\n]*)", header)
    if not written or written[1].strip() == "EXPRESSION":  # as a template has it
        return None
    return gettext.c2py(written[1])


def everyday_forms(rule: Rule) -> dict[int, int]:
    """The number of each form that everyday counts get, in order, with such a count."""
    examples: dict[int, int] = {}
    for count in (*_EVERYDAY, 0):
        examples.setdefault(rule(count), count)
    return dict(sorted(examples.items()))


class Fitted(NamedTuple):
    """A plural entry, ready for use."""

    forms: tuple[str, ...]
    """By the numbers that `rule` gives."""
    rule: Rule
    warning: str
    """Empty if the entry has the right number of forms."""


class Plurals:
    """One file's rule. Raises `ValueError`, `SyntaxError` or `ArithmeticError` for a bad one."""

    def __init__(self, header: str, language: str) -> None:
        stated = rule_in(header)
        self._is_stated = stated is not None
        self._rule = stated or rule_in(plural_forms(language or "en")) or _as_english
        self._examples = everyday_forms(self._rule)
        self._millions = self._rule(1_000_000)

    def fit(self, forms: tuple[str, ...]) -> Fitted:
        """Match an entry's forms to the rule. At least one of them must be filled in."""
        given = max(number for number, form in enumerate(forms) if form) + 1
        needed = len({*self._examples, self._millions} if given > 2 else self._examples)
        if given == 2 and not self._is_stated:
            warning = self._miscounted(given, needed, "It is read as English is")
            return Fitted(forms, _as_english, warning if needed > 2 else "")
        by_number = self._numbered(forms[:given])
        ordered = tuple(by_number.get(number, "") for number in range(len(forms)))
        if lacking := [n for form, n in self._examples.items() if not by_number.get(form)]:
            outcome = f"It stays English for a count such as {lacking[0]}"
            warning = self._miscounted(sum(map(bool, forms)), needed, outcome)
        elif given > needed:
            warning = self._miscounted(given, needed, "The rest is never shown")
        else:
            warning = ""
        return Fitted(ordered, self._rule, warning)

    def _numbered(self, forms: tuple[str, ...]) -> dict[int, str]:
        """A translator may leave out the form for whole millions. The last form then stands in."""
        only_everyday = len(forms) == len(self._examples)
        by_number = dict(
            zip(self._examples if only_everyday else range(len(forms)), forms, strict=True)
        )
        if self._millions not in self._examples and not by_number.get(self._millions):
            by_number[self._millions] = forms[-1]
        return by_number

    def _miscounted(self, given: int, needed: int, outcome: str) -> str:
        source = "the header's Plural-Forms" if self._is_stated else "this language"
        places = ", ".join(f"msgstr[{form}] for {n}" for form, n in self._examples.items())
        forms = "1 plural form" if given == 1 else f"{given} plural forms"
        return f"has {forms}, and {source} takes {needed}. {outcome}. Write {places[:200]}."


def _as_english(count: int) -> int:
    return count != 1
