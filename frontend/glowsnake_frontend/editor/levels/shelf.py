"""The way into the level editor: the player's levels, and those that can be copied."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from glowsnake import GlowsnakeError
from glowsnake.blocks import LevelList
from glowsnake_frontend.editor.levels import mod_files, saving
from glowsnake_frontend.editor.levels.level_lists import ListFile
from glowsnake_frontend.editor.levels.level_text import entry_in, mod_of
from glowsnake_frontend.editor.levels.list_screen import LevelListScreen
from glowsnake_frontend.editor.levels.screen import LevelEditorScreen
from glowsnake_frontend.editor.levels.work import Work, draft_file, draft_names, shown_name
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_count
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Heading, Row


def open_editor(shell: Shell) -> None:
    """A player who has no levels yet goes straight to an empty board."""
    if draft_names() or mod_files.names_of("level"):
        shell.show(LevelsScreen(shell, shell.screen))
    else:
        edit(shell, Work.new(shell.session), shell.screen)


def edit_board_as_level(shell: Shell) -> None:
    """The board of the game on screen. Leaving the editor leads back to that game."""
    edit(shell, _board_as_level(shell), shell.screen)


def save_board_as_level(shell: Shell) -> None:
    match, work = shell.screen.match, _board_as_level(shell)

    def note_saved() -> None:
        level = f"{mod_of(work.name)}:{work.name}"
        match.draft = replace(match.drawn, level=level, unsaved=False)
        match.unrecorded &= match.game.moves > 0  # the level holds all of an unplayed board

    saving.save(shell, work, note_saved)


def _board_as_level(shell: Shell) -> Work:
    match = shell.screen.match
    pieces = match.drawn.pieces
    if stacked := len(pieces) - len({cell for _, cell, _ in pieces}):
        words = tr_count(
            "A level has one thing on each cell, so {count} thing will be left out.",
            "A level has one thing on each cell, so {count} things will be left out.",
            stacked,
        )
        shell.notices.add(words)
    return Work.of_board(shell.session, match.game, match.drawn)


def edit(shell: Shell, work: Work, opener: Screen) -> None:
    def levels() -> None:
        shell.show(opener if isinstance(opener, LevelsScreen) else LevelsScreen(shell, opener))

    shell.show(LevelEditorScreen(shell, work, partial(shell.show, opener), levels))


class LevelsScreen(FormScreen):
    most_rows = 12

    def __init__(self, shell: Shell, opener: Screen) -> None:
        back = Choice(tr("Back"), partial(shell.show, opener), key="escape")
        super().__init__(shell, tr("Levels"), [], [back], opener.match)
        self._edition = shell.session.edition

    def on_enter(self) -> None:
        self._list()
        self.form.move_focus(0, quietly=True)
        super().on_enter()

    def update(self, seconds: float) -> None:
        if self._edition != self.shell.session.edition:
            self._list()
        super().update(seconds)

    def _list(self) -> None:
        session = self.shell.session
        self._edition = session.edition
        own = [*dict.fromkeys([*draft_names(), *mod_files.names_of("level")])]
        rows: list[Row] = [self._row(tr("New level"), "plus", partial(Work.new, session))]
        rows += filter(None, map(self._own_row, own))
        for kind in session.window.editor_lists():
            rows += self._list_rows(kind)
        others = [
            self._row(tr_content(each.name), "map", partial(Work.copy_of, session, each))
            for each in session.catalog.content("level").values()
            if each.id not in {f"{mod_of(name)}:{name}" for name in own}
        ]
        rows += [Heading(tr("Start from a copy")), *others] if others else []
        self.form.set_rows(rows)

    def _row(self, label: str, icon: str, work: Callable[[], Work]) -> Row:
        def go() -> None:
            with self.shell.notices.catching():
                edit(self.shell, work(), self)

        row = Button(label, go)
        row.icon = icon
        return row

    def _own_row(self, name: str) -> Row | None:
        is_draft = draft_file(name).is_file()
        file = draft_file(name) if is_draft else mod_files.file_of(mod_of(name))
        level = self.shell.session.catalog.content("level").get(f"{mod_of(name)}:{name}")
        title = level.name if level else name
        if is_draft or not level:
            try:
                title = entry_in(mod_files.read_document(file), "level", name).get("name", name)
            except GlowsnakeError:
                title = name  # opening it says what is wrong
        row = self._row(
            shown_name(str(title)), "pencil", partial(Work.open, self.shell.session, name)
        )
        row.note = tr("Not saved") if is_draft else ""
        return row

    def _list_rows(self, kind: LevelList) -> Iterator[Row]:
        def go(name: str) -> None:
            with self.shell.notices.catching():
                self.shell.show(LevelListScreen(self.shell, ListFile(kind, name)))

        yield Heading(tr_content(kind.label))
        entries = self.shell.session.catalog.content(kind.kind)
        for name in ["", *mod_files.names_of(kind.kind)]:
            entry = entries.get(f"{kind.kind}_{name}:{name}")
            label = (entry.name if entry else name) or tr("Put levels in order")
            row = Button(label, partial(go, name), hint=tr_content(kind.hint))
            row.icon = kind.icon if name else "plus"
            yield row
