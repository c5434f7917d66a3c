"""`Player`: the person at the window, as a mod's pages and the window's hooks see them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Protocol, get_args

from glowsnake import limits
from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.api.live_game import LiveGame, ProfileStore
from glowsnake.api.observer import Observer
from glowsnake.content.fields import given_color
from glowsnake.content.kinds import Cue
from glowsnake.engine.rules.game.profiles import plain_copy, under_todays_ids
from glowsnake.engine.state.snake import Snake
from glowsnake.locales.translation import PLACEHOLDER, Translation
from glowsnake.problems import GlowsnakeError, storable


@dataclass(frozen=True, slots=True)
class Notice:
    """A line for the frontend to show for a moment."""

    text: str
    icon: str | None = None
    color: str | None = None
    sound: str | None = None
    """The id of a sound, or the name of a cue."""


class Surroundings(Protocol):
    """All that a `Player` needs of its `Window`."""

    profiles: ProfileStore
    notices: list[Notice]
    banners: list[Notice]
    flags: Mapping[str, Sequence[str]]
    live: LiveGame | None
    best_score: Callable[[Game], int]
    translation: Callable[[], Translation | None]
    changes_in_words: Callable[[Game], str]
    ending_in_words: Callable[[Game], str]

    def emit_declared(self, player: Player, hook: str, arguments: dict[str, Any]) -> Any: ...


class Player:
    """The `player` argument. It lasts for one call, so do not keep it."""

    catalog: Catalog
    """The player's mods and content."""
    game: Game | None
    """The game that is paused or has just ended, if any. It cannot be changed from here."""
    state: dict[str, Any]
    """For whatever a page must remember while it is open, such as the tab that is chosen.

    In a hook that is given a game that people are steering here, it lasts as long as that game.
    """

    def __init__(
        self,
        window: Surroundings,
        catalog: Catalog,
        mod_id: str,
        game: Game | None,
        state: dict[str, Any],
    ) -> None:
        self.catalog, self.game, self.state = catalog, game, state
        self._window, self._mod_id = window, mod_id
        self._written: dict[str, dict[Any, Any]] = {}

    @property
    def snake(self) -> Snake | None:
        """The snake of the first person in `game`."""
        snakes = self.game.snakes if self.game else ()
        return next((each for each in snakes if each.human and not each.follows), None)

    @property
    def snakes(self) -> list[Snake]:
        """The snakes that people here are steering in `game`. Empty if it is not such a game."""
        return self._live.snakes if self._live else []

    @property
    def is_ranked(self) -> bool:
        """Whether people here are steering `game`, and it is for their scoreboard."""
        return bool(self._live and self._live.best is not None and not self._live.game.altered)

    @property
    def observer(self) -> Observer | None:
        """That of `game`, if people here are steering it and some mod has a kind that observes."""
        return self._live.observer if self._live else None

    @property
    def flags(self) -> Mapping[str, Sequence[str]]:
        """The values of this mod's flags on the command line, by the flag's name."""
        own, flags = f"{self._mod_id}:", self._window.flags
        return {key.removeprefix(own): flags[key] for key in flags if key.startswith(own)}

    @property
    def profile(self) -> MutableMapping[Any, Any]:
        """This mod's profile, as `mod.profile` is in a game. It is stored when the call returns."""
        return self._writable(self._mod_id)

    @property
    def notes(self) -> MutableMapping[Any, Any]:
        """Like `profile`, but no game gets it, so it is never in a save or a replay."""
        mod = self.catalog._build.installed.mods[self._mod_id]
        return self._writable(f"[{mod.usual_id}]" if mod.shipped else _notes_key(mod.id))

    @property
    def profiles(self) -> Mapping[str, Mapping[Any, Any]]:
        """Every mod's profile as it is stored, by the mod's id. Changing these changes nothing."""
        return MappingProxyType(self._read())

    def best_score(self, game: Game) -> int:
        """The best score on the scoreboard of games like this one, or 0.

        For the game that people here are steering, it is the best from before that game.
        """
        if (live := self._window.live) and live.game is game:
            return live.best or 0
        return self._window.best_score(game)

    def changes_in_words(self, game: Game) -> str:
        """`game.changes` in the player's language, such as "speed 8, Fog". Empty with none."""
        return str(self._window.changes_in_words(game))

    def ending_in_words(self, game: Game) -> str:
        """In the player's language: what put the people out of a game, or else why it ended."""
        return str(self._window.ending_in_words(game))

    def notify(
        self,
        text: str,
        icon: str | None = None,
        *,
        color: str | None = None,
        sound: str | None = None,
    ) -> None:
        """Show a line for a moment. `sound` is the name of a sound or of a cue."""
        self._announce(self._window.notices, text, icon, color, sound)

    def celebrate(self, text: str, *, color: str = "#ffcc40", sound: str | None = "record") -> None:
        """Show a few large words over the board, with sparks. It is for `game_followed`."""
        self._announce(self._window.banners, text, None, color, sound)

    def translate(self, text: str, plural: str = "", /, **values: str | float) -> str:
        """A text in the player's language, with each `{name}` in it filled in and translated.

        With `plural`, the value `count` chooses the form. Blocks are translated without this; it
        is for a text that is put together from others.
        """
        translation, count = self._window.translation(), int(values.get("count", 1))
        english = plural if plural and count != 1 else text
        said = {name: _in_words(value, translation) for name, value in values.items()}
        form = (translation and translation.text(text, count)) or english
        return PLACEHOLDER.sub(lambda found: said.get(found[1], found[0]), form)

    def emit(self, hook: str, /, **arguments: Any) -> Any:
        """Call a hook that was declared with `window=True`.

        A question gives its first answer, and any other hook a list of the answers but None.
        """
        return self._window.emit_declared(self, hook, arguments)

    @property
    def _live(self) -> LiveGame | None:
        live = self._window.live
        return live if live and live.game is self.game else None

    def _announce(
        self,
        notices: list[Notice],
        text: str,
        icon: str | None,
        color: str | None,
        sound: str | None,
    ) -> None:
        contents = self.catalog._build.contents
        try:
            icon = icon and contents.asset(icon, self._mod_id, "icon")
        except ValueError as error:
            raise GlowsnakeError(str(error)) from None
        if sound and sound not in get_args(Cue):
            sound = contents.get("sound", sound, self._mod_id).id
        if len(notices) < limits.NOTICES:
            words = storable(str(text))[: limits.LABEL]
            notices.append(Notice(words, icon, color and given_color(color), sound))

    def _writable(self, key: str) -> dict[Any, Any]:
        if key not in self._written:
            self._written[key] = plain_copy(self._mod_id, self._stored.get(key, {}))
        return self._written[key]

    @cached_property
    def _stored(self) -> Mapping[str, Mapping[Any, Any]]:
        return self._read()

    def _read(self) -> dict[str, Mapping[Any, Any]]:
        former = self.catalog.former_ids("mod")
        notes = {_notes_key(mod): tuple(map(_notes_key, ids)) for mod, ids in former.items()}
        return under_todays_ids(self._window.profiles.read(), {**former, **notes})

    def _keep_profile(self) -> None:
        before = {key: dict(self._stored.get(key, {})) for key in self._written}
        changed = {key: now for key, now in self._written.items() if now != before[key]}
        if changed:
            copies = {key: plain_copy(self._mod_id, now) for key, now in changed.items()}
            self._window.profiles.merge(before, copies)


def _notes_key(mod_id: str) -> str:
    """An added mod's differs from a shipped one's, since the two may have the same id."""
    return f"[{mod_id} notes]"


def _in_words(value: str | float, translation: Translation | None) -> str:
    if isinstance(value, str):
        return translation.content(value) if translation else value
    return translation.number(value) if translation else f"{round(value, 3):,}"
