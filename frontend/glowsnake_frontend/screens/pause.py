"""The menu over a game that stands still."""

from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.menu_screen import MenuScreen
from glowsnake_frontend.screens.screen import Host, Match
from glowsnake_frontend.widgets.menu import Choice


class PauseScreen(MenuScreen):
    saves = True

    def __init__(self, host: Host, match: Match) -> None:
        choices = (
            Choice("Resume", lambda: host.play(match), key="r"),
            Choice("Restart", host.restart),
            Choice("Save", host.save, key="f5"),
            Choice("Load", host.load, key="f9"),
            Choice("Title screen", host.show_title, key="escape"),
        )
        super().__init__(host, match, choices)

    @property
    def still(self) -> bool:
        return self.menu.settled

    def on_key(self, key: str) -> None:
        super().on_key("r" if key == "p" else key)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        unit, x, y = frame.layout.unit, frame.layout.size[0] / 2, frame.layout.size[1] / 2
        self.heading(frame, "Paused", y - 160 * unit, self.match.stage.frame_color)
        self.menu.draw(frame, x, y - 100 * unit)
