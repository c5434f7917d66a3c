import json
import re
import tomllib
from typing import Any

from glowsnake import Registry, hookimpl

# tomllib takes quadratic time and memory on a key of thousands of parts.
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){128}""")


def encode(snapshot: dict[str, Any]) -> bytes:
    """Text that a person can read."""
    import tomli_w

    return tomli_w.dumps(snapshot).encode()


def decode(data: bytes) -> Any:
    text = data.decode(json.detect_encoding(data))  # an editor may have changed the encoding
    if DEEP_KEY.search(text):
        raise ValueError("a key is nested too deep")
    return tomllib.loads(re.sub("\r\n?", "\n", text))


@hookimpl
def register(registry: Registry) -> None:
    registry.save_format("toml", ".toml", encode, decode)
