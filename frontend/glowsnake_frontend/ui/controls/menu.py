"""A column of choices, for the keyboard and the mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake import Direction
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.ui.layouts import START, Area, length_of
from glowsnake_frontend.ui.painter import Painter

_WIDTH, _HEIGHT, _GAP = 300, 46, 8


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    run: Callable[[], object]
    key: str | None = None
    """A key that picks it wherever the focus is."""
    enabled: bool = True


class Menu:
    def __init__(self, choices: Sequence[Choice], cue: Callable[[str], None]) -> None:
        self._cue = cue
        self._choices = choices
        self._focus = 0
        self._glide = 0.0
        self._age = 0.0
        self.boxes: list[Box] = []

    def set_choices(self, choices: Sequence[Choice]) -> None:
        self._choices, self.boxes = choices, []
        self._focus = min(self._focus, len(choices) - 1)

    @property
    def settled(self) -> bool:
        return self._age > 0.8 and abs(self._glide - self._focus) < 0.005

    @property
    def height(self) -> float:
        return length_of(len(self._choices), _HEIGHT, _GAP)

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
        for number, box in enumerate(self.boxes):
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

    def draw(self, frame: Frame, area: Area) -> None:
        """Draw the menu at the top of the area, in the middle."""
        lines = area.place(_WIDTH).column(*[_HEIGHT] * len(self._choices), gap=_GAP, align=START)
        self.boxes = []
        for number, (choice, line) in enumerate(zip(self._choices, lines, strict=True)):
            paint = Painter(frame, ease_out(self._age * 3.5 - number * 0.2))
            line = line.moved(down=(1 - paint.shown) * 16)
            self.boxes.append(line.box)
            paint.glowing.box(line, paint.background, 0.88, radius=12)
            paint.glowing.box(line, paint.dim, 0.25, radius=12, outline=1, fill=0)
            ink = paint.soft(0.25 + 0.75 * clamp(1 - abs(self._glide - number)))
            label = choice.label.upper()
            paint.text(line.inset(50, 0), label, 18, ink, align=MIDDLE, bold=True, spacing=2)
            if choice.key:
                cap = frame.key_cap(choice.key)
                paint.text(line.inset(14, 0), cap, 12, paint.dim, align=RIGHT, bold=True)
        focus = lines[0].toward(lines[-1], self._glide / max(len(lines) - 1, 1))
        paint = Painter(frame, ease_out(self._age * 3 - 0.3)).glowing
        paint.box(focus, frame.animation.frame_color, radius=12, outline=2, fill=0.14)


def draw_heading(
    frame: Frame, area: Area, text: str, color: Color | None, age: float, *, size: float = 56
) -> None:
    """A heading that slides in from above."""
    paint = Painter(frame, ease_out(age * 3.5))
    slide = 0 if frame.animation.accessibility.reduced_motion else (1 - paint.shown) * 22
    paint.heading(area.moved(down=-slide), text, size, color)
