"""What the `draw` hook draws on."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, get_args

from glowsnake import limits
from glowsnake.content.effects import EffectCall
from glowsnake.content.fields import given_color
from glowsnake.drawing.actions import Call, Run
from glowsnake.drawing.block_checks import BlockChecker
from glowsnake.drawing.blocks import Button
from glowsnake.drawing.panels import PanelBlock, PanelBlocks, lines_of
from glowsnake.drawing.scene import (
    HudEntry,
    MarkShape,
    Point,
    SceneLight,
    SceneLine,
    SceneMark,
    ScenePanel,
    SceneSkin,
    Slot,
)
from glowsnake.engine.rules.effects.texts import fill
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.problems import GlowsnakeError, storable, unknown

_NUMBERS = frozenset({int, float})
_SLOTS, _SHAPES = get_args(Slot), get_args(MarkShape)
_Checked = tuple[tuple[SceneLine, ...], list[tuple[EffectCall, ...] | None]]
"""A panel's lines, and the effects of each of its buttons that can be pressed."""


class Canvas:
    """Places are in cells, and may be fractions. The default colour is that of the theme's text."""

    def __init__(self, world: World, text_color: str, seat_color: Callable[[int], str]) -> None:
        self._world, self._seat_color = world, seat_color
        self._icons: dict[tuple[str, str | None], str] = {}
        self._colors: dict[str | None, str] = {None: text_color}
        self._marks: list[SceneMark] = []
        self._lights: list[SceneLight] = []
        self._darkness = 0.0
        self._zoom: tuple[int, int] | None = None
        self._hud: dict[int | None, list[HudEntry]] = {}
        self._panels: list[ScenePanel] = []
        self._buttons: dict[int, tuple[int | None, tuple[EffectCall, ...]]] = {}
        self._segments: dict[int, dict[int, tuple[float, str | None, str | None]]] = {}
        self._fades: dict[int, float] = {}
        self._skins: dict[int, SceneSkin] = {}
        self._sizes: dict[int, float] = {}
        self._shake: tuple[int, int, float] | None = None

    def mark(
        self,
        at: Snake | Item | Point,
        icon: str | None = None,
        *,
        text: str | None = None,
        color: str | Snake | None = None,
        size: float = 1,
        opacity: float = 1,
        offset: Point = (0, 0),
        angle: float = 0,
        glide: tuple[Point, int, int] | None = None,
        shape: MarkShape = "square",
        fraction: float = 1,
        tail: bool = False,
    ) -> None:
        """An icon, a text or else a tinted `shape`, `offset` from a place, a head or an item.

        It appears and glides with a food, a head or, with `tail`, a tail. To a place it can `glide`
        too: `(start, since_ms, until_ms)`, in game time. `angle` is in clockwise turns. `color` may
        be a snake.

        A shape is a `square`, a `plate` with round corners and an outline, a soft `glow`, or a
        thin `bar` that is filled to `fraction`.
        """
        if shape not in _SHAPES:
            raise GlowsnakeError(unknown("shape", str(shape), _SHAPES, or_list=True))
        seat = item = motion = None
        dx, dy = _point(offset)
        if isinstance(at, Snake):
            seat, at = at.seat, (0, 0)
        elif isinstance(at, Item):
            item, at = at.serial, at.cell
        elif glide is not None:
            (x, y), since, until = glide
            times = int(_number(since, 0, 2**61)), int(_number(until, 0, 2**61))
            motion = (*_point((x + dx, y + dy)), *times)
        x, y = _point(at)
        mark = SceneMark(
            _point((x + dx, y + dy)) if dx or dy else (x, y),
            self._icon(icon),
            None if text is None else _text(text),
            self._seat_color(color.seat) if isinstance(color, Snake) else self._color(color),
            _number(size, 0, 1024),
            _number(opacity, 0, 1),
            seat,
            item,
            motion,
            _number(angle, -1e9, 1e9) % 1,
            shape,
            _number(fraction, 0, 1),
            bool(tail),
        )
        if len(self._marks) < limits.MARKS:
            self._marks.append(mark)

    def segment(
        self,
        snake: Snake,
        index: int,
        *,
        opacity: float = 1,
        color: str | None = None,
        icon: str | None = None,
    ) -> None:
        """Give a segment its own look. The head is 0, the tail -1; past the tail nothing happens.

        An opacity of 0 leaves a gap. Of several calls, the opacities multiply, and the last colour
        and icon count.
        """
        if not isinstance(snake, Snake) or not isinstance(index, int):
            raise GlowsnakeError("canvas.segment takes a snake and a whole number.")
        opacity, icon = _number(opacity, 0, 1), self._icon(icon)
        color = None if color is None else given_color(color)
        length = len(snake._cells)
        if -length <= index < length:
            looks = self._segments.setdefault(snake.seat, {})
            if old := looks.get(index % length):
                opacity, color, icon = opacity * old[0], color or old[1], icon or old[2]
            looks[index % length] = (opacity, color, icon or None)

    def dress(self, snake: Snake, skin: SceneSkin | None = None, *, size: float = 1) -> None:
        """Give a snake a skin in place of its player's, or draw it thicker or thinner.

        Of several calls, the last skin counts, and the sizes multiply.
        """
        if not isinstance(snake, Snake):
            raise GlowsnakeError(f"canvas.dress takes a snake, not {snake!r:.60}.")
        if skin is not None:
            mod = self._world.guard.mod or ""
            checker = BlockChecker(self._world.contents, mod)
            self._skins[snake.seat] = self._world.cached(
                f"skin of {mod} for {snake.seat}",
                skin,
                lambda: checker.check(skin, SceneSkin, "the skin"),
            )
        size = self._sizes.get(snake.seat, 1) * _number(size, 0, 1024)
        self._sizes[snake.seat] = _number(size, limits.SMALLEST_SNAKE, limits.LARGEST_SNAKE)

    def shake(self, since_ms: int, until_ms: int, strength: float = 0.5) -> None:
        """Shake the board between these game times, with a strength up to 1. The latest counts."""
        times = int(_number(since_ms, 0, 2**61)), int(_number(until_ms, 0, 2**61))
        shake = (*times, _number(strength, 0, 1))
        self._shake = max(shake, self._shake or shake)

    def fade(self, item: Item, opacity: float) -> None:
        """Make a food or a tile faint, or hide it with 0. Of several calls, they multiply."""
        if not isinstance(item, Item):
            raise GlowsnakeError(f"canvas.fade takes a food or a tile, not {item!r:.60}.")
        self._fades[item.serial] = self._fades.get(item.serial, 1) * _number(opacity, 0, 1)

    def darken(self, amount: float = 1) -> None:
        """Hide the board outside the lights: 1 hides it fully."""
        self._darkness = max(self._darkness, _number(amount, 0, 1))

    def zoom(self, across: int, down: int) -> None:
        """Show at least so many cells round each player's head. The last call counts."""
        self._zoom = (
            round(_number(across, 1, limits.BOARD_SIDE)),
            round(_number(down, 1, limits.BOARD_SIDE)),
        )

    def light(self, at: Snake | Point, radius: float) -> None:
        """A circle that darkness does not cover. A snake's follows its head."""
        seat, place = (at.seat, at.head) if isinstance(at, Snake) else (None, at)
        if len(self._lights) < limits.LIGHTS:
            self._lights.append(SceneLight(_point(place), _number(radius, 0, 1024), seat))

    def hud(
        self,
        text: str = "",
        icon: str | None = None,
        *,
        snake: Snake | None = None,
        color: str | None = None,
        fraction: float | None = None,
    ) -> None:
        """An entry on a snake's card, or for the whole game. `fraction` gives it a bar."""
        bar = None if fraction is None else _number(fraction, 0, 1)
        words = _text(fill(self._world, text, snake))
        entries = self._hud.setdefault(snake.seat if snake else None, [])
        if len(entries) < limits.HUD_ENTRIES:
            entries.append(HudEntry(words, self._icon(icon), self._color(color), bar))

    def panel(
        self,
        slot: Slot,
        blocks: Iterable[PanelBlock | str],
        *,
        snake: Snake | None = None,
        shown: bool = True,
    ) -> None:
        """Show blocks in a slot: `card`, `top`, `bottom`, `left` or `right`.

        With a `snake`, it is on that snake's card, or is for its player alone. A panel that is not
        `shown` keeps its room. A button's action must be a `Run`.
        """
        if slot not in _SLOTS:
            raise GlowsnakeError(unknown("slot", str(slot), _SLOTS, or_list=True))
        if not (snake is None or isinstance(snake, Snake)):
            raise GlowsnakeError(f"canvas.panel takes a snake, not {snake!r:.60}.")
        lines, effects = self._checked(blocks)
        seats = [snake.seat if snake else None]
        if slot == "card" and not snake:
            seats = [each.seat for each in self._world.snakes if each.follows is None]
        for seat in seats[: limits.PANELS - len(self._panels)]:
            own = self._with_buttons(lines, effects, seat) if effects and shown else lines
            self._panels.append(ScenePanel(slot, seat, own, bool(shown)))

    def _checked(self, blocks: Any) -> _Checked:
        """Most panels are the same from frame to frame. One with a list in it cannot be a key."""
        if not isinstance(blocks, list | tuple):
            return self._check(blocks)
        known: dict[object, _Checked] = self._world.cached("panels", None, dict)
        key = (self._world.guard.mod, *blocks)
        try:
            found = known.get(key)
        except TypeError:
            return self._check(blocks)
        if found is None:
            if len(known) > 2 * limits.PANELS:
                known.clear()
            found = known[key] = self._check(blocks)
        return found

    def _check(self, blocks: Any) -> _Checked:
        checker = BlockChecker(self._world.contents, self._world.guard.mod or "")
        checked = checker.check(blocks, PanelBlocks, "a panel's list of blocks")
        buttons = (block for block in checked if isinstance(block, Button))
        return lines_of(checked), [_effects_of(button) for button in buttons]

    def _with_buttons(
        self,
        lines: tuple[SceneLine, ...],
        effects: list[tuple[EffectCall, ...] | None],
        seat: int | None,
    ) -> tuple[SceneLine, ...]:
        """A button's id comes from its words, so a late press cannot hit one that has changed.

        Among buttons with the same words, it also says which of how many this is.
        """
        alike = Counter((line.text, line.aside) for line in lines if line.kind == "button")
        waiting, marked = iter(effects), []
        seen = Counter[tuple[str, str]]()
        for line in lines:
            button, words = None, (line.text, line.aside)
            seen[words] += line.kind == "button"
            if line.kind == "button" and (calls := next(waiting)) is not None:
                name = f"{seat}/{line.text}/{line.aside}/{seen[words]}/{alike[words]}"
                button = zlib.crc32(name.encode())
                while button in self._buttons:
                    button += 1
                self._buttons[button] = (seat, calls)
            marked.append(line if button is None else replace(line, button=button))
        return tuple(marked)

    def _icon(self, icon: str | None) -> str | None:
        if icon and (key := (icon, self._world.guard.mod)) not in self._icons:
            try:
                self._icons[key] = self._world.contents.asset(*key, "icon")
            except ValueError as error:
                raise GlowsnakeError(str(error)) from None
        return icon and self._icons[key]

    def _color(self, color: str | None) -> str:
        if (name := color if color is None else str(color)) not in self._colors:
            self._colors[name] = given_color(name)
        return self._colors[name]


def _effects_of(button: Button) -> tuple[EffectCall, ...] | None:
    action = button.action
    if action is None:
        return None
    if not (isinstance(action, Call) and isinstance(action.what, Run)) or action.what.then:
        raise GlowsnakeError(
            "a panel's button can only Run effects, since a replay must be able to repeat it."
        )
    return action.what.effects if button.enabled else None


def _text(text: object) -> str:
    return storable(str(text)[:200])


def _number(value: float, least: float, most: float) -> float:
    if type(value) in _NUMBERS and least <= value <= most:
        return float(value)
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise GlowsnakeError(f"expected a number, not {value!r:.60}.")
    return float(min(max(value, least), most))


def _point(at: Point) -> Point:
    x, y = at
    return _number(x, -1024, 1024), _number(y, -1024, 1024)
