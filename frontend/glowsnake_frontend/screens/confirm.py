"""Asks before something is done that cannot be undone."""

from collections.abc import Callable

from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Host
from glowsnake_frontend.widgets.menu import Choice
from glowsnake_frontend.widgets.notices import AMBER


class ConfirmScreen(FormScreen):
    """Either answer leads back to the screen that asked. Cancel has the focus."""

    def __init__(
        self, host: Host, question: str, detail: str, verb: str, run: Callable[[], object]
    ) -> None:
        asker = host.screen

        def agree() -> None:
            host.show(asker)
            run()

        buttons = (Choice("Cancel", lambda: host.show(asker), key="escape"), Choice(verb, agree))
        super().__init__(host, question, [], buttons)
        self.color, self.message, self.hud = AMBER, detail, asker.hud
