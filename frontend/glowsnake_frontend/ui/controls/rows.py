"""The lines of a form. Each has a label on its left, and something to change on its right."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from glowsnake.blocks import Block
from glowsnake_frontend.render.colors import AMBER, Color, mix
from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.overlay.layer import LEFT, MIDDLE, RIGHT
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.bars import draw_bar, draw_knob
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

T = TypeVar("T")

HEIGHT = 38
PAD = 16


class Row:
    """The base of all rows. Used directly, it is a line of read-only text."""

    focusable = True
    grounded = False
    """Whether it has a dark background even though it cannot take the focus."""
    bare = False
    """Whether it has no background even though it can."""
    indent = 0
    height: float = HEIGHT
    focused = False
    wants_focus = False
    """Whether it should have the focus when its page opens."""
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

    @property
    def focus_box(self) -> Box:
        """Where the form draws its focus. A row of several items gives that of one."""
        return self.box

    @property
    def details(self) -> Sequence[Block | str]:
        """What its page shows at the side while it has the focus."""
        return ()

    def lines(self, paint: Painter, width: float) -> Sequence["Row"]:
        """The rows that it becomes in a form of this width. A long text is one for each line."""
        return (self,)

    def take_over(self, other: "Row") -> None:
        """It replaces another row, and may go on from that one's state."""

    def come_from(self, other: "Row") -> None:
        """The focus has come to it from another row."""

    def update(self, seconds: float) -> None:
        """Advance its animation."""

    def on_point(self, x: float, y: float) -> bool:
        """The mouse is over the row. Returns whether it is over a part that takes the focus."""
        return True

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

    def draw(self, paint: Painter, area: Area) -> None:
        area = area.inset(PAD, 0)
        _, control = area.row(REST, REST)
        label = area.trim(right=self.draw_control(paint, control) + 12)
        if self.icon:
            icon, label = label.row(20, REST, gap=12)
            paint.icon(icon, self.icon, 20, self.color or paint.accent)
        if self.error:
            label, error = label.column(22, 14)
            paint.text(error, self.error, 12, AMBER)
        paint.text(label, self.label, 16, paint.soft(1 if self.focused else 0.55), bold=True)

    def draw_control(self, paint: Painter, area: Area) -> float:
        """Draw the right half. Returns the width that it took, so the label can have the rest."""
        return area.width - self._draw_note(paint, area).width

    def _draw_note(self, paint: Painter, area: Area) -> Area:
        return paint.text(area, self.note, 14, paint.dim, align=RIGHT)


class Remark(Row):
    """A remark of up to two lines."""

    focusable = False

    def __init__(self, text: str, *, color: Color | None = None, centred: bool = False) -> None:
        super().__init__(text)
        self.color = color
        self._align = MIDDLE if centred else LEFT

    def draw(self, paint: Painter, area: Area) -> None:
        size, color = 16 if self._align else 14, self.color or paint.dim
        paint.paragraph(area.inset(PAD, 0), self.label, size, color, pitch=16, align=self._align)


class Heading(Row):
    """The name of the group of rows below it."""

    focusable = False

    def draw(self, paint: Painter, area: Area) -> None:
        color, line = self.color or paint.accent, area.trim(left=4, top=12)
        rule = paint.text(line, self.label.upper(), 14, color, bold=True, gap=12)
        paint.box(rule.place(height=1), color, 0.3)


class Button(Row):
    def __init__(
        self,
        label: str,
        run: Callable[[], object],
        *,
        value: str = "",
        hint: str = "",
        enabled: bool = True,
    ) -> None:
        """One that is not enabled still takes the focus, so that its hint can say why."""
        super().__init__(label, value=value, hint=hint)
        self.run, self.enabled = run, enabled

    def on_key(self, key: str) -> bool:
        if pressed := self.enabled and key in ("enter", "space"):
            self.run()
        return pressed

    def draw(self, paint: Painter, area: Area) -> None:
        super().draw(paint.faded(1 if self.enabled else 0.45), area)

    def draw_control(self, paint: Painter, area: Area) -> float:
        note, arrow = area.row(REST, 14, gap=10)
        icon, size = ("chevron-right", 18) if self.enabled else ("lock", 15)
        paint.icon(arrow, icon, size, paint.accent if self.focused else paint.dim)
        ink = paint.dim if self.enabled else paint.ink  # faded, a price must still be readable
        return area.width - paint.text(note, self.note, 14, ink, align=RIGHT).width


class Toggle(Row):
    def __init__(
        self, label: str, value: bool, change: Callable[[bool], object], *, hint: str = ""
    ) -> None:
        super().__init__(label, hint=hint)
        self.value = value
        self._change = change
        self._slid = float(value)

    def take_over(self, other: Row) -> None:
        if isinstance(other, Toggle):
            self._slid = other._slid

    def update(self, seconds: float) -> None:
        self._slid = approach(self._slid, self.value, 20, seconds)
        self.settled = abs(self._slid - self.value) < 0.01

    def on_key(self, key: str) -> bool:
        if key not in ("enter", "space", "left", "right"):
            return False
        self.value, self.settled = not self.value, False
        self._change(self.value)
        return True

    def draw_control(self, paint: Painter, area: Area) -> float:
        note, switch = area.row(REST, 42, gap=12)
        track, color = switch.place(height=22), mix(paint.dim, paint.accent, self._slid)
        paint.pill(track, color, outline=1.5, fill=0.3 * self._slid)
        paint.pill(track.inset(4).place(width=14, x=self._slid), color)
        return area.width - self._draw_note(paint, note).width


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
        return self.on_key("left" if 0.46 < share < 0.62 else "right")  # about the left arrow

    def draw_control(self, paint: Painter, area: Area) -> float:
        before, middle, after = area.row(14, REST, 14, gap=6)
        if len(self.choices) > 1:
            arrows = paint.accent if self.focused else paint.dim
            paint.icon(before, "chevron-left", 18, arrows)
            paint.icon(after, "chevron-right", 18, arrows)
        words = self.choices[self._place][1] if self.choices else tr("None")
        paint.text(middle, words, 16, self.color, align=MIDDLE)
        return area.width


class Slider(Row):
    """Sets a value from 0 to 1, in twentieths.

    A drag reports the change only when it is released.
    """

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

    def draw_control(self, paint: Painter, area: Area) -> float:
        track, figure = area.trim(left=8).row(REST, 50, gap=8)
        left, _, width, _ = track.box
        self.track = (left, max(width, 1))
        draw_bar(paint, track, self.value, paint.accent)
        draw_knob(paint, track, self.value, 16)
        paint.text(figure, tr("{number}%", number=round(self.value * 100)), 16, align=RIGHT)
        return area.width
