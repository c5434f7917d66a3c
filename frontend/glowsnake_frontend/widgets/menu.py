"""A column of choices, for the keyboard and the mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake import Direction
from glowsnake_frontend.input.keys import direction_of
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame

_WIDTH, _HEIGHT, _PITCH = 300, 46, 54


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    run: Callable[[], None]
    key: str | None = None
    """A key that picks it wherever the focus is."""


class Menu:
    def __init__(self, choices: Sequence[Choice], cue: Callable[[str], None]) -> None:
        self._cue = cue
        self._choices = choices
        self._focus = 0
        self._glide = 0.0
        self._age = 0.0
        self._boxes: list[Box] = []

    @property
    def settled(self) -> bool:
        return self._age > 0.8 and abs(self._glide - self._focus) < 0.005

    def update(self, seconds: float) -> None:
        self._age += seconds
        self._glide = approach(self._glide, self._focus, 22, seconds)

    def on_key(self, key: str) -> None:
        direction = direction_of(key)
        if key in ("enter", "space"):
            self._pick(self._choices[self._focus])
        elif direction is Direction.UP or direction is Direction.DOWN:
            self._move_focus((self._focus + direction.dy) % len(self._choices))
        elif choice := next((choice for choice in self._choices if choice.key == key), None):
            self._pick(choice)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        for number, box in enumerate(self._boxes):
            if inside(box, x, y):
                self._move_focus(number)
                if click:
                    self._pick(self._choices[number])

    def _move_focus(self, number: int) -> None:
        if number != self._focus:
            self._focus = number
            self._cue("focus")

    def _pick(self, choice: Choice) -> None:
        self._cue("back" if choice.key == "escape" else "press")
        choice.run()

    def draw(self, frame: Frame, x: float, top: float) -> None:
        theme, unit = frame.stage.scene.theme, frame.layout.unit
        ink, dim, color = rgb(theme.text), rgb(theme.dim_text), frame.stage.frame_color
        width, height, radius = _WIDTH * unit, _HEIGHT * unit, 12 * unit * theme.roundness
        left = x - width / 2
        self._boxes = []
        for number, choice in enumerate(self._choices):
            shown = ease_out(self._age * 3.5 - number * 0.2)
            focus = clamp(1 - abs(self._glide - number))
            box = (left, top + (number * _PITCH + (1 - shown) * 16) * unit, width, height)
            self._boxes.append(box)
            frame.signs.box(*box, rgb(theme.background), shown * 0.88, radius=radius)
            frame.signs.box(*box, dim, shown * 0.25, radius=radius, outline=unit, fill=0)
            y = box[1] + height / 2
            frame.front.text(
                choice.label.upper(),
                x,
                y,
                18 * unit,
                mix(dim, ink, 0.25 + 0.75 * focus),
                shown,
                align=MIDDLE,
                bold=True,
                spacing=2 * unit,
                room=width - 100 * unit,
            )
            if choice.key:
                cap = frame.key_cap(choice.key)
                right = left + width - 14 * unit
                frame.front.text(cap, right, y, 12 * unit, dim, shown, align=RIGHT, bold=True)
        frame.signs.box(
            left,
            top + self._glide * _PITCH * unit,
            width,
            height,
            color,
            ease_out(self._age * 3 - 0.3),
            radius=radius,
            outline=2 * unit,
            fill=0.14,
        )


def draw_heading(
    frame: Frame, text: str, y: float, color: Color, age: float, *, x: float | None = None
) -> None:
    """A neon sign, centred on `x` or in the window."""
    unit, shown = frame.layout.unit, ease_out(age * 3)
    frame.signs.text(
        text.upper(),
        frame.layout.size[0] / 2 if x is None else x,
        y - (0 if frame.stage.comfort.reduced_motion else (1 - shown) * 24 * unit),
        56 * unit,
        mix(color, rgb(frame.stage.scene.theme.text), 0.15),
        shown,
        align=MIDDLE,
        bold=True,
        spacing=5 * unit,
        room=frame.layout.size[0] * 0.92,
    )
