"""A screen with a menu over a dimmed board."""

from collections.abc import Sequence

from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.ui.controls.menu import Choice, Menu


class MenuScreen(Screen):
    is_menu = True
    key_scope = "pause"
    visibility = 0.5
    clearing = 0.88

    def __init__(self, shell: Shell, match: Match, choices: Sequence[Choice]) -> None:
        super().__init__(shell, match)
        self.menu = Menu(choices, shell.cue)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.menu.update(seconds)

    def on_key(self, key: str) -> None:
        self.menu.on_key(key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self.menu.on_mouse(x, y, click=click)

    def on_reload(self) -> None:
        if self.still:
            self.match.settle()
