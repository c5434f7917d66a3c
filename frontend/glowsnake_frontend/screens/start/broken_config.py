"""Says why the game cannot start with the player's config, and offers to start without it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from glowsnake import GlowsnakeError
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.screens.form_screen import FormScreen, show_folder
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Remark

Outcome = Literal["quit", "start without it", "edited"]


class BrokenConfigScreen(FormScreen):
    width = 800

    def __init__(
        self, shell: Shell, error: GlowsnakeError, tell: Callable[[Outcome], None]
    ) -> None:
        """Either answer closes the window, and so does an edit of the config."""
        self._tell, self._config = tell, shell.session.configured(())
        if error.problems:
            problem = error.problems[0]
            cause = sentence(tr_content(problem.message))
            words = tr("Line {line}: {cause}", line=problem.line, cause=cause)
        else:
            words = sentence(tr_content(str(error).partition("\n")[0]))
        buttons = (
            Choice(tr("Start without it"), partial(self._close, "start without it")),
            Choice(tr("Open folder"), partial(show_folder, shell, "")),
            Choice(tr("Quit"), shell.quit, key="escape"),
        )
        rows = [Remark(words, color=AMBER, centred=True)]
        super().__init__(shell, tr("Your settings cannot be used"), rows, buttons)
        self.color, self.subtitle = AMBER, "config.toml"
        self.message = tr(
            "Without it, you get the usual settings and mods. The file is left as it is."
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if (config := self.shell.session.configured(())) != self._config:
            self._config = config
            self._close("edited")

    def _close(self, outcome: Outcome) -> None:
        self._tell(outcome)
        self.shell.quit()
