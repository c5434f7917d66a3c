"""The entries that mods have added to a menu, when it has no room for them all."""

from collections.abc import Callable, Sequence

from glowsnake import Game
from glowsnake.blocks import Action, MenuEntry
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.blocks.rows_of import entry_row


class MoreScreen(FormScreen):
    def __init__(
        self, shell: Shell, entries: Callable[[], Sequence[MenuEntry]], game: Game | None
    ) -> None:
        """`entries` is asked again whenever a page, a press or an edit may have changed them."""
        super().__init__(shell, tr("More"), [], [back_from(shell)])
        self._entries, self._game = entries, game
        self._show_entries()
        self.form.move_focus(0, quietly=True)

    def _show_entries(self) -> None:
        self._loaded = self.shell.session.catalog
        self.form.set_rows([entry_row(each, self._press) for each in self._entries()])

    def _press(self, action: Action) -> None:
        self.shell.press(action, self._game)
        if self.shell.screen is self:
            self._show_entries()

    def on_enter(self) -> None:
        self._show_entries()
        super().on_enter()

    def update(self, seconds: float) -> None:
        if self._loaded is not self.shell.session.catalog:
            self._show_entries()
        super().update(seconds)
