"""Says which of a save's mods have changed or gone, before the player goes on."""

from glowsnake_frontend.render.canvas import MIDDLE
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.menu_screen import MenuScreen
from glowsnake_frontend.screens.screen import Host, Match
from glowsnake_frontend.widgets.menu import Choice
from glowsnake_frontend.widgets.notices import AMBER

_MOST = 6
_PITCH = 26


class ChangedModsScreen(MenuScreen):
    presence = 0.3

    def __init__(self, host: Host, match: Match) -> None:
        choices = (
            Choice("Go on", lambda: host.play(match), key="r"),
            Choice("Leave", host.show_title, key="escape"),
        )
        super().__init__(host, match, choices)
        self.lines = [p.message[:1].upper() + p.message[1:] for p in match.new_problems()]
        if len(self.lines) > _MOST:
            self.lines[_MOST - 1 :] = [f"And {len(self.lines) - _MOST + 1} more."]

    @property
    def still(self) -> bool:
        return self.menu.settled

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        unit, (width, height), theme = frame.layout.unit, frame.layout.size, self.match.scene.theme
        x, y = width / 2, height / 2 - (110 + len(self.lines) * _PITCH / 2) * unit
        self.heading(frame, "Mods have changed", y, AMBER)
        y += 36 * unit
        rows = [(line, theme.text) for line in self.lines]
        for line, color in [*rows, ("The save itself is left as it is.", theme.dim_text)]:
            y += _PITCH * unit
            shown = ease_out(self.age * 3)
            frame.front.text(
                line, x, y, 16 * unit, rgb(color), shown, align=MIDDLE, room=width * 0.94
            )
        self.menu.draw(frame, x, y + 36 * unit)
