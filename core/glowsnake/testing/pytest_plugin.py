"""Lets pytest collect scenario files, and gives Python tests the `glowsnake` fixture."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from glowsnake.problems import GlowsnakeError
from glowsnake.testing.files import Case, is_scenario_file, read_cases
from glowsnake.testing.harness import Harness
from glowsnake.testing.loading import mod_folder_of


@pytest.fixture
def glowsnake(request: pytest.FixtureRequest) -> Harness:
    """Boards, recorded events and loading for the mod that the test file is in."""
    return _harness(request.path, request.config)


def _harness(file: Path, config: pytest.Config) -> Harness:
    """A required mod runs untrusted only if it, too, is under a path that pytest was given."""
    given = [config.invocation_params.dir / each.partition("::")[0] for each in config.args]
    return Harness(mod_folder_of(file), given=[file, *given])


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # Other projects in the same environment may have such files that are not ours.
    if is_scenario_file(file_path) and (
        mod_folder_of(file_path) or b"[[scenario]]" in file_path.read_bytes().replace(b"\0", b"")
    ):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            cases = read_cases(self.path, _harness(self.path, self.config))
        except GlowsnakeError as error:
            raise self.CollectError(str(error)) from None
        for case in cases:
            yield ScenarioItem.from_parent(self, name=case.name, case=case)


class ScenarioItem(pytest.Item):
    def __init__(self, *, case: Case, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case

    def runtest(self) -> None:
        if failure := self.case.run():
            pytest.fail(failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.case.line - 1, self.name
