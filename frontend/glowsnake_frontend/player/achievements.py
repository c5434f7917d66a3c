"""The player's achievements: reading them, and counting one live game toward them."""

from collections.abc import Collection, Mapping
from typing import Any

from glowsnake import Catalog, Game, GlowsnakeError, Observer
from glowsnake_frontend.game_setup.looks import skins_in
from glowsnake_frontend.game_setup.twist_rules import twists_in
from glowsnake_frontend.player import daily
from glowsnake_frontend.player.profile import Profile, Profiles
from glowsnake_frontend.player.records.targets import Targets
from glowsnake_frontend.text.language import tr_content

_KIND = "builtin_achievements:achievement"
"""A plugin declares the kind, and the event below."""
_RESULT = "builtin_achievements:achievements_result"
_PROFILE = "[achievement]"
_ICON = "award"


def achievements_in(catalog: Catalog) -> Mapping[str, Any]:
    """By id. There are none while their plugin is off."""
    try:
        return catalog.content(_KIND)
    except GlowsnakeError:
        return {}


def progress(entry: Any, profiles: Profiles, catalog: Catalog) -> int:
    return int(entry.progress(profiles.get(_PROFILE, {}), catalog))


def won_in(catalog: Catalog, profiles: Profiles) -> set[str]:
    entries = achievements_in(catalog).items()
    return {key for key, entry in entries if progress(entry, profiles, catalog) == entry.target}


def icon_of(entry: Any) -> str:
    return str(entry.icon or _ICON)


def prizes(entry: Any, catalog: Catalog) -> str:
    """The names of the skins that it unlocks."""
    skins = skins_in(catalog).values()
    return ", ".join(tr_content(skin.name) for skin in skins if skin.won_by == entry.id)


class Tally:
    """Counts a game that people play here toward their achievements and their daily streak."""

    def __init__(self, game: Game, seats: Collection[int], profile: Profile, own: Catalog) -> None:
        """`own` is the player's catalog, which a daily game does not have."""
        self.game, self._seats, self._profile = game, seats, profile
        self.streak = 0
        """Set once today's daily game is over, and has counted."""
        self._kept = profile.read()
        self._known = won_in(game.catalog, self._kept)
        # One that is begun before midnight counts for its own day.
        self._day = day if (day := daily.day_of(game)) == daily.today() else None
        self._observer = Observer(game, self._kept, seats) if achievements_in(own) else None
        self._looked_at, self._finished = -1, False

    def news(self, targets: Targets | None) -> list[Any]:
        """The achievements that have been won since the last call. They are stored at once."""
        game, ends = self.game, self.game.over and not self._finished
        if ends:
            self._finish(targets)
        if not self._observer or (self._looked_at == game.moves and not ends):
            return []
        self._looked_at, entries = game.moves, achievements_in(game.catalog)
        fresh = won_in(game.catalog, self._observer.profiles) - self._known
        self._known |= fresh
        if fresh or ends:
            self.keep()
        return [entry for key, entry in entries.items() if key in fresh]

    def keep(self) -> None:
        now = self._observer.profiles if self._observer else {}
        if self._profile.merge(self._kept, now):
            self._kept |= now

    def _finish(self, targets: Targets | None) -> None:
        self._finished, game = True, self.game
        players = [game.snakes[seat] for seat in self._seats]
        if self._day and not game.altered and any(each.score > 0 for each in players):
            days = daily.days_played(before := self._profile.read())
            if str(self._day) not in days:
                days = [*days, str(self._day)]
                self._profile.merge(before, {daily.PROFILE: {"days": days}})
            self.streak = daily.streak(days, self._day)
        twists = len(twists_in(game))
        medals, best = (targets.medals, targets.best) if targets else ([], 0)
        for snake in players if self._observer else ():
            others = [each for each in game.snakes if each is not snake and not each.follows]
            rivals = [each for each in others if not snake.team or each.team != snake.team]
            assert self._observer
            self._observer.tell(
                _RESULT,
                snake=snake,
                won=snake in game.winners and not any(each in game.winners for each in rivals),
                rivals=len(rivals),
                deaths=snake.deaths,
                medal=sum(snake.score >= medal.score for medal in medals),
                record=snake.score > best > 0,
                twists=twists,
                streak=self.streak,
            )
