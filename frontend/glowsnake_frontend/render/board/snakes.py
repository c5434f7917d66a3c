"""How each snake is moving, and the data from which `snake.vert` draws them all."""

import math
from collections import deque
from operator import attrgetter

from glowsnake import Cell, Direction, Scene, SceneSnake
from glowsnake_frontend.game_setup.seats import MOST_SEATS
from glowsnake_frontend.render.accessibility import Accessibility
from glowsnake_frontend.render.board import skins
from glowsnake_frontend.render.board.particles import Particles
from glowsnake_frontend.render.board.snake_path import path_of
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import approach, clamp, spring
from glowsnake_frontend.render.gl.sprites import Kind, sprite
from glowsnake_frontend.render.icons.atlas import Icons

_DIRECTIONS = {direction.letter: direction for direction in Direction}
_MOST_MOVES = 12  # in one frame; a head that is further away was teleported
_ARRAYS = ("spans", "states", "faces", "waves", "skins", "accents", "shifts")
_SHIFT_SPEED = 14  # cells a second, for a body that moves in one piece
_MEAL_SPEED = 11  # cells a second

_looks = attrgetter("ways", "vacated", "tints", "color", "segments", "skin")


def _shifted_by(old: SceneSnake, new: SceneSnake) -> Cell | None:
    """How far a body has gone in one piece, a short way, and without a move of its own."""
    if new.progress < 1 or not new.body or len(old.body) != len(new.body):
        return None
    dx, dy = new.body[0][0] - old.body[0][0], new.body[0][1] - old.body[0][1]
    pairs = zip(old.body, new.body, strict=True)
    is_whole = abs(dx) + abs(dy) <= 3 and all((x + dx, y + dy) == cell for (x, y), cell in pairs)
    return (dx, dy) if is_whole and new.vacated is None else None


class SnakeMotion:
    """What is remembered of a snake from frame to frame."""

    def __init__(self, snake: SceneSnake, now: float) -> None:
        self.snake = snake
        self.path: bytes | None = None
        """The cached path, or None when it must be rebuilt."""
        self.progress = snake.progress
        self.interval = 0.13
        """The measured seconds between moves."""
        self.score = float(snake.score)
        """The score that the HUD shows, which counts toward the real one."""
        self.scored_at = self.lives_changed_at = -math.inf
        self.born = now
        self._moved_at = now
        self._moves = 0
        self.shift = (0.0, 0.0)
        """From its cells to where it is drawn, while it falls or is carried."""
        self._angle = math.atan2(snake.looking.dy, snake.looking.dx)
        self._shimmer = 0.0
        self._size = snake.size
        self._meals = deque([-100.0] * 3, maxlen=3)

    @property
    def head(self) -> tuple[float, float]:
        """Where the gliding head is. The snake must be on the board."""
        body, ways = self.snake.body, self.snake.ways
        heading, behind = _DIRECTIONS[ways[0]], body[1] if len(body) > 1 else self.snake.vacated
        if behind and self.progress < 0.5:
            return (behind[0] + heading.dx * self.progress, behind[1] + heading.dy * self.progress)
        lag, (dx, dy) = 1 - self.progress, self.shift
        return (body[0][0] - heading.dx * lag + dx, body[0][1] - heading.dy * lag + dy)

    @property
    def tail(self) -> tuple[float, float]:
        """Where the gliding tail is. The snake must be on the board."""
        (x, y), left, lag = self.snake.body[-1], self.snake.vacated, 1 - self.progress
        if left is None or math.dist(left, (x, y)) > 1:
            return x, y
        return x + (left[0] - x) * lag, y + (left[1] - y) * lag

    def swallow(self, when: float) -> None:
        self._meals.append(when)

    def update(
        self,
        snake: SceneSnake,
        now: float,
        seconds: float,
        floor: Particles | None,
        *,
        stopped: bool,
        lively: bool,
    ) -> None:
        old, self.snake = self.snake, snake
        if snake.score != old.score:
            self.scored_at = now
        if snake.lives != old.lives:
            self.lives_changed_at = now
        self.score = approach(self.score, snake.score, 10, seconds)
        self._shimmer = approach(self._shimmer, snake.shimmer, 12, seconds)
        self._size = approach(self._size, snake.size, 12, seconds) if lively else snake.size

        moved = snake.body != old.body
        if moved or _looks(snake) != _looks(old):
            self.path = None
        self._catch_up(seconds)
        if moved and (offset := _shifted_by(old, snake)):
            self.shift = (self.shift[0] - offset[0], self.shift[1] - offset[1])
        elif moved and snake.body:
            self.shift = (0.0, 0.0)
            self._follow(old, now, floor, lively)
        if stopped:
            # The game's clock has stopped, but the last move still has to arrive.
            self.progress = clamp(self.progress + seconds / self.interval)
        else:
            self.progress = clamp(snake.progress)

        if snake.body:
            heading, looking = _DIRECTIONS[snake.ways[0]], snake.looking
            goal = math.atan2(heading.dy + looking.dy * 0.7, heading.dx + looking.dx * 0.7)
            off = (self._angle - goal + math.pi) % math.tau - math.pi
            self._angle = approach(goal + off, goal, 28, seconds)

    def _catch_up(self, seconds: float) -> None:
        if lag := math.hypot(*self.shift):
            left = max(1 - _SHIFT_SPEED * max(lag, 1) * seconds / lag, 0)
            self.shift = (self.shift[0] * left, self.shift[1] * left)

    def _follow(self, old: SceneSnake, now: float, floor: Particles | None, lively: bool) -> None:
        snake = self.snake
        recent = (*snake.body[:_MOST_MOVES], snake.vacated)
        if not old.body or old.body[0] not in recent:
            return
        moves = min(recent.index(old.body[0]), len(snake.body))
        if not moves:
            return
        self._moves += moves
        self.progress = 0.0
        self.interval = clamp((now - self._moved_at) / moves, 0.02, 0.4)
        self._moved_at = now
        if floor:
            color = rgb(snake.color)
            floor.light(snake.body[:moves], color, now + self.interval / 3, 0.8)
            left = old.body[max(len(snake.body) - moves, 0) :]
            floor.light(left[:_MOST_MOVES], color, now, 0.7)
            if lively and snake.skin and snake.vacated:
                skins.leave_trail(floor, snake, now)

    def _opacity_and_size(self, now: float, accessibility: Accessibility) -> tuple[float, float]:
        blink = -0.2 if accessibility.reduced_flashing else math.cos(now * 16)
        grown = 1 if accessibility.reduced_motion else spring(now - self.born)
        return 0.62 + 0.38 * blink if self.snake.blink else 1.0, grown * self._size

    def hat(self, icons: Icons, now: float, accessibility: Accessibility) -> bytes:
        """The sprite of its hat, if it has one. The hat leans back as the snake goes."""
        snake = self.snake
        if not (snake.body and snake.skin and snake.skin.hat):
            return b""
        (x, y), (opacity, size) = self.head, self._opacity_and_size(now, accessibility)
        opacity *= next((each.opacity for each in snake.segments if each.index == 0), 1)
        color = rgb(snake.skin.hat_color) if snake.skin.hat_color else skins.accent_of(snake)
        lean = 0 if accessibility.reduced_motion else -0.25 * math.cos(self._angle)
        x, y = x + math.sin(lean) * size * 0.8, y - math.cos(lean) * size * 0.8
        form = icons.form(snake.skin.hat)
        return sprite(Kind.ICON, x, y, size, size, color, opacity, form, angle=lean)

    def uniforms(
        self, now: float, accessibility: Accessibility
    ) -> tuple[list[float], list[float], list[float]]:
        """This snake's entries in the shader's `states`, `faces` and `waves`."""
        snake, (opacity, size) = self.snake, self._opacity_and_size(now, accessibility)
        eyes_open = clamp(abs((now + snake.seat * 1.3) % 4.3 - 4.2) * 12)
        return (
            [snake.vacated is not None, self._shimmer, opacity, size],
            [self._angle, snake.looking.dx, snake.looking.dy, eyes_open],
            [(self._moves + self.progress) % 5, *((now - at) * _MEAL_SPEED for at in self._meals)],
        )


class Snakes:
    """All snakes of a game, by seat."""

    def __init__(self, icons: Icons) -> None:
        self._icons = icons
        self.motions: dict[int, SnakeMotion] = {}
        self._path = b""
        self._parts: list[bytes] = []
        self._made_for: object = None

    @property
    def has_icons(self) -> bool:
        snakes = [motion.snake for motion in self.motions.values()]
        pictured = any(s.skin and (s.skin.head_picture or s.skin.body_picture) for s in snakes)
        return pictured or any(each.icon for snake in snakes for each in snake.segments)

    def hats(self, now: float, accessibility: Accessibility) -> bytes:
        return b"".join(each.hat(self._icons, now, accessibility) for each in self.motions.values())

    def path(self, *, skins: bool) -> bytes:
        """All snakes' paths. The same object is returned until a snake changes."""
        alone = len(self.motions) == 1
        state = (self._icons.generation, alone, skins)
        parts = []
        for motion in self.motions.values():
            if motion.path is None or state != self._made_for:
                motion.path = path_of(motion.snake, self._icons, alone=alone, skins=skins)
            parts.append(motion.path)
        self._made_for = state
        if parts != self._parts:
            self._parts, self._path = parts, b"".join(parts)
        return self._path

    def update(
        self,
        scene: Scene,
        now: float,
        seconds: float,
        floor: Particles,
        *,
        stopped: bool,
        lively: bool,
    ) -> None:
        lit = floor if scene.theme.glow > 0 else None
        known, self.motions = self.motions, {}
        for snake in scene.snakes[:MOST_SEATS]:
            motion = self.motions[snake.seat] = known.get(snake.seat) or SnakeMotion(snake, now)
            motion.update(snake, now, seconds, lit, stopped=stopped, lively=lively)

    def uniforms(
        self, now: float, spacing: float, accessibility: Accessibility, *, dressed: bool
    ) -> tuple[int, dict[str, list[float]]]:
        """How many beads there are at this spacing, and the arrays that describe them."""
        arrays: dict[str, list[float]] = {name: [] for name in _ARRAYS}
        beads = first = 0
        for motion in self.motions.values():
            if cells := len(motion.snake.body):
                skin, accent = skins.figures(motion.snake, spacing, dressed=dressed)
                beads += math.ceil((cells - 1) / skin[3]) + 1
                arrays["skins"] += skin
                arrays["accents"] += accent
                arrays["shifts"] += (*motion.shift, 0, 0)
                arrays["spans"] += (beads, first, cells, motion.progress)
                state, face, wave = motion.uniforms(now, accessibility)
                arrays["states"] += state
                arrays["faces"] += face
                arrays["waves"] += wave
                first += cells + 1
        arrays["spans"] += [beads] * (4 * MOST_SEATS - len(arrays["spans"]))
        return beads, arrays
