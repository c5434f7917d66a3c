"""Format versions of stored files, and the steps that bring an old file up to date."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from glowsnake.problems import GlowsnakeError

Step = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass
class Format:
    name: str
    steps: list[Step] = field(default_factory=list)
    """The first step turns version 1 into version 2, and so on. Adding one raises the version."""

    @property
    def newest(self) -> int:
        return len(self.steps) + 1

    def upgraded(self, table: Mapping[str, Any]) -> dict[str, Any]:
        """A table in the newest version. A version that is not a number is left to validation."""
        result, version = dict(table), table.get("format", 1)
        if type(version) is not int or version < 1:
            return result
        if version > self.newest:
            raise GlowsnakeError(
                f"a newer version of Glowsnake wrote this {self.name}: its format is"
                f" {min(version, 10**9)}, and this version reads up to {self.newest}."
            )
        for number, step in enumerate(self.steps[version - 1 :], version + 1):
            result = step(result) | {"format": number}
        return result
