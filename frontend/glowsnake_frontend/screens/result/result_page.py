"""A mod's page in place of the usual result."""

from dataclasses import replace
from functools import partial

from glowsnake.blocks import Button, Page
from glowsnake_frontend.platform import keys
from glowsnake_frontend.screens.leaving import leave
from glowsnake_frontend.screens.page import PageScreen
from glowsnake_frontend.screens.result.next_goal import next_goal_rows
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.menu import Choice

_HANDS_OFF = 0.6
"""Seconds in which a late turn does not move the focus."""


class ResultPageScreen(PageScreen):
    key_scope = "pause"
    names_keys = False
    heading_size = 56

    def _show(self, page: Page) -> None:
        super()._show(page)
        goal = next_goal_rows(self.shell.session.window, self.match.game)
        self.form.set_rows([*self.form.rows, *goal])

    def _buttons(self) -> list[Choice]:
        """The page may take Escape, but the button to the start screen is always there."""
        own = zip(super()._buttons(), self.page.buttons, strict=False)
        keyed = [
            replace(choice, key=button.key, run=partial(self._press, button))
            for choice, button in own
        ]
        return [*keyed, Choice(tr("Start screen"), self.go_back, key="escape")]

    def _press(self, button: Button) -> None:
        self.escaped = button.key == "escape"
        self.act(button.action)

    def go_back(self) -> None:
        leave(self.shell, self.shell.show_title)

    def on_key(self, key: str) -> None:
        if self.age > _HANDS_OFF or not keys.direction_of(key):
            super().on_key(key)

    @property
    def still(self) -> bool:
        return super().still and self.age > 2  # until the last sparks have died

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.match.hold(seconds)
