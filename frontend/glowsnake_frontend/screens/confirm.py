"""Asks before something is done that cannot be undone."""

from collections.abc import Callable, Iterable
from functools import partial

from glowsnake import ModInfo
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.widgets.menu import Choice


class ConfirmScreen(FormScreen):
    """Each answer leads back to the screen that asked. Cancel has the focus."""

    def __init__(
        self,
        shell: Shell,
        question: str,
        detail: str,
        verb: str,
        run: Callable[[], object],
        *,
        other: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        """`other` is a third answer: its label, and what it does."""
        asker = shell.screen

        def answer(then: Callable[[], object]) -> None:
            shell.show(asker)
            then()

        answers = [(verb, run), *([other] if other else [])]
        buttons = [Choice(tr("Cancel"), lambda: shell.show(asker), key="escape")]
        buttons += [Choice(label, partial(answer, then)) for label, then in answers]
        super().__init__(shell, question, [], buttons)
        self.color, self.message, self.hud = AMBER, detail, asker.hud
        self._asker, self.networked = asker, asker.networked

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._asker.attend(seconds)

    def on_quit(self) -> None:
        if self.networked:
            self._asker.on_quit()

    @property
    def still(self) -> bool:
        return super().still and not self.networked


def ask_to_run(shell: Shell, mods: Iterable[ModInfo], run: Callable[[], object]) -> None:
    """Call `run` once the player has agreed to the code of these switched-off mods."""
    names = joined(", ", (tr_content(mod.name) for mod in mods))
    detail = tr("This runs the code of {names}, which can do anything that you can.", names=names)
    detail += " " + tr("Agree only if you trust its author.")
    shell.show(ConfirmScreen(shell, tr("Run its code?"), detail, tr("Run it"), run))
