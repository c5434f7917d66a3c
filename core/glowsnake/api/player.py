"""`Player`: the person at the window, as a mod's pages and the window's hooks see them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Any, Protocol, get_args

from glowsnake import limits
from glowsnake.api.catalog import Catalog
from glowsnake.api.game import Game
from glowsnake.content.fields import given_color
from glowsnake.content.kinds import Cue
from glowsnake.engine.rules.game.profiles import plain_copy, under_todays_ids
from glowsnake.engine.state.snake import Snake
from glowsnake.locales.translation import PLACEHOLDER, Translation
from glowsnake.problems import GlowsnakeError, storable

Profiles = dict[str, dict[Any, Any]]


@dataclass(frozen=True, slots=True)
class Notice:
    """A line for the frontend to show for a moment."""

    text: str
    icon: str | None = None
    color: str | None = None
    sound: str | None = None
    """The id of a sound, or the name of a cue."""


class ProfileStore(Protocol):
    """Where the player's profiles are kept."""

    def read(self) -> Profiles: ...

    def merge(self, before: Profiles, now: Profiles) -> object:
        """Store how the profiles in `now` differ from `before`."""

    def sync(self, game: Game) -> None:
        """If this is a live game, store what it has changed, and give it today's profiles."""


class Surroundings(Protocol):
    """All that a `Player` needs of its `Window`."""

    profiles: ProfileStore
    notices: list[Notice]
    best_score: Callable[[Game], int]
    translation: Callable[[], Translation | None]

    def ask_for(self, player: Player, hook: str, arguments: dict[str, Any]) -> Any: ...


class Player:
    """The `player` argument. It lasts for one call, so do not keep it."""

    catalog: Catalog
    """The player's mods and content."""
    game: Game | None
    """The game that is paused or has just ended, if any. It cannot be changed from here."""
    state: dict[str, Any]
    """For whatever a page must remember while it is open, such as the tab that is chosen."""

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
        self._profile: dict[Any, Any] | None = None

    @property
    def snake(self) -> Snake | None:
        """The snake of the first person in `game`."""
        snakes = self.game.snakes if self.game else ()
        return next((each for each in snakes if each.human and not each.follows), None)

    @property
    def profile(self) -> MutableMapping[Any, Any]:
        """This mod's profile, as `mod.profile` is in a game. It is stored when the call returns."""
        if self._profile is None:
            self._profile = plain_copy(self._mod_id, self._stored.get(self._mod_id, {}))
        return self._profile

    @property
    def profiles(self) -> Mapping[str, Mapping[Any, Any]]:
        """Every mod's profile as it is stored, by the mod's id. Changing these changes nothing."""
        return MappingProxyType(self._read())

    def best_score(self, game: Game) -> int:
        """The best score on the scoreboard of games like this one, or 0."""
        return self._window.best_score(game)

    def notify(
        self,
        text: str,
        icon: str | None = None,
        *,
        color: str | None = None,
        sound: str | None = None,
    ) -> None:
        """Show a line for a moment. `sound` is the name of a sound or of a cue."""
        contents, notices = self.catalog._build.contents, self._window.notices
        try:
            icon = icon and contents.asset(icon, self._mod_id, "icon")
        except ValueError as error:
            raise GlowsnakeError(str(error)) from None
        if sound and sound not in get_args(Cue):
            sound = contents.get("sound", sound, self._mod_id).id
        if len(notices) < limits.NOTICES:
            words = storable(str(text))[: limits.LABEL]
            notices.append(Notice(words, icon, color and given_color(color), sound))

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
        return self._window.ask_for(self, hook, arguments)

    @cached_property
    def _stored(self) -> Mapping[str, Mapping[Any, Any]]:
        return self._read()

    def _read(self) -> dict[str, Mapping[Any, Any]]:
        return under_todays_ids(self._window.profiles.read(), self.catalog.former_ids("mod"))

    def _keep_profile(self) -> None:
        if self._profile is None:
            return
        mod, before = self._mod_id, dict(self._stored.get(self._mod_id, {}))
        if self._profile != before:
            self._window.profiles.merge({mod: before}, {mod: plain_copy(mod, self._profile)})


def _in_words(value: str | float, translation: Translation | None) -> str:
    if isinstance(value, str):
        return translation.content(value) if translation else value
    return translation.number(value) if translation else f"{round(value, 3):,}"
