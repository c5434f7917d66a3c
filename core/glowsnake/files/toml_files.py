"""Parsing TOML, with the line and the likely cause of each syntax error."""

import re
from contextlib import suppress
from pathlib import Path

import tomli

from glowsnake import limits
from glowsnake.content.raw_tables import Model, checked
from glowsnake.content.source import LITERAL, TOKEN, Raw, Source, Text
from glowsnake.files.reading import decode, read_bytes, size
from glowsnake.problems import InputError, Problem, quoted

_LONG_KEY = re.compile(rf"(?:\.[ \t]*[\w-]++[ \t]*){{{limits.TOML_DEPTH}}}")
_HINTS = (
    (r"[“”„‘’«»]", 'this line has curly quotes. Use straight ones: " ".'),
    (
        r"[\xa0\u2000-\u200f\u202f\u2060\u3000\ufeff]",
        "this line has an invisible character. Retype it.",
    ),
    (r"^\s*```", "this line came along when the text was copied. Delete it."),
    (r"^\s*(?://|;|--)", "a comment starts with #."),
    (r"^[^=]*=\s*$", "this key needs a value after the =."),
    (r"^[^=\"'{]*==", "write a single =."),
    (r"^[^={]*=[^{\[]*[,;]\s*$", "a line ends with its value: no comma or semicolon follows."),
    (r"=\s*-?\.\d", "write a 0 before the point: 0.5."),
    (r"=\s*[\d.]+ ?(?:%|[a-z]+)\s*(?:[,}]|$)", "write the number alone, with no unit."),
    (r"\{\s*[\w\"]+\s*:", "a key is followed by =, not by a colon."),
    (r"=\s*[−–—]\d", "this line has a dash for a minus sign. Use -."),
    (r"=\s*#[0-9a-fA-F]{3,6}\b", 'a # starts a comment. Put the colour in quotes: "#ffd700".'),
    (
        r"=\s*(?:True|False|TRUE|FALSE|yes|no|on|off)\s*(?:[,}#]|$)",
        "write true or false, in lower case.",
    ),
    (r"=\s*-?\d{1,3}(,\d{3})+\s*$", "write 1000 with no comma, or a decimal with a point: 1.5."),
    (r"=\s*-?\d+,\d+\s*$", "write a decimal with a point: 1.5."),
    (r"^\s*[\w.-]+\s*:", "a key is followed by =, not by a colon."),
    (r"^\s*\[[^\]\"']*\w +\w[^\]]*\]", "a name cannot have spaces. Use _ instead."),
    (r"^\s*\[[^\]\"']*[^\x00-\x7f]", 'put a name with such letters in quotes: [food."épée"].'),
    (r"^\s*\[[^\]\"']*[:*]", 'put a full id or * in quotes: [patch.food."fruit:apple"].'),
    (r"^\s*\[[^\]]*$", "this heading needs its closing ]."),
    (r"^\s*[^\"'=]*[^\x00-\x7f][^\"'=]*=", "put a key with such letters in quotes."),
    (
        r"=\s*(?!true|false|inf|nan)[^\W\d][\w .-]*\s*(?:[,}#]|$)",
        'text needs quotes round it: "like this".',
    ),
    (r'^[^"]*"[^"]*$', "this text needs its closing quote."),
    (r'"[^"]*\\[^"]*"', "a \\ in text starts an escape. Write a path with / instead."),
    (r"^\s*[\w.-]+(\s+[^=\s].*)?$", "write a key, then =, then its value."),
)


def read_toml(
    path: Path, shown: str, mod: str | None, *, trusted: bool = False
) -> tuple[Source, Raw]:
    """A file's text, and its plain tables."""
    text = decode(read_bytes(path, shown, limits.TOML_BYTES, mod), shown, mod)
    source = Source(shown, text, mod, first_line=1)
    if trusted:
        with suppress(ValueError):  # parse_toml explains it
            return source, tomli.loads(text)
    return source, parse_toml(source)


def read_table(model: type[Model], path: Path) -> tuple[Model, Source]:
    """A file that is one table. The error names the line of each mistake."""
    source, plain = read_toml(path, str(path), None)
    problems: list[Problem] = []
    if checked(model, source.tag(plain), Text("", source, ()), problems) is None:
        raise InputError(*problems)
    return model.model_validate(plain), source


def parse_toml(source: Source) -> Raw:
    lines = source.text.split("\n")

    def refuse(line: int, message: str) -> InputError:
        return InputError(Problem(source.file, line, message, source.mod))

    for number, line in enumerate(lines, 1):
        if len(line) * 4 > limits.TOML_LINE and len(line.encode()) > limits.TOML_LINE:
            raise refuse(number, f"this line is over the limit of {size(limits.TOML_LINE)}.")
    if deep := _too_deep(source.text):
        raise refuse(deep, f"this is nested over the limit of {limits.TOML_DEPTH} deep.")
    try:
        return tomli.loads(source.text)
    except tomli.TOMLDecodeError as error:
        number = min(error.lineno, source.text.rstrip().count("\n") + 1)
        explained = _unclosed(error.msg, lines, number)
        raise refuse(*explained or (number, _explain(error.msg, lines[number - 1]))) from None
    except ValueError:  # from int()
        number = next((n for n, line in enumerate(lines, 1) if re.search(r"[\d_]{640}", line)), 1)
        raise refuse(number, "this number has too many digits.") from None


def _unclosed(said: str, lines: list[str], number: int) -> tuple[int, str] | None:
    """tomli notices a missing quote or bracket only later. The mistake is where it opened."""
    text = "\n".join(lines[:number])
    opened: list[re.Match[str]] = []
    for token in TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            opened.append(token)
        elif token[0] in ("]", "}"):
            del opened[-1:]
        elif token[0].startswith(('"""', "'''")):
            start, quotes = text.count("\n", 0, token.start()) + 1, token[0][:3]
            open_ended = len(token[0]) < 6 or not token[0].endswith(quotes)
            ran_into_next = re.search(r"\n[\w. ]+= *[\"']{3}$", token[0])
            if (open_ended and said.startswith(("Unterm", "Expected \"'"))) or ran_into_next:
                return start, f"this text needs its closing {quotes}."
    if not opened:
        return None
    line = text.count("\n", 0, opened[-1].start()) + 1
    if opened[-1][0] == "{" and _is_never_closed(opened[-1], "\n".join(lines)):
        return line, "this table needs its closing }."
    if opened[-1][0] == "[" and "=" in lines[line - 1]:
        moved_on = line < number and re.match(r"\s*([\w.]+\s*=|\[[a-z])", lines[number - 1])
        if moved_on or (said == "Unclosed array" and not any(map(str.strip, lines[number:]))):
            return line, "this list needs its closing ]."
    return None


def _is_never_closed(brace: re.Match[str], text: str) -> bool:
    tokens = [token[0] for token in TOKEN.finditer(text, brace.start())]
    return tokens.count("{") > tokens.count("}")


def _too_deep(text: str) -> int | None:
    """The line at which keys or brackets nest too deep. tomli is slow on those, or recurses."""
    bare = LITERAL.sub(lambda t: "s" + "\n" * t[0].count("\n"), text)
    if found := _LONG_KEY.search(bare):
        return bare.count("\n", 0, found.start()) + 1
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > limits.TOML_DEPTH:
            return bare.count("\n", 0, bracket.start()) + 1
    return None


def _explain(said: str, line: str) -> str:
    if said.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate")):
        return f"{quoted(line.partition('=')[0].strip())} is given twice."
    # A comment may hold anything, so it must not decide the hint.
    code = LITERAL.sub(
        lambda t: "" if re.match(r"#(?![0-9a-fA-F]{3,6}\b)", t[0]) else t[0], line[:300]
    )
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, code)), None)
    if not hint and said.startswith("Unclosed"):
        hint = "a comma or a closing bracket is missing here."
    return hint or f"this is not valid TOML: {said[0].lower()}{said[1:]}."
