"""Lists every key and its clashes, and asks for new ones."""

from collections.abc import Sequence
from functools import partial

from glowsnake_frontend.platform.keymap import SHORTCUTS, Action, Binding, Keymap
from glowsnake_frontend.platform.keys import CLICK, KEY_SETS
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.screens.form_screen import FormScreen, back_from
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import Button, Heading, Row

_ICONS = ("arrow-up", "arrow-left", "arrow-down", "arrow-right")


class KeysScreen(FormScreen):
    def __init__(self, shell: Shell) -> None:
        reset = Choice(tr("Usual keys"), self._reset)
        super().__init__(shell, tr("Keys"), [], (back_from(shell, tr("Back")), reset))
        # A mode may have switched on a mod for its own games alone.
        self._actions = {
            **shell.session.catalog.content("action"),
            **self.match.game.catalog.content("action"),
        }
        self._listed: Keymap | None = None

    @property
    def actions(self) -> Sequence[Action]:
        return [
            Action(each.id, each.name, each.key, self._modes_with(each.ruleset))
            for each in self._actions.values()
        ]

    def _modes_with(self, ruleset: str | None) -> frozenset[str]:
        if ruleset is None:
            return frozenset()
        rulesets = self.match.game.catalog.content("ruleset").values()
        return frozenset([ruleset, *(each.id for each in rulesets if ruleset in each.lineage)])

    def on_enter(self) -> None:
        super().on_enter()
        self._list()

    def update(self, seconds: float) -> None:
        self._list()
        super().update(seconds)

    def _list(self) -> None:
        if (keymap := self.shell.keymap) is self._listed:
            return
        rows: list[Row] = [Heading(tr("Steering"))]
        for number, name in enumerate(KEY_SETS, 1):
            label = tr("Keys of player {number}", number=number)
            row = self._row(label, "keyboard", keymap.of("keys", name))
            rows.append(row)
            row.hint = tr("A lone player can use any of the three sets, or click on the board.")
        if self._actions:
            rows.append(Heading(tr("Mods' keys")))
        for each in keymap.of("action_keys"):
            rows.append(self._row(each.label, self._actions[each.entry].icon or "zap", [each]))
        rows.append(Heading(tr("Shortcuts")))
        for each in keymap.of("shortcuts"):
            rows.append(self._row(each.label, SHORTCUTS[each.entry].icon, [each]))
        self.form.set_rows(rows)
        if not self._listed:
            self.form.move_focus(1, quietly=True)
        self._listed = keymap

    def _row(self, label: str, icon: str, bindings: Sequence[Binding]) -> Row:
        keymap = self.shell.keymap
        caps = "   ".join(keymap.keyboard.cap(each.key) or "–" for each in bindings)
        row = Button(label, partial(self._ask, label, bindings), value=caps)
        row.error = next(filter(None, map(keymap.trouble, bindings)), "")
        row.icon, row.color = ("triangle-alert", AMBER) if row.error else (icon, None)
        return row

    def _ask(self, title: str, bindings: Sequence[Binding]) -> None:
        self.shell.show(RebindingScreen(self.shell, title, bindings))

    def _reset(self) -> None:
        for option in "keys", "shortcuts", "action_keys":
            if getattr(self.shell.session.options, option):
                self.shell.set_option(option, {})


class RebindingScreen(FormScreen):
    """Asks for one key, or for a player's four, one after another."""

    width = 520
    takes_any_key = True

    def __init__(self, shell: Shell, title: str, bindings: Sequence[Binding]) -> None:
        self._bindings, self._back = bindings, back_from(shell, tr("Cancel"))
        self._chosen: dict[Binding, str] = {}
        rows = [Row(each.label) for each in bindings]
        for row, each in zip(rows, bindings, strict=True):
            row.icon = _ICONS[each.index] if each.option == "keys" else "keyboard"
        buttons = [self._back]
        if bindings[0].option == "action_keys":
            buttons.append(Choice(tr("Use a click"), partial(self.on_key, CLICK)))
        super().__init__(shell, title, rows, buttons)
        self._ask()

    def _ask(self) -> None:
        self.form.move_focus(len(self._chosen))
        self.form.rows[len(self._chosen)].note = tr("Press a key…")

    def on_key(self, key: str) -> None:
        if key == "escape":
            self.form.on_key(key)
            return
        row, binding = self.form.rows[len(self._chosen)], self._bindings[len(self._chosen)]
        row.error = self._objection(binding, key)
        self._ask()
        if row.error:
            self.shell.cue("back")
            return
        row.note = self.shell.keymap.keyboard.cap(key)
        self._chosen[binding] = key
        if len(self._chosen) < len(self._bindings):
            self._ask()
        else:
            self._finish(binding)

    def _finish(self, binding: Binding) -> None:
        shell = self.shell
        shell.cue("press")
        shell.set_option(binding.option, shell.keymap.rebound(self._chosen))
        self._back.run()
        # The row that has lost its key may be out of sight.
        for each in shell.keymap.bindings:
            if each.key in self._chosen.values() and (warning := shell.keymap.warning(each)):
                shell.notices.add(warning)

    def _objection(self, binding: Binding, key: str) -> str:
        cap = self.shell.keymap.keyboard.cap(key)
        if other := next((each for each, own in self._chosen.items() if own == key), None):
            return tr("{key} is taken by “{other}”.", key=cap, other=other.label)
        return tr("The menus need {key}.", key=cap) if binding.refuses(key) else ""
