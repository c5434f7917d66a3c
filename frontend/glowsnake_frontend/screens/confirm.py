"""Asks before something is done that cannot be undone."""

from collections.abc import Callable

from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.widgets.menu import Choice


class ConfirmScreen(FormScreen):
    """Either answer leads back to the screen that asked. Cancel has the focus."""

    def __init__(
        self, shell: Shell, question: str, detail: str, verb: str, run: Callable[[], object]
    ) -> None:
        asker = shell.screen

        def agree() -> None:
            shell.show(asker)
            run()

        buttons = (Choice("Cancel", lambda: shell.show(asker), key="escape"), Choice(verb, agree))
        super().__init__(shell, question, [], buttons)
        self.color, self.message, self.hud = AMBER, detail, asker.hud
