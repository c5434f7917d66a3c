"""The scoreboard's SQLite file. It is opened for one query or change at a time."""

import itertools
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import glowsnake
from glowsnake import GlowsnakeError
from glowsnake_frontend.player.games.game_files import SCORES
from glowsnake_frontend.player.records.rankings import Ranking
from glowsnake_frontend.text.language import in_english

SHOWN = 100
"""How many scores of a ranking are shown, and keep their replays."""
_PATIENCE_S = 3.0  # for another running copy to finish its write
_TABLE = """CREATE TABLE scores (
    token TEXT PRIMARY KEY, ruleset TEXT NOT NULL, variant TEXT NOT NULL, title TEXT NOT NULL,
    changes TEXT NOT NULL, name TEXT NOT NULL, score INTEGER NOT NULL, played TEXT NOT NULL)"""
_INDEX = "CREATE INDEX by_league ON scores (ruleset, variant, score DESC)"
STEPS = [(_TABLE, _INDEX)]
"""The statements that make version 1, then those that turn it into version 2, and so on."""
# A missing table or column is a plain SQLITE_ERROR.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


@dataclass(frozen=True, slots=True)
class Score:
    token: str
    name: str
    score: int
    played: str
    """The player's local date and time, in ISO 8601."""


class Scores:
    """Each method raises `GlowsnakeError` if the file cannot be used."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        """`tell` is called with a message when a damaged file has been set aside."""
        self._path = glowsnake.home() / SCORES
        self._tell = tell

    def add(self, ranking: Ranking, token: str, name: str, score: int) -> None:
        """Add a score. `token` identifies it, and a second entry with that token is ignored."""
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        where = (ranking.ruleset, ranking.variant, ranking.title, ranking.changes)
        insert = "INSERT OR IGNORE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self._run(insert, token, *where, name, score, now)

    def sign(self, token: str, name: str) -> None:
        """Set the name of an entry that has just been added."""
        self._run("UPDATE scores SET name = ? WHERE token = ?", name, token)

    def best(self, ranking: Ranking, most: int = -1) -> list[Score]:
        """The top scores, or all, highest first. Of equal ones, the earlier is first."""
        where, values = self._rows_of(ranking)
        rows = self._run(
            "SELECT token, name, CAST(score AS INTEGER), played FROM scores"
            f" WHERE {where} ORDER BY score DESC, rowid LIMIT ?",
            *(*values, most),
        )
        return [Score(str(token), str(name), score, str(day)) for token, name, score, day in rows]

    def place(self, ranking: Ranking, token: str) -> int:
        """An entry's rank in its ranking, from 1. 0 if it is not there."""
        ranks = enumerate(self.best(ranking), 1)
        return next((rank for rank, entry in ranks if entry.token == token), 0)

    def rankings(self) -> list[Ranking]:
        """The rankings as stored.

        Within a ruleset, the unchanged one comes first, then the newest.
        """
        rows = self._run(
            "SELECT ruleset, variant, title, changes, max(rowid) FROM scores"
            " GROUP BY ruleset, variant ORDER BY ruleset, variant != '', 5 DESC"
        )
        return [
            Ranking(str(ruleset), str(variant), str(title), str(changes))
            for ruleset, variant, title, changes, _ in rows
        ]

    def clear(self, ranking: Ranking) -> None:
        where, values = self._rows_of(ranking)
        self._run(f"DELETE FROM scores WHERE {where}", *values)

    def _rows_of(self, ranking: Ranking) -> tuple[str, list[str]]:
        """A condition that picks a ranking's scores, and its values."""
        held = [ranking, *filter(ranking.holds, self.rankings())]
        pairs = ", ".join("(?, ?)" for _ in held)
        values = [value for each in held for value in (each.ruleset, each.variant)]
        return f"(ruleset, variant) IN (VALUES {pairs})", values

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            known = self._path.stat().st_ino if self._path.exists() else None
            if known is None and not statement.startswith("INSERT"):
                return []
            try:
                return self._execute(statement, values)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
            # Another running copy may already have set it aside and started a new file.
            if self._path.exists() and self._path.stat().st_ino == known:
                self._set_aside()
            return self._execute(statement, values)
        except (sqlite3.Error, OSError) as error:
            reason = getattr(error, "strerror", None) or error
            raise GlowsnakeError(
                in_english(
                    "The scoreboard {file} cannot be used: {reason}.",
                    file=self._path,
                    reason=reason,
                )
            ) from None

    def _execute(self, statement: str, values: tuple[object, ...]) -> list[Any]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(
            sqlite3.connect(self._path, timeout=_PATIENCE_S, isolation_level=None)
        ) as file:
            file.text_factory = lambda data: data.decode(errors="replace")
            only_reads = statement.startswith("SELECT") and self._version(file) == len(STEPS)
            file.execute("BEGIN" if only_reads else "BEGIN IMMEDIATE")
            version = self._version(file)  # read again: another running copy may have upgraded it
            for number, steps in enumerate(STEPS[version:], version + 1):
                for step in *steps, f"PRAGMA user_version = {number}":
                    file.execute(step)
            rows = file.execute(statement, values).fetchall()
            file.execute("COMMIT")
            return rows

    def _version(self, file: sqlite3.Connection) -> int:
        (version,) = file.execute("PRAGMA user_version").fetchone()
        if version > len(STEPS):
            raise GlowsnakeError(
                in_english(
                    "A newer version of Glowsnake wrote {file}, so it is left as it is.",
                    file=self._path,
                )
            )
        return max(int(version), 0)

    def _set_aside(self) -> None:
        names = (self._path.with_name(f"scores-damaged-{n}.db") for n in itertools.count(1))
        free = next(name for name in names if not name.exists())
        with suppress(FileNotFoundError):
            self._path.with_name(f"{SCORES}-journal").rename(free.with_name(f"{free.name}-journal"))
        self._path.rename(free)
        self._tell(
            in_english(
                "The scoreboard was damaged. It is kept as {file}, and a new one has begun.",
                file=free,
            )
        )
