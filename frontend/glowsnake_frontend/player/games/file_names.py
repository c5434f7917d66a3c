"""The names of saves and replays. A name records the time, which copying a file does not keep."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from glowsnake import Game

# Older files have no UTC offset in their names.
_MOMENT = r"(?P<time>\d{4}-\d\d-\d\d-\d{6})(-(?P<number>\d{1,9}))?(_UTC(?P<offset>[+-]\d{4}))?"
_OUR_NAME = re.compile(
    rf"(?P<ruleset>[\w-]+?)-{_MOMENT}(_(?P<score>\d{{1,16}})pts_(?P<seconds>\d{{1,16}})s)?"
)
_TIME = "%Y-%m-%d-%H%M%S"


@dataclass(frozen=True, slots=True)
class Label:
    """The facts about a game that its file name holds."""

    ruleset: str
    score: int | None
    seconds: int | None

    @classmethod
    def of(cls, game: Game) -> "Label":
        ruleset = re.sub(r"[^\w-]", "_", game.rules.id.rpartition(":")[2])[:40] or "snake"
        players = [snake for snake in game.snakes if snake.human] or game.snakes
        return cls(ruleset, max(snake.score for snake in players), game.now_ms // 1000)


@dataclass(frozen=True, slots=True, order=True)
class Moment:
    time: datetime
    """In whole seconds."""
    number: int = 1
    """A counter that orders the files made in the same second."""


def now() -> datetime:
    return datetime.now().astimezone()


def label_in(stem: str) -> Label | None:
    """The label in a file name, or None if the player has renamed the file."""
    if not (ours := _OUR_NAME.fullmatch(stem)):
        return None
    score, seconds = (int(ours[part]) if ours[part] else None for part in ("score", "seconds"))
    return Label(ours["ruleset"], score, seconds)


def moment_in(stem: str) -> Moment | None:
    """The time in a file name. It is found even if the player has added words to the name."""
    if not (found := re.search(_MOMENT, stem)):
        return None
    form = _TIME + ("%z" if found["offset"] else "")
    try:
        time = datetime.strptime(found["time"] + (found["offset"] or ""), form).astimezone()
    except (ValueError, OverflowError, OSError):  # digits that are no date
        return None
    return Moment(time, int(found["number"] or 1))


def new_stem(label: Label, time: datetime, others: Iterable[Path]) -> str:
    """A name that none of the others has, and that comes after those of the same second."""
    time = time.replace(microsecond=0)
    moments = filter(None, (moment_in(path.stem) for path in others))
    number = 1 + max((each.number for each in moments if each.time == time), default=0)
    stem = f"{label.ruleset}-{time:{_TIME}}" + (f"-{number}" if number > 1 else "")
    stem += "_UTC" + f"{time:%z}"[:5]
    return stem if label.score is None else f"{stem}_{label.score}pts_{label.seconds}s"
