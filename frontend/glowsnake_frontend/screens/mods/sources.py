"""The list of folders and addresses that mods may come from."""

import os
import re
from collections.abc import Sequence
from functools import partial

import glowsnake
from glowsnake_frontend.platform import clipboard
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Heading, Row
from glowsnake_frontend.ui.controls.text_field import TextField

_LONGEST = 2000
_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)
_LOGIN = re.compile(r"(?<=://)[^/]*@")


class SourcesScreen(FormScreen):
    width = 900
    most_rows = 8

    def __init__(self, shell: Shell) -> None:
        buttons = [back_from(shell), Choice(tr("Paste"), self._paste, key="ctrl+v")]
        super().__init__(shell, tr("Sources"), [], buttons)
        self.message = tr("The game contacts only the addresses that you list here.")
        self._add_button = Button(tr("Add this source"), self._add)
        self._add_button.icon = "plus"
        self._list("")
        self.form.move_focus(0, quietly=True)

    @property
    def _sources(self) -> Sequence[str]:
        return self.shell.session.options.mod_sources

    def _list(self, typed: str) -> None:
        self._field = TextField(
            tr("Address or folder"), typed, placeholder="https://", longest=_LONGEST
        )
        self._field.icon, self._add_button.error = "globe", ""
        listed = [Heading(tr("Your sources")), *map(self._row, self._sources)]
        self.form.set_rows([self._field, self._add_button, *(listed if self._sources else ())])

    def _row(self, source: str) -> Row:
        shown = _LOGIN.sub("", source)  # it may hold a password

        def ask() -> None:
            detail = tr("The mods that you have from {source} stay installed.", source=shown)
            remove = partial(self._store, [each for each in self._sources if each != source])
            self.shell.show(
                ConfirmScreen(self.shell, tr("Remove it?"), detail, tr("Remove"), remove)
            )

        row = Button(shown, ask, value=tr("Remove"))
        row.icon = "globe" if "://" in source else "folder"
        return row

    def _paste(self) -> None:
        self._list(clipboard.copied()[:_LONGEST].strip().partition("\n")[0].strip())
        self.form.move_focus(1, quietly=True)

    def on_key(self, key: str) -> None:
        if key == "enter" and self.form.row is self._field:
            self.form.move_focus(1, quietly=True)
        super().on_key(key)

    def _add(self) -> None:
        source = self._field.value.strip().strip('"')  # Windows copies a path in quotes
        if "://" in source and source.isupper():  # a gamepad writes only capitals
            source = source.lower()
        if _ADDRESS.match(source) or _is_a_folder(source):
            self._store(list(dict.fromkeys([*self._sources, source])))
        else:
            self._add_button.error = tr(
                "Give an address that starts with {start}, or a folder.", start='"https://"'
            )

    def _store(self, sources: list[str]) -> None:
        with self.shell.notices.catching():
            self.shell.session.configure({("options", "mod_sources"): sources or None})
            self._list("")


def _is_a_folder(source: str) -> bool:
    """Unlike `Path`'s, these functions raise for no text."""
    written = os.path.expanduser(source.removesuffix("index.json"))  # noqa: PTH111
    return bool(written) and os.path.isdir(glowsnake.home() / written)  # noqa: PTH112
