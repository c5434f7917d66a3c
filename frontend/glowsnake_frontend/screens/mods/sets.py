"""Saves, switches and exports named sets of mods."""

import itertools
from collections.abc import Iterator
from functools import partial

from glowsnake import tools
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.mods.changing import change_mods
from glowsnake_frontend.screens.mods.mod_details import few
from glowsnake_frontend.screens.mods.plan_rows import name_in, set_title
from glowsnake_frontend.screens.mods.sending import export_zip
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import now, tr
from glowsnake_frontend.ui.controls.button_row import ButtonRow, SmallButton
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Row
from glowsnake_frontend.ui.controls.text_field import TextField


class SetsScreen(FormScreen):
    width = 760
    most_rows = 9

    def __init__(self, shell: Shell) -> None:
        super().__init__(
            shell, tr("Sets"), [], [back_from(shell), Choice(tr("Export"), self._export)]
        )
        self.subtitle = tr("A set: which mods are on, with their settings.")
        self.message = tr("Export makes a zip of the mods that you use now, for a friend.")
        self._sets: list[tools.ModSet] = []
        self._name = TextField(tr("Name"), longest=40)
        self._save = Button(tr("Save your mods as a set"), self._ask_to_save)
        self._name.icon, self._save.icon = "pencil", "save"
        self.form.set_rows([self._name, self._save])
        self.form.move_focus(1, quietly=True)

    def on_enter(self) -> None:
        super().on_enter()
        self._list()

    def _list(self) -> None:
        with self.shell.notices.catching():
            self._sets = tools.named_sets()
        names = (now(tr("Set {number}", number=number)) for number in itertools.count(1))
        self._name.placeholder = next(name for name in names if not self._has(name))
        rows = (row for each in self._sets for row in self._rows(each))
        self.form.set_rows([self._name, self._save, *rows])

    def _has(self, name: str) -> bool:
        return any(each.name.casefold() == name.casefold() for each in self._sets)

    def _rows(self, mod_set: tools.ModSet) -> Iterator[Row]:
        shell, name = self.shell, mod_set.name
        row = Button(
            set_title(name),
            partial(change_mods, shell, tr("Switch"), lambda _: tools.plan_set(name)),
            value=tr("In use") if mod_set.in_use else "",
            hint=few([name_in(shell.session.catalog, each) for each in mod_set.mods], most=8),
        )
        row.icon = "check" if mod_set.in_use else "layers"
        yield row
        if not mod_set.as_shipped:
            buttons = ButtonRow(
                [SmallButton(tr("Delete"), "x", partial(self._ask_to_delete, name))]
            )
            buttons.indent = 32
            yield buttons

    def _ask_to_save(self) -> None:
        name = " ".join(self._name.value.split()) or self._name.placeholder

        def save() -> None:
            with self.shell.notices.catching():
                tools.save_set(name)
                self._name.value = ""
            self._list()

        if self._has(name):
            detail = tr("There is a set {name} already.", name=f'"{name}"')
            self.shell.show(
                ConfirmScreen(self.shell, tr("Replace it?"), detail, tr("Replace"), save)
            )
        else:
            save()

    def _ask_to_delete(self, name: str) -> None:
        def delete() -> None:
            with self.shell.notices.catching():
                tools.delete_set(name)
            self._list()

        detail = tr("The set {name} is forgotten. Its mods stay installed.", name=f'"{name}"')
        self.shell.show(ConfirmScreen(self.shell, tr("Delete it?"), detail, tr("Delete"), delete))

    def _export(self) -> None:
        in_use = (each.name for each in self._sets if each.in_use and not each.as_shipped)
        export_zip(self.shell, tools.id_from(next(in_use, "")) or "mods", tools.export_set)
