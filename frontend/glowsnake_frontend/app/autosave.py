"""Saves the replay when the player leaves a game, and keeps an unfinished game for Continue."""

from collections.abc import Callable

from glowsnake import GlowsnakeError
from glowsnake_frontend.player.games import game_files, kept_game
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.text.language import tr


class Autosave:
    def __init__(self, session: Session, fail: Callable[[GlowsnakeError], None]) -> None:
        self._session = session
        self._fail = fail
        self._played: Screen | None = None
        """The last screen that showed the player's own game, until that game is left."""

    def follow(self, screen: Screen) -> None:
        """Call it with each screen that is shown."""
        left = self._played
        if left and (left.match is not screen.match or left.match.game.over):
            # Keep the old game whenever another replaces it, whichever screen caused that.
            wanted = not (left.networked or left.match.abandoned) and left.match.at_risk
            if wanted and self._keep(left):
                left.shell.notices.add(tr("The game that you left is under Continue."), good=True)
            self._finish()
        if screen.saves:
            self._played = screen

    def keep_unfinished(self) -> None:
        """Call this when the player goes to the start screen, or closes the window."""
        left = self._played
        if left and not (left.networked or left.match.game.over):
            match = left.match
            is_own = match.kept and match.kept.replaceable
            # A save that was only opened is under Load, so it takes no other game's place.
            has_room = match.game.moves and not game_files.kept(self._session.catalog)
            if match.unrecorded or is_own or has_room:
                self._keep(left)
        self._finish()

    def _keep(self, left: Screen) -> bool:
        catalog, match = self._session.catalog, left.match
        saves_before = len(game_files.saves(catalog))
        try:
            match.kept = kept_game.keep(catalog, match.game, match.kept)
        except GlowsnakeError as error:
            self._fail(error)
            return False
        if len(game_files.saves(catalog)) > saves_before:
            left.shell.notices.add(tr("What Continue held before is now under Load."), good=True)
        return match.kept is not None

    def _finish(self) -> None:
        match, self._played = self._played.match if self._played else None, None
        try:
            if match and match.kept and match.game.over:
                kept_game.drop(match.kept)
            if match and match.unrecorded:
                match.unrecorded = False
                game_files.keep_replay(self._session.catalog, match.game)
        except GlowsnakeError as error:
            self._fail(error)
