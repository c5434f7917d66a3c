"""Mods' versions. Both Python's form (`1.0rc1`) and SemVer (`1.0.1-hotfix`) are taken."""

import functools
import operator
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from packaging.version import Version

_PARTS = r"[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*"
_SEMVER = re.compile(rf"v?([0-9]+(?:\.[0-9]+)*)(?:-({_PARTS}))?(?:\+{_PARTS})?")
_CLAUSE = re.compile(r"\s*([<>=!~]=|[<>])\s*(\S+)\s*")
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "~=": operator.ge,
    ">": operator.gt,
}


def is_version(text: str) -> bool:
    return bool(_SEMVER.fullmatch(text) or _python_version(text))


def allows(versions: str, version: str) -> bool:
    """Whether a version meets clauses such as `>=1.2,<2`. `ValueError` if one is malformed."""
    verdicts = [_meets(clause, version) for clause in versions.split(",") if clause.strip()]
    return all(verdicts)


def _meets(clause: str, version: str) -> bool:
    from packaging.specifiers import InvalidSpecifier, Specifier

    found = _CLAUSE.fullmatch(clause)
    bound = found[2] if found else ""
    if _python_version(version) or not _SEMVER.fullmatch(bound) or "-" not in bound:
        try:
            return Specifier(clause).contains(_nearest(version), prereleases=True)
        except InvalidSpecifier:
            if not re.search("[-+]", bound):
                raise
    if not (found and is_version(bound)):
        raise ValueError(clause)
    if found[1] == "~=" and not _meets(f"~={_nearest(bound).base_version}.dev0", version):
        return False
    return bool(_TESTS[found[1]](_compare(version, bound), 0))


def _python_version(text: str) -> "Version | None":
    from packaging.version import InvalidVersion, Version

    try:
        return Version(text)
    except InvalidVersion:
        return None


def _nearest(text: str) -> "Version":
    """In Python's form. A SemVer label comes before its release, as `.dev0` does."""
    from packaging.version import Version

    if (found := _SEMVER.fullmatch(text)) and not _python_version(text):
        return Version(found[1] + (".dev0" if found[2] else ""))
    return Version(text)


def _compare(one: str, other: str) -> int:
    first, second = _SEMVER.fullmatch(one), _SEMVER.fullmatch(other)
    if first and second and not (_python_version(one) and _python_version(other)):
        mine, theirs = _precedence(first), _precedence(second)
        return (mine > theirs) - (mine < theirs)
    return (_nearest(one) > _nearest(other)) - (_nearest(one) < _nearest(other))


def _precedence(found: re.Match[str]) -> tuple["Version", bool, list[tuple[int, int, str]]]:
    labels = found[2].split(".") if found[2] else []
    ranks = [(0, int(label), "") if label.isdigit() else (1, 0, label) for label in labels]
    return _nearest(found[1]), not labels, ranks


BY_VERSION = functools.cmp_to_key(_compare)
"""A sort key for versions, oldest first."""
