"""Requirements such as `other>=1.2`, as modders write them."""

import re
from functools import cache, lru_cache

from glowsnake.content.versions import allows, is_version, parse_version
from glowsnake.problems import quoted

GAME = "glowsnake"
"""As a requirement, this means the game itself."""
_NAME = re.compile(r"\w[^\^?*@|:;,\[\]]*")
_NAME_THEN_VERSION = re.compile(r"(\w[\w -]*?)\s*([\^~@: ]+|=)\s*(v?\d+(?:\.\d+)*)")
_ENDS_IN_A_VERSION = re.compile(r".*\sv?\d+(\.[\dx]+)+")


@cache
def game_version() -> str:
    from importlib.metadata import version  # slow to import

    return version(GAME)


def split(text: str) -> tuple[str, str]:
    """`other>=1.2` as the name and the allowed versions."""
    name = re.split("[<>=!~]", text)[0]
    return name.strip(), text[len(name) :]


def checked_requirement(text: str) -> str:
    """Other games' syntax is refused, or it would be read as the name of a missing mod."""
    name, versions = split(text)
    if _NAME.fullmatch(name) and not _ENDS_IN_A_VERSION.fullmatch(name) and _is_range(versions):
        return text
    raise ValueError(f'{quoted(text)} is not a requirement such as "other>=1.2".{_remedy(text)}')


@lru_cache(maxsize=1024)
def _is_range(versions: str) -> bool:
    try:
        allows(versions, "0")
    except ValueError:
        return False
    return True


def _remedy(text: str) -> str:
    text = text.strip()
    if text.startswith(("?", "(?)")) or text.endswith("?"):
        return " A mod that is optional goes under after, with no question mark."
    if text.startswith("!"):
        return " A mod that it cannot be played with goes under conflicts."
    found = _NAME_THEN_VERSION.fullmatch(text[:200])
    if not (found and is_version(found[3])):
        return ""
    name, sign, version = found[1], found[2].strip(" @:"), found[3]
    major, minor = parse_version(version).major, parse_version(version).minor
    if sign == "^" and major:
        versions = f">={version},<{major + 1}"
    elif sign in ("^", "~"):
        versions = f">={version},<{major}.{minor + 1}"
    else:
        versions = f"=={version}" if sign == "=" else f">={version}"
    return f" Did you mean {quoted(name + versions)}?"
