"""Saves a level, asking for its name the first time, and copies share codes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from glowsnake import GlowsnakeError
from glowsnake_frontend.editor.levels import mod_files
from glowsnake_frontend.editor.levels.level_text import mod_of
from glowsnake_frontend.editor.levels.settings import LONGEST_NAME
from glowsnake_frontend.editor.levels.work import UNNAMED, Work, shown_name
from glowsnake_frontend.platform import clipboard
from glowsnake_frontend.screens.confirm import ConfirmScreen
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.mods.sending import code_or_zip, show_zip_instead
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.text_field import TextField

Then = Callable[[], object]


def save(shell: Shell, work: Work, then: Then = lambda: None) -> None:
    """`then` is called once the level is saved."""
    if not work.saved:
        shell.show(LevelNameScreen(shell, work, then))
        return
    with shell.notices.catching():
        if not work.clashes:
            _write(shell, work, then)
            return
        detail = tr("Its board has been changed in the file too, since you opened it.")
        copy = (tr("Save a copy"), lambda: shell.show(LevelNameScreen(shell, work, then)))
        overwrite = partial(_write, shell, work, then)
        question = tr("Replace the level?")
        shell.show(ConfirmScreen(shell, question, detail, tr("Replace"), overwrite, other=copy))


def _write(shell: Shell, work: Work, then: Then) -> None:
    with shell.notices.catching():
        if work.unsaved or not mod_files.file_of(mod_of(work.name)).is_file():
            work.save()
        _announce(shell, work)
        then()


def _announce(shell: Shell, work: Work) -> None:
    name = shown_name(work.drawing.name)
    shell.notices.add(tr("Saved {name}. Find it under New game.", name=name), good=True)
    with shell.notices.catching():
        work.game()  # a level that cannot be played is saved too, and this says why


def leave(shell: Shell, work: Work, go: Then) -> None:
    """Call `go`, once the player has chosen what becomes of unsaved changes."""

    def discard() -> None:
        work.drop_draft()
        go()

    if not work.unsaved:
        discard()
        return
    detail, other = tr("Your changes have not been saved."), (tr("Discard"), discard)
    keep = partial(save, shell, work, go)
    shell.show(ConfirmScreen(shell, tr("Save your level?"), detail, tr("Save"), keep, other=other))


def copy_level_code(shell: Shell, work: Work) -> None:
    def copy() -> None:
        copy_code(shell, mod_files.file_of(mod_of(work.name)).parent)

    if work.saved and not work.unsaved:
        copy()
    else:
        save(shell, work, copy)


def copy_code(shell: Shell, folder: Path) -> None:
    with shell.notices.catching():
        code = code_or_zip(folder)
        if isinstance(code, Path):
            show_zip_instead(shell, code, folder)
            return
        clipboard.copy(code.text)
        shell.notices.add(tr("Code copied. A friend pastes it on the start screen."), good=True)
        if code.needs:
            names = ", ".join(code.needs)
            shell.notices.add(tr("Your friend also needs these mods: {names}", names=names))


class LevelNameScreen(FormScreen):
    def __init__(self, shell: Shell, work: Work, then: Then) -> None:
        self._opener, self._work, self._then = shell.screen, work, then
        name = "" if work.drawing.name == UNNAMED else work.drawing.name
        self._name = TextField(tr("Name"), name, longest=LONGEST_NAME)
        self._name.placeholder = tr_content(UNNAMED)
        buttons = [Choice(tr("Save"), self._save), back_from(shell, tr("Cancel"))]
        super().__init__(shell, tr("Save as level"), [self._name], buttons)
        self.message = tr("It becomes a card in New game.")
        if needs := work.needs:
            words = tr("It needs these mods: {names}", names=", ".join(needs))
            self.message = joined(" ", (self.message, words))

    def on_key(self, key: str) -> None:
        if key == "enter" and self.typing:
            self.shell.cue("press")
            self._save()
        else:
            super().on_key(key)

    def _save(self) -> None:
        try:
            self._work.save(self._name.value.strip())
        except GlowsnakeError as error:
            self.message = tr_content(str(error))
            return
        _announce(self.shell, self._work)
        self.shell.show(self._opener)
        self._then()
