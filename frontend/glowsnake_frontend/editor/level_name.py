"""Asks for a level's name, and saves it."""

from glowsnake import GlowsnakeError
from glowsnake_frontend.editor.edits import is_linked
from glowsnake_frontend.editor.level_file import save_level, stacked_cells
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.widgets.menu import Choice
from glowsnake_frontend.widgets.text_field import TextField


class LevelNameScreen(FormScreen):
    saves = True

    def __init__(self, editor: Screen) -> None:
        self._editor = editor
        self._name = TextField("Name", placeholder="My level", longest=40)
        buttons = (Choice("Save", self._save), Choice("Cancel", self._leave, key="escape"))
        super().__init__(editor.shell, "Save as level", [self._name], buttons, editor.match)
        self.message = "It becomes a new mod in your mods folder."
        if stacked := stacked_cells(self.match.game):
            self.message += f" A level has one thing on each cell, so {stacked} will be left out."
        if any(is_linked(tile.content) and not tile.twin for tile in self.match.game.tiles):
            self.message += " A tile that has no twin will lead nowhere."

    def on_key(self, key: str) -> None:
        if key == "enter" and self.typing:
            self.shell.cue("press")
            self._save()
        else:
            super().on_key(key)

    def _save(self) -> None:
        try:
            folder = save_level(self.match.game, self._name.value.strip() or self._name.placeholder)
        except GlowsnakeError as error:
            self.message = str(error)
            return
        self.shell.notices.add(f"Saved as mods/{folder.name}. Find it under New game.", good=True)
        self._leave()

    def _leave(self) -> None:
        self.shell.show(self._editor)
