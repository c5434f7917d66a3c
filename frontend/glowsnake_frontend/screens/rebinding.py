"""Asks for a player's four keys, one after another."""

from glowsnake_frontend.input import keys
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.widgets.rows import Row

_DIRECTIONS = ("up", "left", "down", "right")
_RESERVED = {"p", "r", "e", "m", "enter", "tab", "shift+tab"}


class RebindingScreen(FormScreen):
    width = 520

    def __init__(self, shell: Shell, name: str) -> None:
        self._name, self._back = name, back_from(shell, "Cancel")
        self._chosen: list[str] = []
        rows = [Row(direction.title()) for direction in _DIRECTIONS]
        for row, direction in zip(rows, _DIRECTIONS, strict=True):
            row.icon = f"arrow-{direction}"
        number = list(keys.KEY_SETS).index(name) + 1
        super().__init__(shell, f"Keys of player {number}", rows, [self._back])
        self._ask()

    @property
    def typing(self) -> bool:
        return True

    def _ask(self) -> None:
        self.form.move_focus(len(self._chosen))
        self.form.rows[len(self._chosen)].note = "Press a key…"

    def on_key(self, key: str) -> None:
        if key == "escape":
            self.form.on_key(key)
            return
        row = self.form.rows[len(self._chosen)]
        row.error = self._objection(key)
        self._ask()
        if row.error:
            self.shell.cue("back")
            return
        row.note = key.upper()
        self._chosen.append(key)
        if len(self._chosen) < len(_DIRECTIONS):
            self._ask()
            return
        self.shell.cue("press")
        others = {str(name): own for name, own in self.shell.session.options.keys.items()}
        self.shell.set_option("keys", others | {self._name: self._chosen})
        self._back.run()

    def _objection(self, key: str) -> str:
        if key in self._chosen:
            return f"{key.upper()} is already for {_DIRECTIONS[self._chosen.index(key)]}."
        if key in _RESERVED or "+" in key or any(key in action for action in self.action_keys):
            return f"The game needs {key.upper()} for something else."
        for number, (name, taken) in enumerate(keys.bound(self.shell.session.options.keys).items()):
            if key in taken and name != self._name:
                return f"{key.upper()} belongs to player {number + 1}."
        return ""
