"""How Glowsnake says that something is wrong."""

import difflib
import re
import sys
import traceback
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType, MappingProxyType

# Control codes would steer a terminal, and the bidirectional ones reorder what is shown.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Problem:
    """A mistake at a place in a file. Prints as `file:line: message`."""

    file: str
    line: int
    message: str
    mod: str | None = None
    warning: bool = False
    _keys: tuple[str | int, ...] = field(default=(), compare=False, repr=False)
    """In a TOML file, the path of what is wrong. One line may hold several keys."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return printable(f"{place}: {'warning: ' if self.warning else ''}{self.message}")


class GlowsnakeError(Exception):
    """Bad input. The message names the cause and is fit to show as it is."""

    problems: tuple[Problem, ...] = ()
    """The same mistakes with their places, if they are in files."""
    bad_rules: Mapping[str, str] = MappingProxyType({})
    """For mistakes in `rules`: what is wrong with each key, as the rest of a sentence about it."""


class InputError(GlowsnakeError):
    """Bad input at known places."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class OverdueError(BaseException):
    """Raised inside a mod's code that has run too long. Its `except Exception` cannot catch it."""


def printable(text: str) -> str:
    """One line that is safe to print: control characters become escapes such as `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def storable(text: str) -> str:
    """Text that any file can hold: half a surrogate pair becomes a question mark."""
    return text.encode(errors="replace").decode()


def quoted(text: object) -> str:
    """A user's text in quotes, shortened if it is long."""
    words = str(text)
    return f'"{printable(words if len(words) <= 60 else words[:57] + "...")}"'


def suggest(word: str, choices: Iterable[str], *, or_list: bool = False) -> str:
    """The text " Did you mean ...?" with the nearest choice, or an empty string."""
    by_folded = {choice.casefold(): choice for choice in choices}
    plain = unicodedata.normalize("NFKC", word[:100]).casefold()
    near = difflib.get_close_matches(plain, by_folded, n=1, cutoff=0.6)
    if near:
        return f" Did you mean {quoted(by_folded[near[0]])}?"
    if or_list and 0 < len(by_folded) <= 16:
        return f" Choose from: {', '.join(sorted(by_folded.values()))}."
    return ""


def unknown(what: str, name: str, choices: Iterable[str], *, or_list: bool = False) -> str:
    """A message that a name is unknown, with a suggestion."""
    return f"there is no {what} {quoted(name)}.{suggest(name, choices, or_list=or_list)}"


def cycle_of(ids: Sequence[str]) -> str:
    return " -> ".join([*ids[:12], *(["..."] if len(ids) > 12 else []), ids[0]])


def as_sentence(cause: str) -> str:
    """With one full stop at its end, unless it is a question."""
    return cause if cause.endswith("?") else f"{cause.rstrip('.')}."


def describe(error: BaseException) -> str:
    """An exception in one line."""
    if isinstance(error, GlowsnakeError | OverdueError):
        return " ".join(str(error).splitlines())
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    words = traceback.format_exception_only(type(error), error)[0].strip()[:500]
    if isinstance(error, AttributeError) and error.name:
        words = words.partition(". Did you mean")[0]  # Python's own hint varies with its version
        public = [name for name in dir(error.obj) if not name.startswith("_")]
        if hint := suggest(error.name, public):
            return f"{words}.{hint}"
    return words


def last_line_in(error: BaseException, package: str) -> tuple[str, int] | None:
    """The innermost file and line of an exception that lie in the given Python package."""
    place = None
    # One that has not been raised is placed by the calls under way.
    frames = traceback.walk_tb(error.__traceback__) if error.__traceback__ else _calls_under_way()
    for frame, line in frames:
        if f"{frame.f_globals.get('__name__')}.".startswith(package + "."):
            place = (frame.f_code.co_filename, line)
    return place


def _calls_under_way() -> Iterable[tuple[FrameType, int]]:
    return reversed(list(traceback.walk_stack(sys._getframe())))
