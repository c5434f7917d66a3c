"""The first screen: the name in neon, with AI snakes playing behind it."""

from glowsnake_frontend.render.canvas import MIDDLE
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.menu_screen import MenuScreen
from glowsnake_frontend.screens.screen import Host, Match
from glowsnake_frontend.widgets.logo import draw_logo
from glowsnake_frontend.widgets.menu import Choice

_REST = 2.0  # seconds between one background game and the next


def _background(match: Match) -> Match:
    match.game.autopilot()
    match.presence = 0.0
    return match


class TitleScreen(MenuScreen):
    hud = False
    presence = 0.9

    def __init__(self, host: Host, match: Match) -> None:
        choices = (Choice("Play", host.play), Choice("Quit", host.quit, key="escape"))
        super().__init__(host, _background(match), choices)
        self._over_for = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.match.run(seconds)
        self._over_for = self._over_for + seconds if self.match.game.over else 0.0
        if self._over_for > _REST:
            self.match = _background(self.host.new_match())

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        theme, unit = self.match.scene.theme, frame.layout.unit
        x, y = frame.layout.size[0] / 2, frame.layout.size[1] / 2
        draw_logo(frame, x, y - 104 * unit, self.age)
        shown = ease_out(self.age * 2 - 0.4)
        frame.front.text(
            "EVERYTHING IS A MOD",
            x,
            y - 14 * unit,
            16 * unit,
            rgb(theme.text),
            shown * 0.8,
            align=MIDDLE,
            spacing=7 * unit,
        )
        self.menu.draw(frame, x, y + 44 * unit)
        hint = "Steer with the arrows, WASD or IJKL"
        frame.front.text(
            hint, x, y + 184 * unit, 16 * unit, rgb(theme.dim_text), shown, align=MIDDLE
        )
