"""A list of places and of mods' entries, one step on from a menu that has no room for them."""

from collections.abc import Callable, Sequence
from functools import partial

from glowsnake import Game
from glowsnake.blocks import Action, MenuEntry
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.places import Place
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.blocks.rows_of import entry_row
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Row


class MoreScreen(FormScreen):
    def __init__(
        self,
        shell: Shell,
        entries: Callable[[], Sequence[MenuEntry | Place]],
        game: Game | None,
        *,
        title: str = "",
        buttons: Sequence[Choice] = (),
    ) -> None:
        """`entries` is asked again whenever a page, a press or an edit may have changed them."""
        super().__init__(shell, title or tr("More"), [], [back_from(shell), *buttons])
        self._entries, self._game = entries, game
        self._show_entries()
        self.form.move_focus(0, quietly=True)

    def _show_entries(self) -> None:
        self._loaded = self.shell.session.edition
        self.form.set_rows([self._row(each) for each in self._entries()])

    def _row(self, entry: MenuEntry | Place) -> Row:
        if isinstance(entry, MenuEntry):
            return entry_row(entry, self._press)
        row = Button(tr(entry.label), partial(self.shell.open, entry), value=tr(entry.note))
        row.icon = entry.icon
        return row

    def _press(self, action: Action) -> None:
        self.shell.press(action, self._game)
        if self.shell.screen is self:
            self._show_entries()

    def on_enter(self) -> None:
        self._show_entries()
        super().on_enter()

    def update(self, seconds: float) -> None:
        if self._loaded != self.shell.session.edition:
            self._show_entries()
        super().update(seconds)
