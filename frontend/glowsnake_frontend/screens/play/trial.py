"""A game that a page lets the player try. It leaves no record, and leads back to the page."""

from glowsnake.blocks import Start
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.screens.play.play import PlayScreen
from glowsnake_frontend.screens.result.standings import result_headline
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import joined, tr, tr_later
from glowsnake_frontend.ui.controls.control_panel import Control, ControlPanel


class TrialScreen(PlayScreen):
    saves = False
    live = False

    def __init__(self, shell: Shell, request: Start, opener: Screen) -> None:
        session = shell.session
        match = shell.match_of(Plan.asked_by(request, session.names).start(session.catalog))
        match.request, match.visibility = request, 0.0
        super().__init__(shell, match)
        match.target_display = None
        self.briefing.escape = tr_later("{key}: back")
        self._request, self._opener = request, opener
        controls = (
            Control(tr("Back"), "arrow-left", self.finish, ("escape",)),
            Control(tr("Restart"), "rotate-ccw", self.restart),
        )
        self._usual_panel = ControlPanel(controls, shell.cue)

    def finish(self) -> None:
        if self.match.game.over:
            headline, color = result_headline(self.match.game.scene())
            ending = self.shell.session.window.ending_in_words(self.match.game)
            words = joined("  ·  ", filter(None, (headline, ending)))
            self.shell.notices.announce(words, None, color)
        self.shell.show(self._opener)

    def restart(self) -> None:
        self.shell.show(TrialScreen(self.shell, self._request, self._opener))

    def on_key(self, key: str) -> None:
        if key in ("escape", "p"):
            self.shell.cue("back")
            self.finish()
        elif key != "e":  # the editor would make a game of the player's own of it
            super().on_key(key)

    def on_leave(self) -> None:
        """Nothing of it is kept."""

    def on_blur(self) -> None:
        self.finish()
