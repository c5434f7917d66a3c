"""The entries that mods have added to a menu, when it has no room for them all."""

from collections.abc import Sequence

from glowsnake import Game
from glowsnake.blocks import MenuEntry
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.blocks.rows_of import entry_row


class MoreScreen(FormScreen):
    def __init__(self, shell: Shell, entries: Sequence[MenuEntry], game: Game | None) -> None:
        rows = [entry_row(each, lambda action: shell.press(action, game)) for each in entries]
        super().__init__(shell, tr("More"), rows, [back_from(shell)])
