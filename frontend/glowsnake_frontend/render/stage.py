"""Everything about the picture of one game that lasts longer than a frame."""

import math
from collections import deque
from dataclasses import dataclass

from glowsnake import Cell, Scene, SceneEvent
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.icons import Icons
from glowsnake_frontend.render.items import Items
from glowsnake_frontend.render.particles import Particles
from glowsnake_frontend.render.snakes import SnakeMotion, Snakes

_CROSS_FADE = 0.5
_MOST_WORDS = 24
_MOST_EVENTS = 64  # in one frame


@dataclass(frozen=True, slots=True)
class Words:
    """A floating score or message."""

    text: str
    cell: Cell | None
    """None for words meant for the whole board."""
    color: Color
    born: float
    seconds: float


class Stage:
    """Turns a run of scenes into motion. It draws nothing, so it can be run ahead cheaply."""

    def __init__(self, scene: Scene, icons: Icons) -> None:
        self.scene = scene
        self.now = 0.0
        """Seconds. Unlike the game's clock, this one runs through countdowns and after the end."""
        self.snakes = Snakes()
        self.items = Items(icons)
        self.floor = Particles()
        self.air = Particles()
        self.words: list[Words] = []
        self.sounds: deque[SceneEvent] = deque(maxlen=_MOST_EVENTS)
        """Events that have a sound, until somebody takes them."""
        self._serial = -1
        self._shaken_at = -math.inf
        self._frame_from = self._frame_to = _leading_color(scene)
        self._frame_changed_at = 0.0
        self.update(scene, 0)

    @property
    def frame_color(self) -> Color:
        share = clamp((self.now - self._frame_changed_at) / _CROSS_FADE)
        return mix(self._frame_from, self._frame_to, share)

    @property
    def shake(self) -> tuple[float, float]:
        """How far the board is off its place, from -1 to 1."""
        age = self.now - self._shaken_at
        if age > 0.4:
            return (0.0, 0.0)
        strength = (1 - age / 0.4) ** 2
        return (strength * math.sin(age * 70), strength * math.cos(age * 53))

    def carry_on(self, scene: Scene) -> None:
        """Go on with the game's successor, whose events count from the start again."""
        self._serial = -1
        self.items.redraw()
        self.update(scene, 0)

    def update(self, scene: Scene, seconds: float) -> None:
        self.scene = scene
        self.now += seconds
        self.snakes.update(scene, self.now, seconds, self.floor)

        eaters: dict[Cell, SnakeMotion] = {}
        fresh = [event for event in scene.events if event.serial > self._serial]
        for event in fresh[-_MOST_EVENTS:]:
            self._serial = event.serial
            self._play(event, eaters)
            if event.sound:
                self.sounds.append(event)
        self.items.update(scene, self.now, eaters)

        self.floor.expire(self.now)
        self.air.expire(self.now)
        self.words = [w for w in self.words[-_MOST_WORDS:] if self.now < w.born + w.seconds]
        if (color := _leading_color(scene)) != self._frame_to:
            self._frame_from, self._frame_to = self.frame_color, color
            self._frame_changed_at = self.now

    def _play(self, event: SceneEvent, eaters: dict[Cell, SnakeMotion]) -> None:
        color = rgb(event.color)
        when = self.now - (self.scene.now_ms - event.at_ms) / 1000
        motion = None if event.seat is None else self.snakes.motions.get(event.seat)
        # A meal is decided as the glide toward it begins. It is shown when the head gets there.
        bite = when + (motion.interval * 0.55 if motion else 0)
        cell = event.cells[0] if event.cells else None

        if event.kind in ("score", "text"):
            seconds = 0.9 if event.kind == "score" else 1.8
            self.words.append(Words(event.text, cell, color, bite if cell else when, seconds))
        elif cell is None:
            return
        elif event.kind == "eat":
            self.air.sparks(cell, color, bite, count=18, reach=2.8)
            self.air.ring(cell, color, bite, radius=1.5, seconds=0.45)
            self._ripple(cell, color, bite, radius=2)
            if motion:
                eaters[cell] = motion
                motion.swallow(bite)
        elif event.kind == "burst":
            self.air.ring(cell, color, when, radius=3.5, seconds=0.7)
            self._ripple(cell, color, when, radius=3)
        elif event.kind == "death":
            self.air.burst(event.cells, color, when)
            self.air.sparks(cell, color, when, count=36, reach=4.5)
            self.air.ring(cell, color, when, radius=4, seconds=0.7)
            self._ripple(cell, color, when, radius=5)
            if motion:
                motion.born = when
                if motion.snake.human:
                    self._shaken_at = when
                    cause = event.text.replace("_", " ").upper()
                    self.words.append(Words(cause, cell, color, when, 1.4))

    def _ripple(self, cell: Cell, color: Color, when: float, radius: int) -> None:
        if self.scene.theme.glow > 0:
            self.floor.ripple(cell, color, when, radius, self.scene.size)


def _leading_color(scene: Scene) -> Color:
    colors = [snake.color for snake in scene.snakes if snake.seat == scene.leader]
    return rgb(colors[0] if colors else scene.theme.accent)
