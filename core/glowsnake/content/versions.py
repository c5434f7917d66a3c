"""Mods' versions, in the order that `packaging` gives them."""

import operator
import re

from packaging.version import InvalidVersion, Version

_LABEL = r"[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*"
_SEMVER = re.compile(rf"(v?[0-9]+(?:\.[0-9]+)*)(?:-({_LABEL}))?(\+{_LABEL})?")
_CLAUSE = re.compile(r"\s*([<>=!~]=|[<>])\s*(\S+)\s*")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def parse_version(text: str) -> Version:
    """A version that can be compared with any other. `ValueError` if the text is none.

    A label that Python has no word for counts as a development release: `1.0.1-hotfix` is
    `1.0.1.dev0+hotfix`, which comes after `1.0.0` and before `1.0.1`.
    """
    try:
        return Version(text)
    except InvalidVersion:
        if not (found := _SEMVER.fullmatch(text)):
            raise
    release, label, build = found.groups()
    if build:  # SemVer gives it no part in the order
        return parse_version(text.removesuffix(build))
    words = re.findall("[0-9A-Za-z]+", label)
    return Version(f"{release}.dev0+{'.'.join(words)}")


def is_version(text: str) -> bool:
    try:
        parse_version(text)
    except ValueError:
        return False
    return True


def allows(versions: str, version: str) -> bool:
    """Whether a version meets clauses such as `>=1.2,<2`. `ValueError` if one is malformed."""
    parsed = parse_version(version)
    verdicts = [_meets(clause, parsed) for clause in versions.split(",") if clause.strip()]
    return all(verdicts)


def _meets(clause: str, version: Version) -> bool:
    from packaging.specifiers import Specifier  # slow to import, and few mods need it

    found = _CLAUSE.fullmatch(clause)
    if not (found and re.search("[-+]", found[2])):
        return Specifier(clause).contains(version, prereleases=True)
    # `Specifier` takes no bound with a label, such as `>=1.0.1-hotfix`.
    sign, bound = found[1], parse_version(found[2])
    if sign == "~=":
        return version >= bound and _meets(f"~={bound.public}", version)
    return bool(_COMPARISONS[sign](version, bound))


def is_too_new(versions: str, version: str) -> bool:
    """Whether it takes an older version to meet the clauses."""
    parsed = parse_version(version)
    for clause in versions.split(","):
        found = _CLAUSE.fullmatch(clause)
        if found and found[1] in ("<", "<=", "==", "~=") and not _meets(clause, parsed):
            return found[1][0] == "<" or parse_version(found[2].removesuffix(".*")) < parsed
    return False


def preference(version: str) -> tuple[bool, Version]:
    """Higher for the one to install: the newest, but any final release before a trial one."""
    parsed = parse_version(version)
    return not parsed.is_prerelease or bool(parsed.local), parsed
