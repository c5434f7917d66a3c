"""The best run of each course: a replay in `best-runs/`, and a line in the plugin's notes."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError, Player, Replay

Group = Literal["goal", "named", "seed"]
"""A race to a goal; a game that a mod has named, such as by its date; or any other game."""

MOST: dict[Group, int] = {"goal": 100, "named": 60, "seed": 20}
"""Each group has its own bound, so that an evening of new seeds pushes no mission out."""
LONGEST_MS = 30 * 60_000


class Run(BaseModel):
    file: str = Field(pattern=r"^[\w-]+\.\w+$")
    group: Group
    title: str = Field(max_length=100)
    detail: str = Field(max_length=80)
    """The seed or the name that tells it from other runs with its title."""
    score: int
    ms: int
    moves: int | None = None
    """In a turn-based game, where they count in place of the time."""
    played: int
    """When its course was last played, in seconds since 1970."""

    @property
    def path(self) -> Path:
        return glowsnake.home() / "best-runs" / self.file

    def beats(self, other: "Run") -> bool:
        if self.group == "goal":
            return (self.moves or 0, self.ms) < (other.moves or 0, other.ms)
        return self.score > other.score

    def open(self, catalog: Catalog) -> Replay | None:
        with suppress(GlowsnakeError):
            opened = catalog.open(self.path, prepare=False)
            return opened if isinstance(opened, Replay) else None
        return None


def runs_of(player: Player) -> dict[str, Run]:
    """By course, the last played first. The notes may have been edited, and files deleted."""
    stored, runs = player.notes.get("runs"), {}
    for course, line in stored.items() if isinstance(stored, dict) else ():
        with suppress(ValidationError, OSError):
            if (run := Run.model_validate(line)).path.is_file():
                runs[course] = run
    return dict(sorted(runs.items(), key=lambda each: -each[1].played))


def offer(
    player: Player, game: Game, course: str, group: Group, detail: str, *, replace: bool
) -> None:
    """Keep this run if it is its course's best, or is to `replace` one that cannot be raced."""
    formats = [player.catalog.get("save"), *player.catalog.content("save").values()]
    save_format = next(filter(None, formats), None)
    data = game.replay()
    is_whole = data["start"]["state"]["now_ms"] == 0
    if not (save_format and player.snake and is_whole and data["end_ms"] <= LONGEST_MS):
        return
    name = re.sub(r"[^a-z0-9_]", "", game.rules.id.partition(":")[2])[:40]
    run = Run(
        file=f"{name}-{course}{save_format.suffix}",
        group=group,
        title=game.fill(game.rules.name, player.snake)[:100],
        detail=detail[:80],
        score=player.snake.score,
        ms=game.now_ms,
        moves=game.moves if game.rules.turn_based else None,
        played=int(time.time()),
    )
    runs = runs_of(player)
    old = runs.pop(course, None)
    if old and not (replace or run.beats(old)):
        run = old.model_copy(update={"played": run.played})
    else:
        player.catalog.save(data, run.path)
    alike = [key for key, each in runs.items() if each.group == group]
    dropped = [runs.pop(key) for key in alike[MOST[group] - 1 :]]
    for gone in [*dropped, *([old] if old and old.file != run.file else [])]:
        with suppress(OSError):
            gone.path.unlink()
    player.notes["runs"] = {key: each.model_dump() for key, each in {course: run, **runs}.items()}
