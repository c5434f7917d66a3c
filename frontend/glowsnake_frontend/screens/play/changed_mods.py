"""Says which of a save's mods have changed or gone, before the player goes on."""

from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.menu_screen import MenuScreen
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_count
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.controls.menu import Choice, draw_heading
from glowsnake_frontend.ui.layouts import REST
from glowsnake_frontend.ui.painter import Painter

_MOST = 6
_PITCH = 26
_SIZE, _WIDTH = 16, 860


class ChangedModsScreen(MenuScreen):
    visibility = 0.3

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
        paint = Painter(frame, ease_out(self.age * 3))
        room = paint.window.inset(38)
        most = _MOST // max(len(self.lines), 1)
        width = min(room.width, _WIDTH) if most > 1 else room.width
        wrapped = [
            part for line in self.lines for part in paint.wrap(line, _SIZE, width, most=most)
        ]
        lines = [(line, paint.ink) for line in wrapped]
        lines.append((tr("The save itself is left as it is."), paint.dim))
        heading, words, menu = room.column(56, len(lines) * _PITCH, self.menu.height, gap=22)
        draw_heading(frame, heading, tr("Mods have changed"), AMBER, self.age)
        for (line, color), area in zip(lines, words.column(*[REST] * len(lines)), strict=True):
            paint.text(area, line, _SIZE, color, align=MIDDLE)
        self.menu.draw(frame, menu)
