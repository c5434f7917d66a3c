"""Counts each game that is played at this window toward achievements, and announces them."""

from collections.abc import Callable

from glowsnake_frontend.player.achievements import Tally, icon_of, prizes
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.ui.notices import Notices


class Awards:
    def __init__(self, session: Session, notices: Notices, cue: Callable[[str], None]) -> None:
        self._session, self._notices, self._cue = session, notices, cue

    def follow(self, screen: Screen) -> None:
        """Call it before and after anything that may move the screen's game on."""
        match, session = screen.match, self._session
        # Nobody steers a replay or a preview, and a guest's game runs elsewhere.
        if not screen.steers or match.remote_assets:
            return
        if not match.tally or match.tally.game is not match.game:
            self.keep(screen)
            match.tally = Tally(match.game, list(screen.key_sets), session.profile, session.catalog)
        for entry in match.tally.news(
            match.target_display.targets if match.target_display else None
        ):
            match.won.append(entry)
            name = tr_content(entry.name)
            words = tr("Achievement won: {name}", name=name)
            if skins := prizes(entry, session.catalog):
                words = tr("{name} is won, and unlocks the skin {skin}", name=name, skin=skins)
                session.chosen_skins.refresh()
            self._notices.celebrate(words, icon_of(entry), rgb(entry.color))
            self._cue("achievement")

    def keep(self, screen: Screen) -> None:
        """Call it when a screen is left, and when the window closes."""
        if screen.match.tally:
            screen.match.tally.keep()
