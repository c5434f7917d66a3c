"""The lines of a form. Each has a label on its left, and something to change on its right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from glowsnake_frontend.render.colors import AMBER, Color, mix
from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.render.layer import LEFT, MIDDLE, RIGHT, Layer
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.text.language import tr

T = TypeVar("T")

CONTROL = 0.5
"""Where a row's right side begins, as a share of its width."""
_ROWS_PAD = 16


@dataclass(frozen=True, slots=True)
class Pen:
    """Where a row is drawn in this frame, and in which colours."""

    layer: Layer
    unit: float
    box: Box
    shown: float
    focused: bool
    ink: Color
    dim: Color
    accent: Color

    @property
    def y(self) -> float:
        return self.box[1] + self.box[3] / 2

    @property
    def left(self) -> float:
        return self.box[0] + _ROWS_PAD * self.unit

    @property
    def control(self) -> float:
        return self.box[0] + self.box[2] * CONTROL

    @property
    def right(self) -> float:
        return self.box[0] + self.box[2] - _ROWS_PAD * self.unit

    def text(
        self,
        text: str,
        x: float,
        color: Color,
        room: float,
        *,
        align: float = LEFT,
        size: float = 16,
        drop: float = 0,
        bold: bool = False,
    ) -> float:
        y, size = self.y + drop * self.unit, size * self.unit
        return self.layer.text(
            text, x, y, size, color, self.shown, align=align, room=max(room, 0), bold=bold
        )

    def icon(self, key: str, x: float, color: Color, size: float = 18) -> None:
        self.layer.icon(key, x, self.y, size * self.unit, color, self.shown)


class Row:
    """The base of all rows. Used directly, it is a line of read-only text."""

    focusable = True
    grounded = False
    """Whether it has a dark background even though it cannot take the focus."""
    indent = 0
    typing = False
    settled = True

    def __init__(self, label: str, *, value: str = "", hint: str = "") -> None:
        self.label = label
        self.note = value
        """Text on the right side, for a row that has no control there."""
        self.hint = hint
        """Shown under the form while the row has the focus."""
        self.error = ""
        self.icon: str | None = None
        self.color: Color | None = None
        self.box: Box = (0, 0, 0, 0)
        """Where it was last drawn."""

    def update(self, seconds: float) -> None:
        """Advance its animation."""

    def on_key(self, key: str) -> bool:
        """Returns whether it used the key."""
        return False

    def on_text(self, text: str) -> None:
        """Something has been typed."""

    def on_click(self, x: float) -> bool:
        return self.on_key("enter")

    def on_drag(self, x: float) -> None:
        """The mouse was pressed on this row, and has moved."""

    def commit(self) -> None:
        """Apply a pending change: the mouse has been released, or the focus is leaving."""

    def draw(self, pen: Pen) -> None:
        left, end = pen.left, self.draw_control(pen) - 12 * pen.unit
        if self.icon:
            pen.icon(self.icon, left + 10 * pen.unit, self.color or pen.accent, 20)
            left += 32 * pen.unit
        color = pen.ink if pen.focused else mix(pen.dim, pen.ink, 0.55)
        pen.text(self.label, left, color, end - left, drop=-8 if self.error else 0, bold=True)
        if self.error:
            pen.text(self.error, left, AMBER, end - left, size=12, drop=10)

    def draw_control(self, pen: Pen) -> float:
        """Draw the right side, and return where it begins."""
        room = pen.right - pen.control
        return pen.right - pen.text(self.note, pen.right, pen.dim, room, align=RIGHT, size=14)


class Remark(Row):
    """A remark of up to two lines."""

    focusable = False

    def __init__(self, text: str, *, color: Color | None = None, centred: bool = False) -> None:
        super().__init__(text)
        self.color = color
        self._align = MIDDLE if centred else LEFT

    def draw(self, pen: Pen) -> None:
        room, size = pen.right - pen.left, 16 if self._align else 14
        lines = pen.layer.wrap(self.label, size * pen.unit, room, most=2)
        for number, line in enumerate(lines):
            x, drop = pen.left + room * self._align, (number * 2 + 1 - len(lines)) * 8
            pen.text(line, x, self.color or pen.dim, room, align=self._align, size=size, drop=drop)


class Heading(Row):
    """The name of the group of rows below it."""

    focusable = False

    def draw(self, pen: Pen) -> None:
        color, unit, left = self.color or pen.accent, pen.unit, pen.box[0] + 4 * pen.unit
        left += pen.text(self.label.upper(), left, color, pen.box[2], size=14, drop=6, bold=True)
        width = max(pen.box[0] + pen.box[2] - left - 12 * unit, 0)
        pen.layer.box(left + 12 * unit, pen.y + 6 * unit, width, unit, color, pen.shown * 0.3)


class Button(Row):
    def __init__(
        self, label: str, run: Callable[[], object], *, value: str = "", hint: str = ""
    ) -> None:
        super().__init__(label, value=value, hint=hint)
        self.run = run

    def on_key(self, key: str) -> bool:
        if key in ("enter", "space"):
            self.run()
        return key in ("enter", "space")

    def draw_control(self, pen: Pen) -> float:
        end = pen.right - 24 * pen.unit
        pen.icon("chevron-right", pen.right - 7 * pen.unit, pen.accent if pen.focused else pen.dim)
        return end - pen.text(self.note, end, pen.dim, end - pen.control, align=RIGHT, size=14)


class Toggle(Row):
    def __init__(
        self, label: str, value: bool, change: Callable[[bool], object], *, hint: str = ""
    ) -> None:
        super().__init__(label, hint=hint)
        self.value = value
        self._change = change
        self._slid = float(value)

    def update(self, seconds: float) -> None:
        self._slid = approach(self._slid, self.value, 20, seconds)
        self.settled = abs(self._slid - self.value) < 0.01

    def on_key(self, key: str) -> bool:
        if key not in ("enter", "space", "left", "right"):
            return False
        self.value, self.settled = not self.value, False
        self._change(self.value)
        return True

    def draw_control(self, pen: Pen) -> float:
        unit, color = pen.unit, mix(pen.dim, pen.accent, self._slid)
        left, top, fill = pen.right - 42 * unit, pen.y - 11 * unit, 0.3 * self._slid
        track = (left, top, 42 * unit, 22 * unit)
        pen.layer.box(*track, color, pen.shown, radius=11 * unit, outline=1.5 * unit, fill=fill)
        knob = (left + (4 + 20 * self._slid) * unit, top + 4 * unit, 14 * unit, 14 * unit)
        pen.layer.box(*knob, color, pen.shown, radius=7 * unit)
        end = left - 12 * unit
        return end - pen.text(self.note, end, pen.dim, end - pen.control, align=RIGHT, size=14)


class Chooser(Row, Generic[T]):
    """Picks one of several values, each given with its label."""

    def __init__(
        self,
        label: str,
        choices: Sequence[tuple[T, str]],
        value: T,
        change: Callable[[T], object],
        *,
        hint: str = "",
    ) -> None:
        super().__init__(label, hint=hint)
        self.choices = choices
        self.value = value
        self._change = change

    @property
    def _place(self) -> int:
        return next((n for n, (each, _) in enumerate(self.choices) if each == self.value), 0)

    def on_key(self, key: str) -> bool:
        if key not in ("enter", "space", "left", "right") or not self.choices:
            return False
        place = self._place + (-1 if key == "left" else 1)
        self.value = self.choices[place % len(self.choices)][0]
        self._change(self.value)
        return True

    def on_click(self, x: float) -> bool:
        share = (x - self.box[0]) / self.box[2]
        return self.on_key("left" if CONTROL - 0.04 < share < CONTROL + 0.12 else "right")

    def draw_control(self, pen: Pen) -> float:
        arrows, unit = pen.accent if pen.focused else pen.dim, pen.unit
        if len(self.choices) > 1:
            pen.icon("chevron-left", pen.control + 7 * unit, arrows)
            pen.icon("chevron-right", pen.right - 7 * unit, arrows)
        words = self.choices[self._place][1] if self.choices else tr("None")
        middle, room = (pen.control + pen.right) / 2, pen.right - pen.control - 40 * unit
        pen.text(words, middle, self.color or pen.ink, room, align=MIDDLE)
        return pen.control


class Slider(Row):
    """From 0 to 1, in twentieths. A drag reports the change only when it is released."""

    def __init__(
        self, label: str, value: float, change: Callable[[float], object], *, hint: str = ""
    ) -> None:
        super().__init__(label, hint=hint)
        self.value = self._told = value
        self._change = change
        self.track = (0.0, 1.0)
        """The track's left and width."""

    def on_key(self, key: str) -> bool:
        if key in ("left", "right"):
            self.value = clamp(round(self.value * 20 + (1 if key == "right" else -1)) / 20)
            self.commit()
        return key in ("left", "right")

    def on_click(self, x: float) -> bool:
        if on_track := x > self.track[0] - self.track[1] / 10:
            self.on_drag(x)
        return on_track

    def on_drag(self, x: float) -> None:
        self.value = round(clamp((x - self.track[0]) / self.track[1]) * 20) / 20

    def commit(self) -> None:
        if self.value != self._told:
            self._told = self.value
            self._change(self.value)

    def draw_control(self, pen: Pen) -> float:
        unit, layer, left = pen.unit, pen.layer, pen.control + 8 * pen.unit
        width = max(pen.right - 58 * unit - left, 1)
        self.track, done, top = (left, width), width * self.value, pen.y - 2 * unit
        layer.box(left, top, width, 4 * unit, pen.dim, pen.shown * 0.4, radius=2 * unit)
        layer.box(left, top, done, 4 * unit, pen.accent, pen.shown, radius=2 * unit)
        knob = (left + done - 8 * unit, pen.y - 8 * unit, 16 * unit, 16 * unit)
        layer.box(*knob, pen.ink, pen.shown, radius=8 * unit)
        pen.text(
            tr("{number}%", number=round(self.value * 100)),
            pen.right,
            pen.ink,
            50 * unit,
            align=RIGHT,
        )
        return pen.control
