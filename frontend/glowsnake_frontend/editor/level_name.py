"""Asks for a level's name, and saves it."""

from dataclasses import replace

from glowsnake import GlowsnakeError
from glowsnake_frontend.editor.edits import is_linked
from glowsnake_frontend.editor.level_file import (
    own_folder,
    save_level,
    stacked_cells,
    update_level,
)
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.text.language import now, tr, tr_content, tr_count
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.text_field import TextField


class LevelNameScreen(FormScreen):
    saves = True

    def __init__(self, opener: Screen) -> None:
        match, catalog = opener.match, opener.shell.session.catalog
        self._opener = opener
        self._draft = draft = match.drawn
        self._folder = own_folder(catalog, draft.level)
        level = catalog.content("level").get(draft.level) if self._folder else None
        self._name = TextField(tr("Name"), level.name if level else "", longest=40)
        self._name.placeholder = tr("My level")
        buttons = [Choice(tr("Save"), self._save), Choice(tr("Cancel"), self._leave, key="escape")]
        if self._folder:
            buttons.insert(1, Choice(tr("Save a copy"), self._save_copy))
        super().__init__(opener.shell, tr("Save as level"), [self._name], buttons, match)
        self.message = (
            tr("It updates your level.") if self._folder else tr("It becomes a card in New game.")
        )
        if stacked := stacked_cells(match.game, draft):
            self.message += " " + tr_count(
                "A level has one thing on each cell, so {count} thing will be left out.",
                "A level has one thing on each cell, so {count} things will be left out.",
                stacked,
            )
        if absent := len(draft.absent_on(match.game)):
            self.message += " " + tr_count(
                "It keeps {count} thing that is switched off.",
                "It keeps {count} things that are switched off.",
                absent,
            )
        if any(is_linked(tile.content) and not tile.twin for tile in match.game.tiles):
            self.message += " " + tr("A tile that has no twin will lead nowhere.")

    def on_key(self, key: str) -> None:
        if key == "enter" and self.typing:
            self.shell.cue("press")
            self._save()
        else:
            super().on_key(key)

    def _save_copy(self) -> None:
        self._folder = None
        self._save()

    def _save(self) -> None:
        game, name = self.match.game, self._name.value.strip() or now(self._name.placeholder)
        try:
            if folder := self._folder:
                update_level(folder, game, name, self._draft)
            else:
                folder = save_level(game, name, self._draft)
        except GlowsnakeError as error:
            self.message = tr_content(str(error))
            return
        level = f"{folder.name}:{folder.name.removeprefix('level_')}"
        self.match.draft = replace(self._draft, level=level, unsaved=False)
        self.match.unrecorded &= game.moves > 0  # the level holds all of a board that is unplayed
        self.shell.notices.add(tr("Saved {name}. Find it under New game.", name=name), good=True)
        self._leave()

    def _leave(self) -> None:
        self.shell.show(self._opener)
