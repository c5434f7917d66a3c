"""Saves the game on screen, and opens saves and replays, when the player asks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from glowsnake import Game, GlowsnakeError, Replay
from glowsnake_frontend.app.navigation import result_of
from glowsnake_frontend.platform.keys import check_seats
from glowsnake_frontend.player.draft import Draft
from glowsnake_frontend.player.games import game_files
from glowsnake_frontend.player.games.kept_game import KeptFile
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.leaving import confirm_unsaved_board
from glowsnake_frontend.screens.play.changed_mods import ChangedModsScreen
from glowsnake_frontend.screens.play.replay import ReplayScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr


class Saving:
    def __init__(self, shell: Shell, fail: Callable[[GlowsnakeError], None]) -> None:
        self._shell = shell
        self._fail = fail

    def resume(self) -> None:
        """Open the game that was kept for Continue."""
        before = self._shell.screen
        if not (path := game_files.kept(self._shell.session.catalog)):
            return
        kept = KeptFile.at(path)  # before it is read, since another window may replace it
        self.load(path, quietly=True)
        if self._shell.screen is before:
            return
        match = self._shell.screen.match
        match.kept = replace(kept, whole=not match.game.problems)
        if "edited" in match.game.altered:  # Continue lets go of it when it ends
            match.draft = replace(Draft.of(match.game), unsaved=True)

    def show_opened(self, opened: Game | Replay) -> None:
        """A replay starts at once. A save waits for the player."""
        if isinstance(opened, Replay):
            opener = getattr(self._shell, "screen", None)
            self._shell.show(
                ReplayScreen(
                    self._shell, opened, opener if isinstance(opener, FormScreen) else None
                )
            )
            return
        if not (check_seats(opened).over or self._shell.session.is_shipped_only(opened)):
            self._shell.session.profile.resume(opened)
        match = self._shell.match_of(opened)
        match.from_file = True
        match.settle()
        if opened.over:
            self._shell.show(result_of(self._shell, match, fresh=False))
        elif opened.problems:
            self._shell.show(ChangedModsScreen(self._shell, match))
        else:
            self._shell.pause(match)

    def save(self) -> None:
        game = self._shell.screen.match.game
        if not self._shell.screen.saves or game.over:
            self._shell.notices.add(tr("There is no game under way to save."))
            return
        self._shell.session.profile.keep(game)
        try:
            game_files.save(self._shell.session.catalog, game)
        except GlowsnakeError as error:
            self._fail(error)
        else:
            self._shell.notices.add(tr("The game is saved. It is under Load."), good=True)
            self._shell.screen.match.saved_digest = game.digest()
            if draft := self._shell.screen.match.draft:
                self._shell.screen.match.draft = replace(draft, unsaved=False)

    def load(self, path: Path | None = None, *, quietly: bool = False) -> None:
        """Open a save or a replay; with no path, the newest save."""
        catalog = self._shell.session.catalog
        path = path or next((entry.path for entry in game_files.saves(catalog)), None)
        if path is None:
            key = self._shell.keymap.cap("f5", "play")
            self._shell.notices.add(tr("There is no save yet. {key} makes one.", key=key))
            return
        try:
            opened = self._shell.session.open(path)
        except GlowsnakeError as error:
            self._fail(error)
            return

        def show() -> None:
            try:
                self.show_opened(opened)
            except GlowsnakeError as error:
                self._fail(error)
                return
            if not quietly:
                self._shell.notices.add(tr("Loaded"), good=True)

        left = self._shell.screen.match
        going_back = isinstance(opened, Game) and _is_earlier(opened, left.game)
        confirm_unsaved_board(self._shell, partial(left.abandon, show) if going_back else show)


def _is_earlier(saved: Game, game: Game) -> bool:
    """Whether a save is the same game at an earlier time, so that loading it is an undo."""
    same = (saved.seed, saved.rules.id) == (game.seed, game.rules.id)
    return same and saved.now_ms <= game.now_ms
