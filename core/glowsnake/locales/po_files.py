"""Reading one gettext `.po` file. A broken entry is named and left out, and the rest are kept."""

import gettext
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileParser

from glowsnake import limits
from glowsnake.files.reading import GUESSED, decode, encoding_of
from glowsnake.locales.translation import PLACEHOLDER, Entry
from glowsnake.problems import InputError, Problem, quoted

_MOST_FORMS = 6  # as many as Arabic has
_MOST_PROBLEMS = 20
_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr|msgstr\[[0-5]\]|)\s*("(?:[^"\\]|\\.)*+")')
_ORDER = re.compile(r"(msgctxt )?msgid (msgstr |msgid_plural (msgstr\[\d\] )+)")
_RUN = re.compile(r".?[^\0-\x7f]{1,64}")
_MOST_PLACEHOLDERS = 16
_MOST_USES = 3
"""Of one placeholder in one text. Each use multiplies whatever fills it."""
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


def read_messages(data: bytes, shown: str, mod: str, problems: list[Problem]) -> list[Message]:
    """The well-formed entries, finished or not. `InputError` means that there are none to read."""
    if encoding_of(data) == GUESSED:
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise InputError(Problem(shown, line, "this is not UTF-8. Save it as UTF-8.", mod))
    # In short runs, since the time to compose accents grows with the square of their number.
    text = _RUN.sub(lambda run: unicodedata.normalize("NFC", run[0]), decode(data, shown, mod, []))
    lines = text.split("\n")
    messages = _Messages()
    parser = PoFileParser(messages, abort_invalid=True)
    parser.parse(_well_formed(lines, _warner(shown, mod, problems)))
    return messages.read


def read_entries(data: bytes, shown: str, mod: str, problems: list[Problem]) -> list[Entry]:
    """The translations that are finished and safe to use."""
    messages, entries = read_messages(data, shown, mod, problems), []
    warn = _warner(shown, mod, problems)
    rule = _plural_rule(next((each for each in messages if not each.id), None), warn)
    for message in messages:
        english, forms = _parts(message.id), _parts(message.string)
        if not english[0] or message.fuzzy or not any(forms):
            continue
        if mistake := _mistake(english, forms):
            warn(message.lineno or 1, f"{quoted(english[0])} is left out: {mistake}")
        elif rule or len(english) == 1:
            entries.append(Entry(english, forms, message.context, rule))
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


def _well_formed(lines: list[str], warn: Warn) -> list[str]:
    """The lines with broken entries blanked. Babel would drop a letter for each missing quote."""
    kept = [""] * len(lines)
    for entry in _entries_in(lines):
        found = {number: _LINE.fullmatch(text) for number, text in entry.items() if text[0] != "#"}
        if bad := [number for number, match in found.items() if not match]:
            hint = 'It must be like msgstr "Text", in straight quotes, with \\" for a quote inside.'
            warn(bad[0] + 1, f"the line {quoted(entry[bad[0]])} cannot be read. {hint}")
            continue
        parts = {number: match.groups() for number, match in found.items() if match}
        keywords = [keyword for keyword, _ in parts.values()]
        order = "".join(f"{keyword} " for keyword in keywords if keyword)
        if not (keywords and keywords[0] and _ORDER.fullmatch(order)):
            shape = "a msgid and a msgstr, or a msgid, a msgid_plural, and msgstr[0] and on"
            if parts:
                warn(min(parts) + 1, f"this entry cannot be read. It needs {shape}.")
            continue
        for number, text in entry.items():
            if number in parts:
                kept[number] = " ".join(parts[number])
            elif number < min(parts) and text.startswith(("#,", "# ")):
                kept[number] = text
    return kept


def _entries_in(lines: list[str]) -> Iterator[dict[int, str]]:
    """Each entry's lines, by index, with the comments above it."""
    entry: dict[int, str] = {}
    named = answered = gap = False
    for number, line in enumerate(map(str.strip, lines)):
        if not line:
            gap = True
            continue
        starts = re.match(r"msg(id|ctxt)\b", line) is not None
        if (
            (starts and (named or answered))
            or (line[0] == "#" and answered)
            or (gap and answered and not line.startswith(('"', "msgstr")))
        ):
            yield entry
            entry, named, answered = {}, False, False
        if line.startswith("#~"):  # an obsolete entry, to which the flags above belong
            entry = entry if named else {}
            continue
        entry[number], gap = line, False
        named |= starts and line.startswith("msgid")
        answered |= not starts and not line.startswith(("#", '"', "msgid_plural"))
    yield entry


def _plural_rule(header: Message | None, warn: Warn) -> Callable[[int], int] | None:
    """gettext's own parser takes only arithmetic on `n`, within limits on length and depth."""
    written = re.search(r"\bplural *=([^;\n]*)", str(header.string)) if header else None
    if not (header and written) or written[1].strip() == "EXPRESSION":  # as a template has it
        return lambda count: count != 1
    try:
        return gettext.c2py(written[1])
    except (ValueError, SyntaxError) as error:
        reason = quoted(error)[1:-1]
        warn(header.lineno or 1, f"plurals are left out: Plural-Forms cannot be used ({reason}).")
        return None


def _mistake(english: tuple[str, ...], forms: tuple[str, ...]) -> str:
    if max(map(len, (*english, *forms))) > limits.TRANSLATED_TEXT:
        return f"it is over the limit of {limits.TRANSLATED_TEXT:,} characters."
    for text in (*english, *forms):
        uses = Counter(found[0] for found in PLACEHOLDER.finditer(text))
        if repeated := [name for name, count in uses.items() if count > _MOST_USES]:
            return f"it has {quoted(repeated[0])} more than {_MOST_USES} times."
        if uses.total() > _MOST_PLACEHOLDERS:
            return f"it is over the limit of {_MOST_PLACEHOLDERS} placeholders."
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
