import json
import re
from typing import Any

import tomli

from glowsnake import Registry, hookimpl

# Half of a TOML file is often valid TOML, so a file with the first comment must have the last.
OPENING = "# A Glowsnake file. Keep its last line."
CLOSING = "\n# The end."

# tomli takes quadratic time and memory on a key of thousands of parts. Texts and comments are
# matched too, so that dots in them are passed over.
PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
MORE = rf"(?:[ \t]*+\.[ \t]*+{PART})"
TOKENS = re.compile(
    r'"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}"
    rf"|#.*|{PART}{MORE}{{0,127}}+(?P<too_deep>{MORE})?"
)


def encode(snapshot: dict[str, Any]) -> bytes:
    """Text that a person can read."""
    import tomli_w

    return f"{OPENING}\n{tomli_w.dumps(snapshot)}{CLOSING}\n".encode()


def decode(data: bytes) -> Any:
    text = data.decode(json.detect_encoding(data))  # an editor may have changed the encoding
    text = re.sub("\r\n?", "\n", text)
    if OPENING.startswith(text[: len(OPENING)]) and CLOSING not in text:
        raise ValueError("its last line is missing")
    if any(token["too_deep"] for token in TOKENS.finditer(text)):
        raise ValueError("a key is nested too deep")
    return tomli.loads(text)


@hookimpl
def register(registry: Registry) -> None:
    registry.save_format("toml", ".toml", encode, decode)
