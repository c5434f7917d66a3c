"""Says which of a save's mods have changed or gone, before the player goes on."""

from glowsnake_frontend.render.colors import AMBER, rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.menu_screen import MenuScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_count
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.widgets.menu import Choice, draw_heading

_MOST = 6
_PITCH = 26


class ChangedModsScreen(MenuScreen):
    presence = 0.3

    def __init__(self, shell: Shell, match: Match) -> None:
        choices = (
            Choice(tr("Go on"), lambda: shell.play(match), key="r"),
            Choice(tr("Leave"), shell.show_title, key="escape"),
        )
        super().__init__(shell, match, choices)
        self.lines = [sentence(tr_content(p.message)) for p in match.new_problems()]
        if len(self.lines) > _MOST:
            self.lines[_MOST - 1 :] = [
                tr_count("And {count} more.", "And {count} more.", len(self.lines) - _MOST + 1)
            ]

    @property
    def still(self) -> bool:
        return self.menu.settled

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        unit, (width, height), theme = frame.layout.unit, frame.layout.size, self.match.scene.theme
        x, y = width / 2, height / 2 - (110 + len(self.lines) * _PITCH / 2) * unit
        draw_heading(frame, tr("Mods have changed"), y, AMBER, self.age)
        y += 36 * unit
        rows = [(line, theme.text) for line in self.lines]
        for line, color in [*rows, (tr("The save itself is left as it is."), theme.dim_text)]:
            y += _PITCH * unit
            shown = ease_out(self.age * 3)
            frame.front.text(
                line, x, y, 16 * unit, rgb(color), shown, align=MIDDLE, room=width * 0.94
            )
        self.menu.draw(frame, x, y + 36 * unit)
