"""The player's saves and replays, and where the game for Continue is."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake_frontend.player.games import file_names
from glowsnake_frontend.player.games.file_names import Label, Moment
from glowsnake_frontend.text.language import in_english

KEPT_REPLAYS = 20
SCORES = "scores.db"
KEPT = "continue"
_RECORDS = "records"


@dataclass(frozen=True, slots=True)
class Entry:
    """A file for `Catalog.open`. Listing does not read it, so it may turn out to be damaged."""

    path: Path
    written: datetime
    """The time in its name or, if the player has removed that, the file's modification time."""
    ruleset: str | None
    """This and the next fields come from the file's name. None if the player has renamed it."""
    score: int | None
    seconds: int | None


def saves(catalog: Catalog) -> list[Entry]:
    """The player's saves, newest first."""
    # While a save format is off, a second game can be kept beside the one in that format.
    return _entries(catalog, "saves") + _kept_entries(catalog)[1:]


def replays(catalog: Catalog) -> list[Entry]:
    """The player's replays, newest first."""
    return _entries(catalog, "replays")


def save(catalog: Catalog, game: Game) -> Path:
    """Save to a new file. Saves are never removed."""
    return _add(catalog, "saves", game, game.snapshot())


def keep_replay(catalog: Catalog, game: Game) -> Path | None:
    """Save the replay, if a save format is on, and delete the oldest. Renamed replays are kept."""
    if suffix_in_use(catalog) is None:
        return None
    path = _add(catalog, "replays", game, game.replay())
    others = [entry.path for entry in replays(catalog) if entry.ruleset and entry.path != path]
    for old in others[KEPT_REPLAYS - 1 :]:
        with suppress(OSError):
            old.unlink()
    return path


def kept(catalog: Catalog) -> Path | None:
    """The file that Continue opens, if there is one."""
    return next(iter(all_kept(catalog)), None)


def all_kept(catalog: Catalog) -> list[Path]:
    return [entry.path for entry in _kept_entries(catalog)]


def records(catalog: Catalog) -> dict[str, Path]:
    """The replays of scores on the scoreboard, by the score's token."""
    return {entry.path.stem: entry.path for entry in _entries(catalog, _RECORDS)}


def keep_record(catalog: Catalog, game: Game, token: str) -> None:
    """Save a score's replay where newer games cannot push it out."""
    if suffix := suffix_in_use(catalog):
        catalog.save(game.replay(), glowsnake.home() / _RECORDS / f"{token}{suffix}")


def drop_records(catalog: Catalog, tokens: Iterable[str]) -> None:
    paths = records(catalog)
    for token in paths.keys() & set(tokens):
        with suppress(OSError):
            paths[token].unlink()


def has_scores() -> bool:
    with suppress(OSError):
        return (glowsnake.home() / SCORES).exists()
    return False


def suffix_in_use(catalog: Catalog) -> str | None:
    """The suffix of the default save format or, if that is switched off, of any other."""
    save_format = catalog.get("save") or next(iter(catalog.content("save").values()), None)
    return save_format.suffix if save_format else None


def locked(name: str) -> AbstractContextManager[object]:
    """Lock one of the player's files or folders while changing it, since another window may too."""
    from glowsnake import tools  # the start screen need not wait for the tools

    return tools.locked(glowsnake.home() / name)


def new_path(folder: str, label: Label, time: datetime, suffix: str) -> Path:
    others = list((glowsnake.home() / folder).glob("*"))
    return glowsnake.home() / folder / (file_names.new_stem(label, time, others) + suffix)


def _add(catalog: Catalog, folder: str, game: Game, data: Mapping[str, Any]) -> Path:
    suffix = suffix_in_use(catalog)
    if suffix is None:
        raise GlowsnakeError(
            in_english("Nothing can be saved, for every save format is switched off.")
        )
    with locked(folder):
        path = new_path(folder, Label.of(game), file_names.now(), suffix)
        catalog.save(data, path)
    return path


def _kept_entries(catalog: Catalog) -> list[Entry]:
    return [entry for entry in _entries(catalog, "") if entry.path.stem == KEPT]


def _entries(catalog: Catalog, folder: str) -> list[Entry]:
    """List a folder, newest first.

    Files with no time in their name come last, since copying resets a file's own time.
    """
    suffixes = {each.suffix for each in catalog.content("save").values()}
    found = []
    for path in (glowsnake.home() / folder).glob("*"):
        with suppress(OSError):  # another window may have moved it just now
            if path.suffix.lower() in suffixes and path.name[0] != "." and path.is_file():
                recorded = file_names.moment_in(path.stem)
                modified = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                found.append((recorded is not None, recorded or Moment(modified), path))
    return [_entry(path, moment.time) for _, moment, path in sorted(found, reverse=True)]


def _entry(path: Path, written: datetime) -> Entry:
    if label := file_names.label_in(path.stem):
        return Entry(path, written, label.ruleset, label.score, label.seconds)
    return Entry(path, written, None, None, None)
