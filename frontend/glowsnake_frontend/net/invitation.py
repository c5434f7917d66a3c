"""The join code, and the one line that holds it and the address: `192.168.1.20:7625/K7QM2`."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

from glowsnake import GlowsnakeError, printable
from glowsnake_frontend.net import PORT

MOST_CODE_LETTERS = 64
EXAMPLE = f"192.168.1.20:{PORT}/K7QM2"
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no lookalikes, such as O and 0
_STRAY = " .,;!?。、'\"`*<>()«»‘’“”„"  # what a sentence or a chat puts round a pasted line
_WRITTEN = re.compile(r"[^/]{1,255}:\d{1,5}/[\w%-]{1,200}")


def random_code(letters: int = 5) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(letters))


def plain_code(code: str) -> str:
    """Normalise a typed join code: no spaces, and upper case."""
    return printable("".join(unicodedata.normalize("NFKC", code).split())).upper()


def chosen_code(given: str) -> str:
    """Normalise the code that the host chose, and raise if it is not a valid one."""
    code = plain_code(given)
    if not 0 < len(code) <= MOST_CODE_LETTERS:
        raise GlowsnakeError(f"A join code has from 1 to {MOST_CODE_LETTERS} letters.")
    return code


def written(address: str, code: str) -> str:
    """The invitation as text. Punctuation in the code is escaped, so that parsing keeps it."""
    escaped = (
        letter if letter.isalnum() or letter == "-" else "%" + letter.encode().hex("%").upper()
        for letter in code
    )
    return f"{address}/{''.join(escaped)}"


def parse(line: str) -> tuple[str, str]:
    """The address and the code. The code is empty if the line is only an address."""
    # Chat programs add invisible characters to copied text.
    seen = "".join(letter for letter in line if unicodedata.category(letter) != "Cf")
    words = " ".join(unicodedata.normalize("NFKC", seen).split())
    address, _, code = words.strip(_STRAY).removeprefix("ws://").partition("/")
    return address.strip(), plain_code(unquote(code))


def found_in(message: str) -> str | None:
    """The first word that is an invitation as a lobby writes it, with a port and a code."""
    words = (word.strip(_STRAY) for word in message.split())
    return next((word for word in words if _WRITTEN.fullmatch(word)), None)
