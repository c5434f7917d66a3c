"""The animation state of one game: everything in its picture that outlasts a frame."""

import math
import re
from collections import deque
from dataclasses import dataclass, replace

from glowsnake import Cell, Scene, SceneEvent
from glowsnake_frontend.game_setup.round_pauses import ROUND_END_S
from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.board.death_messages import death_message
from glowsnake_frontend.render.board.items import Items
from glowsnake_frontend.render.board.particles import Particles
from glowsnake_frontend.render.board.round_end import last_moment
from glowsnake_frontend.render.board.snakes import SnakeMotion, Snakes
from glowsnake_frontend.render.board.theme_fade import ThemeFade
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.icons.atlas import Icons
from glowsnake_frontend.text.language import nicknames, tr_content

_DIP = 0.18  # seconds in which one board fades out, and the next in
_CROSS_FADE = 0.5
_SHAKE_OF_A_DEATH = (0.4, 0.3)  # seconds and strength
_LONGEST_SHAKE = 10
_RUN_MS = 200
_GAIN = re.compile(r"\+[0-9]{1,15}")
_MOST_WORDS = 24
_MOST_EVENTS = 64  # in one frame


@dataclass(frozen=True, slots=True)
class Words:
    """A floating score or message."""

    text: str
    cell: Cell | None
    """The cell that it floats from, or None for a message to the whole board."""
    color: Color
    born: float
    seconds: float
    opening: bool = False
    """Whether they open a round. Nothing moves yet, so they may cover part of the board."""


class Animation:
    """Turns a sequence of scenes into motion. It draws nothing, so running it ahead is cheap."""

    def __init__(self, scene: Scene, icons: Icons, accessibility: Accessibility) -> None:
        self.scene = scene
        self.accessibility = accessibility
        self.now = 0.0
        """Seconds. Unlike the game's clock, this one runs through countdowns and after the end."""
        self.snakes = Snakes(icons)
        self.items = Items(icons, accessibility)
        self.reloads = 0
        """How often the game has been carried over to edited mods."""
        self.floor = Particles()
        self.particles = Particles()
        self.words: list[Words] = []
        self.sounds: deque[SceneEvent] = deque(maxlen=_MOST_EVENTS)
        """Events with a sound. Whoever plays them removes them."""
        self.death_message = ""
        """The message that says what last killed a player's snake."""
        self.died_at_ms = 0
        self.holding = False
        """Whether `scene` is still the end of the last round. The game should wait meanwhile."""
        self._held_until = -math.inf
        self._latest_ms: dict[tuple[str, int | None], int] = {}
        self._scores: dict[int | None, Words] = {}
        self._delayed_events: list[SceneEvent] = []
        self._opening = True
        self._serial = -1
        self._shaking = (-math.inf, *_SHAKE_OF_A_DEATH)
        """Since when, for how many seconds, and how hard."""
        self._last_shake = scene.shake
        self._theme_fade = ThemeFade(scene, accessibility)
        self._frame_from = self._frame_to = _leading_color(scene)
        self._frame_changed_at = 0.0
        self.update(scene, 0)

    @property
    def visibility(self) -> float:
        """The board's visibility, as in `Frame`. It dips to 0 between two rounds."""
        return clamp(abs(self.now - self._held_until) / _DIP)

    @property
    def frame_color(self) -> Color:
        share = clamp((self.now - self._frame_changed_at) / _CROSS_FADE)
        return mix(self._frame_from, self._frame_to, share)

    @property
    def shake(self) -> tuple[float, float]:
        """The board's offset from shaking, which a death takes from -1 to 1 on each axis."""
        since, seconds, hardness = self._shaking
        age = self.now - since
        if age >= seconds or self.accessibility.reduced_motion:
            return (0.0, 0.0)
        strength = hardness / _SHAKE_OF_A_DEATH[1] * (1 - age / seconds) ** 2
        return (strength * math.sin(age * 70), strength * math.cos(age * 53))

    def after_reload(self, scene: Scene) -> None:
        """Continue with a reloaded game, whose event serials start again from zero."""
        self._serial = -1
        self.items.redraw()
        self.reloads += 1
        self.update(scene, 0)

    def update(self, scene: Scene, seconds: float) -> None:
        self.now += seconds
        if scene.shake != self._last_shake and scene.shake:
            since_ms, until_ms, strength = scene.shake
            since = self.now - max(scene.now_ms - since_ms, 0) / 1000
            self._shaking = (since, min((until_ms - since_ms) / 1000, _LONGEST_SHAKE), strength)
        self._last_shake = scene.shake
        if not self.holding or self.now >= self._held_until:
            scene = self._theme_fade.applied(scene, seconds)
        if scene.now_ms < self.died_at_ms:  # the death has been undone
            self.death_message, self.died_at_ms = "", 0
        events = self._take(scene)
        scene, stopped = self.scene, self.holding or scene.ended is not None
        lively = not self.accessibility.reduced_motion
        self.snakes.update(scene, self.now, seconds, self.floor, stopped=stopped, lively=lively)

        eaters: dict[Cell, SnakeMotion] = {}
        for event in events[-_MOST_EVENTS:]:
            self._play(event, eaters)
            if event.sound:
                self.sounds.append(event)
        self.items.update(scene, self.now, eaters)
        self._opening = False

        self.floor.expire(self.now)
        self.particles.expire(self.now)
        self.words = [w for w in self.words[-_MOST_WORDS:] if self.now < w.born + w.seconds]
        if (color := _leading_color(scene)) != self._frame_to:
            self._frame_from, self._frame_to = self.frame_color, color
            self._frame_changed_at = self.now

    def _take(self, scene: Scene) -> list[SceneEvent]:
        """Decide which scene is shown now, and return the events to play on it."""
        if self.holding and self.now < self._held_until:
            return []
        fresh = [event for event in scene.events if event.serial > self._serial]
        self._serial = fresh[-1].serial if fresh else self._serial
        if self.holding:
            self.holding, self._opening, self.scene = False, True, scene
            self.floor, self.particles, self.words = Particles(), Particles(), []
            self.items.forget()
            for motion in self.snakes.motions.values():
                motion.born = self.now
            return self._delayed_events + fresh
        if scene.round == self.scene.round:
            self.scene = scene
            return fresh
        # Events with cells belong to the old board. The others wait for the new one.
        placed = [event for event in fresh if event.cells]
        self._delayed_events = [event for event in fresh if not event.cells]
        self.holding, self._held_until = True, self.now + ROUND_END_S
        self.scene = last_moment(self.scene, scene, placed)
        return placed

    def _play(self, event: SceneEvent, eaters: dict[Cell, SnakeMotion]) -> None:
        color = rgb(event.color)
        when = self.now - (self.scene.now_ms - event.at_ms) / 1000
        motion = None if event.seat is None else self.snakes.motions.get(event.seat)
        # A meal happens as the glide toward it begins, but is shown when the head arrives.
        bite = when + (motion.interval * 0.55 if motion else 0)
        cell = event.cells[0] if event.cells else None

        text = tr_content(event.text, nicknames(self.scene.snakes))
        if event.kind == "text" and cell is None:
            # An opening message outlasts the countdown, and longer messages stay longer.
            seconds = clamp(1 + len(text) / 18, 2.6 if self._opening else 1.8, 5)
            self.words.append(Words(text, None, color, when, seconds, self._opening))
        elif event.kind == "score":
            self._score(event, Words(text, cell, color, bite if cell else when, 0.9))
        elif event.kind == "text":
            self.words.append(Words(text, cell, color, bite, 1.8))
        elif cell is None:
            return
        elif event.kind == "eat":
            if motion:
                eaters[cell] = motion
            self._play_meal(event, cell, motion, bite)
        elif event.kind == "burst":
            self._ring(cell, color, when, radius=3.5, seconds=0.7)
            self._ripple(cell, color, when, radius=3)
        elif event.kind == "death":
            self._play_death(event, cell, motion, when)

    def _play_meal(
        self, event: SceneEvent, cell: Cell, motion: SnakeMotion | None, bite: float
    ) -> None:
        color = rgb(event.color)
        lively = not self.accessibility.reduced_motion
        if not self._repeats_last_event(event):
            self._ring(cell, color, bite, radius=1.5, seconds=0.45)
            self._ripple(cell, color, bite, radius=2)
            if lively:
                self.particles.sparks(cell, color, bite, count=18, reach=2.8)
            if motion:
                motion.swallow(bite)
        elif lively:
            self.particles.sparks(cell, color, bite, count=3, reach=1.2)

    def _play_death(
        self, event: SceneEvent, cell: Cell, motion: SnakeMotion | None, when: float
    ) -> None:
        color = rgb(event.color)
        lively = not self.accessibility.reduced_motion
        self.particles.burst(event.cells, color, when, flying=lively)
        if lively:
            self.particles.sparks(cell, color, when, count=36, reach=4.5)
        self._ring(cell, color, when, radius=4, seconds=0.7)
        self._ripple(cell, color, when, radius=5)
        if motion:
            motion.born = when
            if motion.snake.human:
                if self.shake == (0, 0):
                    self._shaking = (when, *_SHAKE_OF_A_DEATH)
                self.death_message, self.died_at_ms = death_message(event, self.scene), event.at_ms
                self.words.append(Words(self.death_message, cell, color, when, 1.8))

    def _repeats_last_event(self, event: SceneEvent) -> bool:
        """Whether the snake has just done the same, as along a row of foods.

        Such events get smaller effects, since full ones would hide the head.
        """
        before = self._latest_ms.get((event.kind, event.seat), -math.inf)
        self._latest_ms[event.kind, event.seat] = event.at_ms
        return 0 <= event.at_ms - before <= _RUN_MS

    def _score(self, event: SceneEvent, words: Words) -> None:
        """Show floating points. For repeated meals, add to the number that is already floating."""
        last = self._scores.get(event.seat) if self._repeats_last_event(event) else None
        if last in self.words and last and words.born - last.born < last.seconds * 0.7:
            gains = [int(each.text) for each in (last, words) if _GAIN.fullmatch(each.text)]
            if len(gains) == 2:
                self.words.remove(last)
                words = replace(last, text=f"+{sum(gains)}")
        self._scores[event.seat] = words
        self.words.append(words)

    def _ring(self, cell: Cell, color: Color, when: float, radius: float, seconds: float) -> None:
        self.particles.ring(
            cell, color, when, 1 if self.accessibility.reduced_motion else radius, seconds
        )

    def _ripple(self, cell: Cell, color: Color, when: float, radius: int) -> None:
        spared = self.accessibility.reduced_flashing or self.accessibility.reduced_motion
        if self.scene.theme.glow > 0 and not spared:
            self.floor.ripple(cell, color, when, radius, self.scene.size)


def _leading_color(scene: Scene) -> Color:
    colors = [snake.color for snake in scene.snakes if snake.seat == scene.leader]
    return rgb(colors[0] if colors else scene.theme.accent)
