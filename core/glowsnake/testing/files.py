"""Finding and running `test_*.toml` files."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glowsnake.content.source import Source, Text
from glowsnake.files.folder import fold, is_stray
from glowsnake.files.toml_files import read_toml
from glowsnake.problems import GlowsnakeError, InputError, describe, printable, quoted, suggest
from glowsnake.testing.harness import Harness
from glowsnake.testing.loading import mod_folder_of

_NAME = re.compile(r"test_.*\.toml")


@dataclass(frozen=True)
class Result:
    """The outcome of one scenario: its `name`, `file` and `line`, and its `failure`."""

    name: str
    file: str
    line: int
    failure: str
    """Empty if it passed."""


@dataclass(frozen=True)
class Case:
    """One scenario of a file, not yet run."""

    name: str
    source: Source
    index: int
    table: Any
    harness: Harness

    @property
    def line(self) -> int:
        return self.source.line(("scenario", self.index))

    def run(self) -> str:
        """What went wrong, or nothing."""
        key = Text("scenario", self.source, ("scenario", self.index))
        try:
            self.harness._check(*self.harness._read(self.table, self.source, key))
        except Exception as error:
            notes = getattr(error, "__notes__", None)  # the guard's, naming the mod and the line
            ours = isinstance(error, GlowsnakeError | AssertionError)
            words = str(notes[0]) if notes else str(error) if ours else describe(error)
            return "\n".join(map(printable, words.split("\n"))) or "an assertion failed."
        return ""


def is_scenario_file(path: Path) -> bool:
    return bool(_NAME.fullmatch(fold(path.name)))


def find_scenario_files(path: Path) -> list[Path]:
    """The file itself, or those under a folder. Any TOML in a `tests` folder of a mod counts."""
    if not path.is_dir():
        return [path]
    found = []
    for folder, folders, files in os.walk(path):
        folders[:] = sorted(
            name for name in folders if not is_stray(name) and name != "site-packages"
        )
        is_tests = fold(Path(folder).absolute().name) == "tests"
        in_tests = is_tests and mod_folder_of(Path(folder, "any.toml"))
        for name in sorted(name for name in files if not is_stray(name)):
            if is_scenario_file(Path(name)) or (in_tests and ".toml" in fold(name)):
                found.append(Path(folder, name))
    return found


def read_cases(path: Path, harness: Harness) -> list[Case]:
    source, tables = read_toml(path, str(path), None)
    source.tag(tables)  # refuses what is nested too deep
    for key in sorted(tables.keys() - {"scenario"}):
        hint = suggest(key, ["scenario"]) or " Start each test with [[scenario]]."
        raise InputError(source.problem((key,), f"a test file has no key {quoted(key)}.{hint}"))
    scenarios = tables.get("scenario")
    if (
        not isinstance(scenarios, list)
        or not scenarios
        or not all(isinstance(s, dict) for s in scenarios)
    ):
        message = "start each test with [[scenario]], in double brackets."
        raise InputError(source.problem(("scenario",), message))
    return [
        Case(
            printable(str(table.get("name") or f"scenario {index + 1}")),
            source,
            index,
            table,
            harness,
        )
        for index, table in enumerate(scenarios)
    ]


def run_scenario_file(
    path: Path, *, named: bool = True, given: Sequence[Path] | None = None
) -> Iterator[Result]:
    """A file that cannot be read is one failure. So is a misnamed one, unless it was `named`.

    A command passes the paths that it was `given`, as in `Harness`. A mod that crashes the process
    as it loads is then left out the next time.
    """
    harness = Harness(mod_folder_of(path), given=given)
    harness._notes_crashes = given is not None
    try:
        if any(fold(part).endswith(".zip") for part in path.parts) and not is_scenario_file(path):
            raise GlowsnakeError("a zip is tested once it is unpacked: glowsnake mods install ZIP.")
        if not named and not is_scenario_file(path):
            raise GlowsnakeError(
                "a test file must be named test_SOMETHING.toml, or pytest skips it."
            )
        cases = read_cases(path, harness)
    except GlowsnakeError as error:
        yield Result(printable(path.name), str(path), 1, str(error))
        return
    for case in cases:
        failure = case.run()
        yield Result(case.name, str(path), case.line if failure else 0, failure)
