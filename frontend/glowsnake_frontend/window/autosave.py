"""Saves the replay when the player leaves a game, and keeps an unfinished game for Continue."""

from collections.abc import Callable

from glowsnake import GlowsnakeError
from glowsnake_frontend.player import game_files
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen


class Autosave:
    def __init__(self, session: Session, fail: Callable[[GlowsnakeError], None]) -> None:
        self._session = session
        self._fail = fail
        self._played: Match | None = None
        self._resumable = False

    def follow(self, screen: Screen) -> None:
        """Call it with each screen that is shown."""
        if self._played and (self._played is not screen.match or self._played.game.over):
            self._finish()
        if screen.saves:
            self._played, self._resumable = screen.match, not screen.networked

    def keep_unfinished(self) -> None:
        """Call this when the player goes to the start screen, or closes the window."""
        match = self._played
        if match and self._resumable and not match.game.over and (match.unrecorded or match.kept):
            try:
                if not match.kept:
                    game_files.shelve_kept(self._session.catalog)
                game_files.keep(self._session.catalog, match.game)
            except GlowsnakeError as error:
                self._fail(error)
        self._finish()

    def _finish(self) -> None:
        match, self._played = self._played, None
        if match and match.kept and match.game.over:
            game_files.drop_kept(self._session.catalog)
        if match and match.unrecorded:
            match.unrecorded = False
            try:
                game_files.keep_replay(self._session.catalog, match.game)
            except GlowsnakeError as error:
                self._fail(error)
