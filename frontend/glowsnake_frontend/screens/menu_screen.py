"""A screen with a menu over a dimmed board."""

from collections.abc import Sequence

from glowsnake_frontend.render.canvas import MIDDLE
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.screen import Host, Match, Screen
from glowsnake_frontend.widgets.menu import Choice, Menu


class MenuScreen(Screen):
    fades_out = True
    presence = 0.5
    clearing = 0.88

    def __init__(self, host: Host, match: Match, choices: Sequence[Choice]) -> None:
        super().__init__(host, match)
        self.menu = Menu(choices, host.cue)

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

    def heading(self, frame: Frame, text: str, y: float, color: Color) -> None:
        """A neon sign across the middle of the window."""
        unit, shown = frame.layout.unit, ease_out(self.age * 3)
        frame.signs.text(
            text.upper(),
            frame.layout.size[0] / 2,
            y - (1 - shown) * 24 * unit,
            56 * unit,
            mix(color, rgb(self.match.scene.theme.text), 0.15),
            shown,
            align=MIDDLE,
            bold=True,
            spacing=5 * unit,
            room=frame.layout.size[0] * 0.92,
        )
