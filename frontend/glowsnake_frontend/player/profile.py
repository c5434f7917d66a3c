"""What mods keep between the player's games, in `profile.json`."""

import itertools
import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import glowsnake
from glowsnake import Game, GlowsnakeError
from glowsnake_frontend.text.language import in_english

Profiles = dict[str, dict[Any, Any]]

_FILE = "profile.json"
_FORMAT = 1
_LARGEST = 32 * 2**20
_DEEPEST = 50
_RECORD = "best"
_ABSENT: Any = object()


class Profile:
    """Gives each game a copy of the profiles, and merges the game's changes back into the file.

    Only a game from `start_game` or `resume` can write, and only when `keep` is called with it.
    """

    def __init__(self) -> None:
        self.news: list[str] = []
        """What the player should be told. The caller removes the lines as it shows them."""
        self.writes = 0
        """How often it has written the file, so that what is worked out from that can be kept."""
        self._in_use = WeakKeyDictionary[Game, Profiles]()
        self._told: set[str] = set()

    def read(self) -> Profiles:
        """Each mod's profile by its id. Empty if the file cannot be used."""
        try:
            if (found := _parsed(_path())) is None:
                with _locked():
                    return self._read_or_set_aside()
        except GlowsnakeError as error:
            self._tell(str(error))
            return {}
        return found

    def start_game(self, start: Callable[[Profiles], Game]) -> Game:
        """Start a game with a copy of the profiles."""
        profiles = self.read()
        game = start(profiles)
        self._in_use[game] = _with_renames(profiles, game)
        return game

    def resume(self, game: Game) -> None:
        """Give a saved game today's profiles, in place of those that it was saved with."""
        profiles = _with_renames(self.read(), game)
        own = {mod_id: profiles[mod_id] for mod_id in _mods_of(game) if profiles.get(mod_id)}
        if own != game.profiles:
            game.set_profiles(own)
        self._in_use[game] = profiles

    def transfer(self, game: Game, successor: Game) -> None:
        """Track the same game after a reload of the mods. A newly added mod gets its profile."""
        if game in self._in_use:
            self.keep(game)
            self.resume(successor)

    def sync(self, game: Game) -> None:
        """Write what a live game has changed, and give it what a page has changed meanwhile."""
        self.keep(game)
        if game in self._in_use and not game.over:
            self.resume(game)

    def keep(self, game: Game) -> None:
        """Write what a game has changed since it got the profiles, or since the last call."""
        if (before := self._in_use.get(game)) is None:
            return
        now = game.profiles
        faulty = {problem.mod for problem in game.problems if not problem.warning}
        changed = {
            mod_id: now.get(mod_id, {})
            for mod_id in _mods_of(game)
            if now.get(mod_id, {}) != before.get(mod_id, {})
            and (mod_id in now or mod_id not in faulty)
        }
        if self.merge(before, changed):
            self._in_use[game] = before | changed

    def merge(self, before: Profiles, now: Profiles) -> bool:
        """Write how the profiles in `now` differ from `before`. Returns whether that worked."""
        changed = {key: each for key, each in now.items() if each != before.get(key, {})}
        if not changed:
            return True
        try:
            with _locked():
                stored = self._read_or_set_aside()
                for mod_id, profile in changed.items():
                    # With nothing stored, the game's copy is all that is left of the profile.
                    old = before.get(mod_id, {})
                    stored[mod_id] = _merged(old, profile, stored.get(mod_id, old))
                _write({mod_id: profile for mod_id, profile in stored.items() if profile})
            self.writes += 1
        except GlowsnakeError as error:
            self._tell(str(error))
            return False
        return True

    def _read_or_set_aside(self) -> Profiles:
        path = _path()
        if (found := _parsed(path)) is not None:
            return found
        names = (path.with_name(f"profile-damaged-{n}.json") for n in itertools.count(1))
        free = next(name for name in names if not name.exists())
        try:
            path.rename(free)
        except OSError as error:
            raise GlowsnakeError(
                in_english(
                    "{file} is damaged, and stuck: {reason}.", file=path, reason=error.strerror
                )
            ) from None
        self._tell(
            in_english(
                "The profile was damaged. It is kept as {file}, and a new one has begun.", file=free
            )
        )
        return {}

    def _tell(self, line: str) -> None:
        if line not in self._told:
            self._told.add(line)
            self.news.append(line)


def _locked() -> AbstractContextManager[object]:
    from glowsnake.tools import locked  # the start screen need not wait for the tools

    return locked(_path())


def _path() -> Path:
    return glowsnake.home() / _FILE


def _with_renames(profiles: Profiles, game: Game) -> Profiles:
    """A renamed mod that has no profile yet starts from its old one, as in `new_game`."""
    former = game.catalog.former_ids("mod")
    carried = {mod: profiles[old] for mod, ids in former.items() for old in ids if old in profiles}
    return carried | profiles


def _mods_of(game: Game) -> list[str]:
    return [mod.id for mod in game.catalog.mods.values() if mod.state == "on"]


def _parsed(path: Path) -> Profiles | None:
    """Parse the file. Returns None if it is damaged."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise GlowsnakeError(
            in_english("{file} cannot be read: {reason}.", file=path, reason=error.strerror)
        ) from None
    try:
        stored = json.loads(data)
        json.dumps(stored, allow_nan=False)
        version, mods = stored["format"], stored.get("mods")
    except (ValueError, RecursionError, TypeError, KeyError):
        return None
    if type(version) is int and version > _FORMAT:
        raise GlowsnakeError(
            in_english(
                "A newer version of Glowsnake wrote {file}, so it is left as it is.", file=path
            )
        )
    whole = isinstance(mods, dict) and all(isinstance(each, dict) for each in mods.values())
    return mods if whole and version == _FORMAT else None


def _write(profiles: Profiles) -> None:
    data = json.dumps({"format": _FORMAT, "mods": profiles}).encode()
    if len(data) > _LARGEST:
        raise GlowsnakeError(f"{_path()} would be over its limit of {_LARGEST >> 20} MB.")
    glowsnake.write_atomically(_path(), data)


def _merged(old: Any, ours: Any, theirs: Any, *, record: bool = False, depth: int = 0) -> Any:
    """Merge two games' changes to one value. In a conflict, ours win."""
    if ours == old:
        return theirs
    if theirs == old or theirs is _ABSENT or depth > _DEEPEST:
        return ours
    if isinstance(ours, dict) and isinstance(theirs, dict):
        old = old if isinstance(old, dict) else {}
        merged = {
            key: _merged(
                *(each.get(key, _ABSENT) for each in (old, ours, theirs)),
                record=record or key.startswith(_RECORD),
                depth=depth + 1,
            )
            for key in theirs | ours
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if isinstance(ours, list) and isinstance(theirs, list):
        was, mine = _texts(old if isinstance(old, list) else []), _texts(ours)
        stored = _texts(theirs)
        kept = [each for each in theirs if _text(each) in mine or _text(each) not in was]
        return kept + [
            each for each in ours if _text(each) not in was and _text(each) not in stored
        ]
    if {type(ours), type(theirs)} <= {int, float}:
        return (
            max(ours, theirs)
            if record
            else theirs + ours - (old if type(old) in (int, float) else 0)
        )
    return ours


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def _texts(values: list[Any]) -> set[str]:
    return set(map(_text, values))
