"""The player's saves and replays, and the game that is kept for Continue."""

import itertools
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake_frontend.text.language import in_english

KEPT_REPLAYS = 20
SCORES = "scores.db"
_KEPT = "continue"
_RECORDS = "records"
_OUR_NAME = re.compile(
    r"(?P<moment>(?P<ruleset>[\w-]+?)-\d{4}-\d\d-\d\d-\d{6}(-(?P<number>\d{1,9}))?)"
    r"(_(?P<score>\d{1,16})pts_(?P<seconds>\d{1,16})s)?"
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A file for `Catalog.open`. Listing does not read it, so it may turn out to be damaged."""

    path: Path
    written: datetime
    ruleset: str | None
    """This and the next fields come from the file's name. None if the player has renamed it."""
    score: int | None
    seconds: int | None


def saves(catalog: Catalog) -> list[Entry]:
    """The player's saves, newest first."""
    return _entries(catalog, "saves")


def replays(catalog: Catalog) -> list[Entry]:
    """The player's replays, newest first."""
    return _entries(catalog, "replays")


def save(catalog: Catalog, game: Game) -> Path:
    """Save to a new file. Saves are never removed."""
    path = _new_path(catalog, "saves", game)
    catalog.save(game, path)
    return path


def keep_replay(catalog: Catalog, game: Game) -> Path | None:
    """Save the replay, if a save format is on, and delete the oldest. Renamed replays are kept."""
    if catalog.get("save") is None:
        return None
    path = _new_path(catalog, "replays", game)
    catalog.save(game.replay(), path)
    others = [entry.path for entry in replays(catalog) if entry.ruleset and entry.path != path]
    for old in others[KEPT_REPLAYS - 1 :]:
        with suppress(OSError):
            old.unlink()
    return path


def kept(catalog: Catalog) -> Path | None:
    """The file that Continue opens, if there is one."""
    return next((entry.path for entry in _entries(catalog, "") if entry.path.stem == _KEPT), None)


def keep(catalog: Catalog, game: Game) -> None:
    """Save the game for Continue, replacing the last one, if a save format is on."""
    if save_format := catalog.get("save"):
        catalog.save(game, glowsnake.home() / f"{_KEPT}{save_format.suffix}")


def shelve_kept(catalog: Catalog) -> None:
    """Move the game that Continue holds to the saves, to make way for another."""
    if not (path := kept(catalog)):
        return
    try:
        names = (f"unfinished-{number}{path.suffix}" for number in itertools.count(1))
        target = next(p for name in names if not (p := path.parent / "saves" / name).exists())
        with suppress(GlowsnakeError):  # a damaged file is kept too, under the plain name
            game = catalog.open(path, prepare=False)
            if isinstance(game, Game):
                target = _new_path(catalog, "saves", game).with_suffix(path.suffix)
        target.parent.mkdir(exist_ok=True)
        path.rename(target)
    except OSError as error:
        raise GlowsnakeError(
            in_english(
                "{file} cannot be moved to the saves: {reason}.", file=path, reason=error.strerror
            )
        ) from None


def records(catalog: Catalog) -> dict[str, Path]:
    """The replays of scores on the scoreboard, by the score's token."""
    return {entry.path.stem: entry.path for entry in _entries(catalog, _RECORDS)}


def keep_record(catalog: Catalog, game: Game, token: str) -> None:
    """Save a score's replay where newer games cannot push it out."""
    if save_format := catalog.get("save"):
        catalog.save(game.replay(), glowsnake.home() / _RECORDS / f"{token}{save_format.suffix}")


def drop_records(catalog: Catalog, tokens: Iterable[str]) -> None:
    paths = records(catalog)
    for token in paths.keys() & set(tokens):
        with suppress(OSError):
            paths[token].unlink()


def drop_kept(catalog: Catalog) -> None:
    with suppress(OSError):
        while path := kept(catalog):
            path.unlink()


def has_scores() -> bool:
    with suppress(OSError):
        return (glowsnake.home() / SCORES).exists()
    return False


def _entries(catalog: Catalog, folder: str) -> list[Entry]:
    suffixes = {each.suffix for each in catalog.content("save").values()}
    found = []
    with suppress(OSError):
        for path in (glowsnake.home() / folder).iterdir():
            if path.suffix.lower() in suffixes and path.name[0] != "." and path.is_file():
                written = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                score, seconds = (_number(path, part) for part in ("score", "seconds"))
                found.append(Entry(path, written, _part(path, "ruleset"), score, seconds))
    # Some file systems keep only whole seconds; within one, a later file has a higher number.
    found.sort(key=lambda e: (e.written, _number(e.path, "number") or 0, e.path), reverse=True)
    return found


def _part(path: Path, name: str) -> str | None:
    ours = _OUR_NAME.fullmatch(path.stem)
    return ours[name] if ours else None


def _number(path: Path, name: str) -> int | None:
    return int(digits) if (digits := _part(path, name)) else None


def _new_path(catalog: Catalog, folder: str, game: Game) -> Path:
    save_format = catalog.get("save")
    if save_format is None:
        raise GlowsnakeError(
            in_english("Nothing can be saved, for every save format is switched off.")
        )
    ruleset = re.sub(r"[^\w-]", "_", game.rules.id.rpartition(":")[2])[:40] or "snake"
    stem = f"{ruleset}-{datetime.now():%Y-%m-%d-%H%M%S}"
    taken = {_part(entry.path, "moment") for entry in _entries(catalog, folder)}
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    free = next(each for each in stems if each not in taken)
    score = max(snake.score for snake in [s for s in game.snakes if s.human] or game.snakes)
    name = f"{free}_{score}pts_{game.now_ms // 1000}s{save_format.suffix}"
    return glowsnake.home() / folder / name
