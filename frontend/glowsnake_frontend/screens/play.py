"""The game itself."""

from glowsnake_frontend import keys
from glowsnake_frontend.render.countdown import Countdown
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.pause import Commands
from glowsnake_frontend.screens.screen import Host, Match, Screen

_LAST_LOOK = 1.1  # seconds to see how it ended, and to let go of the keys


class PlayScreen(Screen):
    saves = True
    steers = True

    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host, match)
        self._commands = Commands(host, match)
        self.panel = self._commands.panel(paused=False)
        self._countdown = Countdown()
        self._over_for = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.panel.update(seconds)
        match = self.match
        if running := self._countdown.update(match.stage, seconds, self.host.cue):
            match.run(seconds)
            match.unrecorded = True
        else:
            match.hold(seconds)
        if running or match.stage.holding:  # a round's opening sound waits for the count
            self.host.hear(match)

        if match.game.over:
            self._over_for += seconds
            if self._over_for > _LAST_LOOK:
                self.host.show_result(match)

    def on_key(self, key: str) -> None:
        if self.match.game.over:
            if key in ("enter", "escape"):
                self.host.show_result(self.match)
        elif key in ("p", "escape"):
            self.host.cue("back")
            self.host.pause(self.match)
        elif key == "e":
            self.host.cue("press")
            self._commands.edit()
        else:
            keys.press(self.match.game, key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self.panel.on_mouse(x, y, click=click)

    def on_blur(self) -> None:
        if not self.match.game.over:
            self.host.pause(self.match)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        sets, changes = keys.key_sets(self.match.game), self.host.session.options.keys
        labels = {
            seat: "YOU" if len(sets) == 1 else keys.label(names[0], changes)
            for seat, names in sets.items()
        }
        self._countdown.draw(frame, labels)
        self.panel.draw(frame)
