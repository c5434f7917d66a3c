"""The format versions of saves, replays and the config, and the steps between them."""

from collections.abc import Callable, Mapping
from typing import Any

from glowsnake.problems import GlowsnakeError

Step = Callable[[dict[str, Any]], dict[str, Any]]

STEPS: dict[str, list[Step]] = {"save": [], "replay": [], "config": []}
"""The first step turns version 1 into version 2, and so on. Adding one raises the version."""


def newest(sort: str) -> int:
    return len(STEPS[sort]) + 1


def upgraded(sort: str, table: Mapping[str, Any]) -> dict[str, Any]:
    """A stored table in the newest format. A version that is no number is left to validation."""
    result, version = dict(table), table.get("format", 1)
    if type(version) is not int or version < 1:
        return result
    if version > newest(sort):
        raise GlowsnakeError(
            f"a newer version of Glowsnake wrote this {sort}: its format is {min(version, 10**9)},"
            f" and this version reads up to {newest(sort)}."
        )
    for number, step in enumerate(STEPS[sort][version - 1 :], version + 1):
        result = step(result) | {"format": number}
    return result
