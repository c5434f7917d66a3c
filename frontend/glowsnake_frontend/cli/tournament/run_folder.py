"""The folder of one run of a tournament: its replays, and the results that let it be resumed."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError

from glowsnake import Catalog, write_atomically
from glowsnake_frontend.cli.tournament.games import Result
from glowsnake_frontend.cli.tournament.roster import Roster

FORMAT = 1
_PROGRESS = "progress.jsonl"
"""A line that identifies the tournament, then one for each game. It goes when the run ends."""
STANDINGS = "standings.json"


class RunFolder:
    def __init__(self, path: Path, results: list[Result]) -> None:
        self.path, self.results = path, results

    def add(self, result: Result) -> None:
        self.results.append(result)
        with (self.path / _PROGRESS).open("a", encoding="utf-8") as file:
            file.write(f"\n{result.model_dump_json()}")  # a line that was cut off stays by itself

    def finish(self, standings: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMAT, **standings}, indent=2, ensure_ascii=False)
        write_atomically(self.path / STANDINGS, text.encode())
        (self.path / _PROGRESS).unlink()


@contextmanager
def run_folder(
    parent: Path, roster: Roster, catalog: Catalog, *, resume: bool
) -> Iterator[RunFolder]:
    """The last run in `parent`, if it is this tournament and was interrupted. Else a new one."""
    heading = _heading(roster, catalog)
    parent.mkdir(parents=True, exist_ok=True)
    last = max((int(each.name) for each in parent.iterdir() if each.name.isdecimal()), default=0)
    with ExitStack() as locks:
        path = parent / str(last)
        if resume and _progress(path)[:1] == [heading] and _lock(path, locks):
            yield RunFolder(path, _results_in(_progress(path)[1:]))
        else:
            path = parent / str(last + 1)
            path.mkdir()
            _lock(path, locks)
            write_atomically(path / _PROGRESS, heading)
            yield RunFolder(path, [])


def _heading(roster: Roster, catalog: Catalog) -> bytes:
    """A hash, since a URL may hold a password. A first game's digest covers rules and settings."""
    game = roster.flags_for(tuple(roster.players)[:2]).new_game(catalog, roster.seed)
    start = game.replay()["start"]
    identity = json.dumps([roster.model_dump(), start], default=str)
    digest = hashlib.sha256(identity.encode()).hexdigest()
    return json.dumps({"format": FORMAT, "tournament": digest}).encode()


def _progress(path: Path) -> list[bytes]:
    file = path / _PROGRESS
    return file.read_bytes().splitlines() if file.exists() else []


def _results_in(lines: list[bytes]) -> list[Result]:
    results = []
    for line in lines:
        with suppress(ValidationError):  # it was cut off, so that game is played again
            results.append(Result.model_validate_json(line))
    return results


def _lock(path: Path, locks: ExitStack) -> bool:
    """False if another process is playing this run."""
    try:
        locks.enter_context(FileLock(path / ".lock", timeout=0))
    except Timeout:
        return False
    return True
