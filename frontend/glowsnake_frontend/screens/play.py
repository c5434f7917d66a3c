"""The game itself, with the countdown that begins each round and follows each pause."""

import math

from glowsnake_frontend import keys
from glowsnake_frontend.render.canvas import MIDDLE
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out, spring
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.screen import Host, Match, Screen

_BEAT = 0.55
_BEATS = 3
_LAST_LOOK = 1.1  # seconds to see how it ended, and to let go of the keys


class PlayScreen(Screen):
    saves = True

    def __init__(self, host: Host, match: Match) -> None:
        super().__init__(host, match)
        self._round = match.scene.round
        self._countdown = _BEATS * _BEAT
        """Seconds until the game runs; it goes on below zero."""
        self._beat = 0
        self._over_for = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        match = self.match
        self._countdown -= seconds
        if self._countdown > 0:
            match.hold(seconds)
            if self._beat != (beat := math.ceil(self._countdown / _BEAT)):
                self._beat = beat
                self.host.cue("countdown")
        else:
            match.run(seconds)
            match.unrecorded = True
            self.host.hear(match)

        if match.game.over:
            self._over_for += seconds
            if self._over_for > _LAST_LOOK:
                self.host.show_result(match)
        elif match.scene.round != self._round:
            self._round, self._countdown = match.scene.round, _BEATS * _BEAT

    def on_key(self, key: str) -> None:
        if self.match.game.over:
            if key in ("enter", "escape"):
                self.host.show_result(self.match)
        elif key in ("p", "escape"):
            self.host.cue("back")
            self.host.pause(self.match)
        else:
            keys.press(self.match.game, key)

    def on_blur(self) -> None:
        if not self.match.game.over:
            self.host.pause(self.match)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        frame.hints = (("P", "pause"), ("F5", "save"), ("F9", "load"), ("F11", "full screen"))
        self._point_out_players(frame)
        if self._countdown > 0:
            self._draw_countdown(frame)

    def _draw_countdown(self, frame: Frame) -> None:
        layout, unit, scene = frame.layout, frame.layout.unit, self.match.scene
        x, y = layout.middle
        # A lone snake starts in the middle, and the player needs to see which way it faces.
        heads = [layout.pixel(*s.body[0]) for s in scene.snakes if s.human and s.body]
        if any(math.dist(head, (x, y)) < 130 * unit for head in heads):
            y = max(y - 190 * unit, 100 * unit)
        number = math.ceil(self._countdown / _BEAT)
        share = number - self._countdown / _BEAT
        color, opacity = self.match.stage.frame_color, clamp((1 - share) * 5)
        ink = mix(color, rgb(scene.theme.text), 0.7)
        frame.signs.ring(x, y, (54 + 34 * ease_out(share)) * unit, 3 * unit, color, 1 - share)
        frame.signs.text(
            str(number),
            x,
            y,
            88 * unit,
            ink,
            opacity,
            align=MIDDLE,
            bold=True,
            scale=1.5 - 0.5 * ease_out(share * 3),
        )
        if scene.round > 1:
            label = f"ROUND {scene.round}"
            frame.front.text(label, x, y + 104 * unit, 22 * unit, ink, align=MIDDLE, bold=True)

    def _point_out_players(self, frame: Frame) -> None:
        """Show each player where their snake is: before the start, and after a death."""
        layout, unit, stage = frame.layout, frame.layout.unit, self.match.stage
        sets = keys.key_sets(self.match.game)
        for seat, motion in stage.snakes.motions.items():
            opacity = clamp(self._countdown * 3 + 1)
            labelled = opacity > 0
            opacity = max(opacity, clamp((motion.born + 1.6 - stage.now) * 3))
            if seat not in sets or not motion.snake.body or not opacity:
                continue
            x, y = layout.pixel(*motion.head)
            color, share = rgb(motion.snake.color), self.age / _BEAT % 1
            radius = layout.cell * 0.7 + (1 - ease_out(share)) * 34 * unit
            frame.signs.ring(x, y, radius, 2 * unit, color, opacity * math.sin(share * math.pi))
            if labelled:
                above = layout.cell * 0.7 + 22 * unit
                frame.front.text(
                    "YOU" if len(sets) == 1 else sets[seat][0].upper(),
                    x,
                    y - above if y - above > layout.board[1] + 12 * unit else y + above,
                    16 * unit,
                    color,
                    opacity,
                    align=MIDDLE,
                    bold=True,
                    spacing=2 * unit,
                    scale=spring(self.age),
                )
