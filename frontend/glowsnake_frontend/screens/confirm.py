"""Asks before something is done that cannot be undone."""

from collections.abc import Callable
from functools import partial

from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.menu import Choice


class ConfirmScreen(FormScreen):
    """Each answer leads back to the screen that asked. Cancel has the focus."""

    own_font = True

    def __init__(
        self,
        shell: Shell,
        question: str,
        detail: str,
        verb: str,
        run: Callable[[], object],
        *,
        other: tuple[str, Callable[[], object]] | None = None,
        cancel: str = "",
    ) -> None:
        """`other` is a third answer: its label, and what it does."""
        asker = shell.screen

        def answer(then: Callable[[], object]) -> None:
            shell.show(asker)
            then()

        answers = [(verb, run), *([other] if other else [])]
        buttons = [Choice(cancel or tr("Cancel"), lambda: shell.show(asker), key="escape")]
        buttons += [Choice(label, partial(answer, then)) for label, then in answers]
        super().__init__(shell, question, [], buttons)
        self.color, self.message, self.hud = AMBER, detail, asker.hud
        self.camera = asker.camera
        self._asker, self.networked = asker, asker.networked

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._asker.serve_network(seconds)

    def on_quit(self) -> None:
        if self.networked:
            self._asker.on_quit()

    @property
    def still(self) -> bool:
        return super().still and not self.networked
