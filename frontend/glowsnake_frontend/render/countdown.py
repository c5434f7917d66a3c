"""The countdown before a round or after a pause, and the pointers to each player's snake."""

import math
from collections.abc import Callable, Mapping

from glowsnake_frontend.game_setup.round_pauses import BEAT_S
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out, spring
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import tr


class Countdown:
    """The countdown. It reads only the animation, so it also works for a network guest."""

    def __init__(self, beat_s: float = BEAT_S) -> None:
        self._beat_s = beat_s
        self.left = 3 * beat_s
        """Seconds until the game runs. It keeps falling below zero."""
        self._beat = 0
        self._age = 0.0

    def wait(self, seconds: float) -> None:
        """Stay at the beginning."""
        self.left, self._beat = 3 * self._beat_s, 0
        self._age += seconds

    def finish(self) -> None:
        self.left = min(self.left, 0)

    def update(self, animation: Animation, seconds: float, cue: Callable[[str], None]) -> bool:
        """Returns whether the game may run. A new round or a choice restarts the countdown."""
        if animation.holding or animation.scene.choice:
            self.wait(seconds)
            return False
        self.left -= seconds
        self._age += seconds
        if self.left > 0 and self._beat != (beat := math.ceil(self.left / self._beat_s)):
            self._beat = beat
            cue("countdown")
        return self.left <= 0

    def draw(self, frame: Frame, labels: Mapping[int, str]) -> None:
        """`labels` has a word for each seat that is steered from this window."""
        self.point_out(frame, labels)
        if self.left > 0 and not frame.animation.holding:
            self._draw_number(frame, labels)

    def _draw_number(self, frame: Frame, labels: Mapping[int, str]) -> None:
        layout, unit, animation, scene = (
            frame.layout,
            frame.layout.unit,
            frame.animation,
            frame.animation.scene,
        )
        x, y = layout.middle
        # A lone snake starts in the middle, and the player needs to see which way it faces.
        heads = [layout.pixel(*s.body[0]) for s in scene.snakes if s.seat in labels and s.body]
        if any(math.dist(head, (x, y)) < 130 * unit for head in heads):
            y = min(y + 160 * unit, layout.size[1] - 150 * unit)
        number = math.ceil(self.left / self._beat_s)
        share = number - self.left / self._beat_s
        color = animation.frame_color
        ink = mix(color, rgb(scene.theme.text), 0.7)
        steady = animation.accessibility.reduced_flashing
        grown = 1 if animation.accessibility.reduced_motion else ease_out(share)
        landed = 1 if animation.accessibility.reduced_motion else ease_out(share * 3)
        frame.signs.ring(
            x, y, (54 + 34 * grown) * unit, 3 * unit, color, 0.4 if steady else 1 - share
        )
        frame.signs.text(
            str(number),
            x,
            y,
            88 * unit,
            ink,
            1 if steady else clamp((1 - share) * 5),
            align=MIDDLE,
            bold=True,
            scale=1.5 - 0.5 * landed,
        )
        if scene.round > 1:
            label = tr("Round {number}", number=scene.round).upper()
            frame.front.text(label, x, y + 104 * unit, 22 * unit, ink, align=MIDDLE, bold=True)

    def point_out(self, frame: Frame, labels: Mapping[int, str]) -> None:
        """Show each player where their snake is: before the start, and after a death."""
        if frame.animation.holding:
            return
        layout, unit, animation = frame.layout, frame.layout.unit, frame.animation
        calm = animation.accessibility.reduced_motion or animation.accessibility.reduced_flashing
        age, counting = self._age, clamp(self.left * 3 + 1)
        for seat, motion in animation.snakes.motions.items():
            opacity = max(counting, clamp((motion.born + 1.6 - animation.now) * 3))
            if seat not in labels or not motion.snake.body or not opacity:
                continue
            x, y = layout.pixel(*motion.head)
            color, share = rgb(motion.snake.color), 0.5 if calm else age / self._beat_s % 1
            radius = layout.cell * 0.7 + (1 - ease_out(share)) * 34 * unit
            frame.signs.ring(x, y, radius, 2 * unit, color, opacity * math.sin(share * math.pi))
            if counting:
                above = layout.cell * 0.7 + 22 * unit
                frame.front.text(
                    labels[seat],
                    x,
                    y - above if y - above > layout.board[1] + 12 * unit else y + above,
                    16 * unit,
                    color,
                    counting,
                    align=MIDDLE,
                    bold=True,
                    spacing=2 * unit,
                    room=240 * unit,
                    scale=1 if calm else spring(age),
                )
