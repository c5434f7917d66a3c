"""Reading one gettext `.po` file. Babel parses it, and each entry is then checked."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from glowsnake import limits
from glowsnake.files.reading import decode
from glowsnake.locales.plurals import Plurals
from glowsnake.locales.translation import PLACEHOLDER, Entry
from glowsnake.problems import InputError, Problem, quoted

_MOST_FORMS = 6  # as many as Arabic has
_MOST_PROBLEMS = 20
_QUOTED_LINE = re.compile(r'(msg[a-z_]+(\[[0-5]\])?\s+)?".*(?<!\\)(\\\\)*"')
_NON_ASCII_RUN = re.compile(r".?[^\0-\x7f]{1,64}")
_BRACES = re.compile(r"\{[^{}]*\}?|\}")

Warn = Callable[[int, str], None]


class _Messages(Catalog):
    """Only collects. Babel's own raises on a header's odd date, and trusts its `nplurals`."""

    num_plurals = _MOST_FORMS

    def __init__(self) -> None:
        super().__init__()
        self.read: list[Message] = []

    def __setitem__(self, id: Any, message: Message) -> None:
        self.read.append(message)


def read_messages(data: bytes, shown: str, mod: str) -> list[Message]:
    """All the entries, finished or not. `InputError` names a line that cannot be read."""
    text = decode(data, shown, mod)
    # In short runs, since the time to compose accents grows with the square of their number.
    text = _NON_ASCII_RUN.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)
    lines = [line.strip() for line in text.split("\n")]
    # gettext writes these comments, and Babel would take them for broken entries.
    lines = ["" if line.startswith("#~|") else line for line in lines]

    def refuse(index: int, reason: str) -> InputError:
        message = f"the line {quoted(lines[index])} cannot be read. {reason}"
        return InputError(Problem(shown, index + 1, message, mod))

    # Babel takes the first and last letters for quotes without looking, and would drop them.
    for index, line in enumerate(lines):
        if line and not line.startswith("#") and not _QUOTED_LINE.fullmatch(line):
            raise refuse(index, 'It must be like msgstr "Text", in straight quotes.')
    messages = _Messages()
    parser = PoFileParser(messages, abort_invalid=True)
    try:
        parser.parse(lines)
    except PoFileError as error:
        reason = str(error).removesuffix(f" on {error.lineno}")
        raise refuse(error.lineno, f"The parser says: {quoted(reason)}.") from None
    except (ValueError, IndexError):  # as for `#~ msgstr[x]`
        raise refuse(parser.offset, "Its msgstr has a wrong number in [ ].") from None
    return messages.read


def read_entries(
    data: bytes, shown: str, mod: str, problems: list[Problem], language: str = ""
) -> list[Entry]:
    """The translations that are finished and safe to use."""
    messages, entries = read_messages(data, shown, mod), []
    warn = _warner(shown, mod, problems)
    if not messages:
        warn(
            1, "the file has no entries. Fill it with: glowsnake mods template MOD --language CODE"
        )
    plurals = _plurals(next((each for each in messages if not each.id), None), language, warn)
    for message in messages:
        english, forms = _parts(message.id), _parts(message.string)
        if not english[0] or message.fuzzy or not any(forms):
            continue
        if mistake := _mistake(english, forms):
            warn(message.lineno or 1, f"{quoted(english[0])} is left out: {mistake}")
        elif len(english) == 1:
            entries.append(Entry(english, forms, message.context, None, shown))
        elif plurals:
            fitted = plurals.fit(forms)
            entries.append(Entry(english, fitted.forms, message.context, fitted.rule, shown))
            if fitted.warning:
                warn(message.lineno or 1, f"{quoted(english[0])} {fitted.warning}")
    # Where a file has a word both with and without a context, the more exact entry wins.
    return sorted(entries, key=lambda entry: entry.context is not None)


def _warner(shown: str, mod: str, problems: list[Problem]) -> Warn:
    most = len(problems) + _MOST_PROBLEMS

    def warn(line: int, words: str) -> None:
        if len(problems) < most:
            problems.append(Problem(shown, line, words, mod, warning=True))

    return warn


def _parts(value: Any) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value or [""])


def _plurals(header: Message | None, language: str, warn: Warn) -> Plurals | None:
    try:
        return Plurals(str(header.string) if header else "", language)
    except (ValueError, SyntaxError, ArithmeticError, TypeError) as error:
        line, reason = (header and header.lineno) or 1, quoted(error)[1:-1]
        warn(line, f"plurals are left out: Plural-Forms cannot be used ({reason}).")
        return None


def _mistake(english: tuple[str, ...], forms: tuple[str, ...]) -> str:
    if max(map(len, (*english, *forms))) > limits.TRANSLATED_TEXT:
        return f"it is over the limit of {limits.TRANSLATED_TEXT:,} characters."
    for text in (*english, *forms):
        uses = Counter(found[0] for found in PLACEHOLDER.finditer(text))
        if repeated := [name for name, count in uses.items() if count > limits.PLACEHOLDER_USES]:
            return f"it has {quoted(repeated[0])} more than {limits.PLACEHOLDER_USES} times."
        if uses.total() > limits.PLACEHOLDERS:
            return f"it is over the limit of {limits.PLACEHOLDERS} placeholders."
    offered = {each for text in english for each in _BRACES.findall(text)}
    needed = {found[0] for found in PLACEHOLDER.finditer(english[0])}
    needed -= {"{count}"} if len(english) > 1 else set()  # "one mod" needs no figure
    for form in filter(None, forms):
        used = set(_BRACES.findall(form))
        if strange := sorted(used - offered):
            return f"the translation has {quoted(strange[0])}, and the English does not."
        if lacking := sorted(needed - used):
            return f"the translation lacks {quoted(lacking[0])}."
    return ""
