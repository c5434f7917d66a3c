"""Puts the player's levels in order. What is changed is saved as the screen is left."""

import tempfile
from collections.abc import Callable
from functools import partial

from glowsnake_frontend.editor.levels import saving
from glowsnake_frontend.editor.levels.level_lists import ListFile
from glowsnake_frontend.editor.levels.level_text import mod_of
from glowsnake_frontend.editor.levels.settings import LONGEST_NAME
from glowsnake_frontend.editor.levels.work import shown_name
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Heading, Remark, Row
from glowsnake_frontend.ui.controls.text_field import TextField
from glowsnake_frontend.ui.layouts import END, Area
from glowsnake_frontend.ui.painter import Painter

_MOVES = {"left": "arrow-up", "right": "arrow-down", "delete": "x"}


class _PlaceRow(Row):
    def __init__(self, label: str, act: Callable[[str], None]) -> None:
        super().__init__(label, hint=tr("Left and right move it up and down. Enter takes it out."))
        self._act = act
        self._spans: dict[str, tuple[float, float]] = {}

    def on_key(self, key: str) -> bool:
        key = "delete" if key in ("enter", "space", "backspace") else key
        if key in _MOVES:
            self._act(key)
        return key in _MOVES

    def on_click(self, x: float) -> bool:
        hit = (key for key, (left, right) in self._spans.items() if left <= x < right)
        return self.on_key(next(hit, ""))

    def draw_control(self, paint: Painter, area: Area) -> float:
        for (key, icon), part in zip(_MOVES.items(), area.row(44, 44, 44, align=END), strict=True):
            self._spans[key] = (part.box[0], part.box[0] + part.box[2])
            paint.icon(part, icon, 18, paint.accent if self.focused else paint.dim)
        return 132


class LevelListScreen(FormScreen):
    most_rows = 11

    def __init__(self, shell: Shell, file: ListFile) -> None:
        buttons = [back_from(shell, tr("Done")), Choice(tr("Copy code"), self._copy)]
        super().__init__(shell, tr_content(file.kind.label), [], buttons)
        self._file, self.message = file, tr_content(file.kind.hint)
        self._name = TextField(tr("Name"), file.title, longest=LONGEST_NAME)
        self._name.placeholder = tr_content(file.kind.label)
        self._list()
        self.form.move_focus(0, quietly=True)

    def _list(self) -> None:
        chosen, rulesets = self._file.rulesets, self.shell.session.catalog.content("ruleset")
        rows: list[Row] = [self._name, Heading(tr("In order"))]
        for place, full_id in enumerate(chosen):
            entry = rulesets.get(full_id) or rulesets.get(f"{self._file.mod}:{full_id}")
            name = shown_name(entry.name) if entry else full_id
            rows.append(
                _PlaceRow(joined(".  ", (str(place + 1), name)), partial(self._move, place))
            )
        rows += [] if chosen else [Remark(tr("There are no levels yet."))]
        others = [
            e for e in rulesets.values() if e.id.startswith(mod_of("")) and e.id not in chosen
        ]
        rows += [Heading(tr("Add a level"))] if others else []
        for each in others:
            rows.append(row := Button(shown_name(each.name), partial(self._add, each.id)))
            row.icon = "plus"
        self.form.set_rows(rows)

    def _add(self, ruleset: str) -> None:
        """The focus goes on to the next level that can be added, or else to the buttons."""
        self._file.rulesets.append(ruleset)
        self._list()
        spare = [n for n, row in enumerate(self.form.rows) if isinstance(row, Button)]
        self.form.move_focus(spare[0] if spare else len(self.form.rows), quietly=True)

    def _move(self, place: int, key: str) -> None:
        chosen = self._file.rulesets
        if key == "delete" and len(chosen) == 1 and self._file.name:
            self.shell.notices.add(tr("It needs at least one level."))
            return
        moved = chosen.pop(place)
        goal = min(place + 1, len(chosen)) if key == "right" else max(place - 1, 0)
        if key != "delete":
            chosen.insert(goal, moved)
        self._list()
        if key != "delete":
            self.form.move_focus(2 + goal, quietly=True)

    def _save(self) -> None:
        file = self._file
        file.title = self._name.value.strip()
        if file.save(self.shell.session.catalog):
            name = file.title or tr_content(file.kind.label)
            self.shell.notices.add(
                tr("Saved {name}. Find it under New game.", name=name), good=True
            )

    def _copy(self) -> None:
        if not self._file.rulesets:
            self.shell.notices.add(tr("It needs at least one level."))
            return
        with self.shell.notices.catching(), tempfile.TemporaryDirectory() as folder:
            self._save()
            saving.copy_code(self.shell, self._file.write_whole(folder))

    def on_leave(self) -> None:
        super().on_leave()
        with self.shell.notices.catching():
            self._save()
