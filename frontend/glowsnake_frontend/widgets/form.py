"""A scrolling column of rows, with a bar of buttons under it."""

import math
from collections.abc import Callable, Sequence

from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.widgets.menu import Choice
from glowsnake_frontend.widgets.rows import Pen, Row

PITCH = 42
BAR = 44
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}


class Form:
    """`focus` is an index that counts through the rows and then the buttons."""

    def __init__(
        self, rows: Sequence[Row], buttons: Sequence[Choice], cue: Callable[[str], None]
    ) -> None:
        self.buttons = buttons
        self.button_boxes: list[Box] = []
        self.rows = list(rows)
        self.focus = self._stops()[0]
        self.calm = False
        """Whether things jump to their places instead of sliding."""
        self._cue = cue
        self._age = self._moved_at = self._scrolled = self._first = 0.0
        self._fitting = 1
        self._follow = True
        self._glide: Box | None = None
        self._seconds = 0.0
        self._grabbed: Row | None = None
        self._rail: Box = (0, 0, 0, 0)
        self._on_rail = False

    @property
    def row(self) -> Row | None:
        """The row that has the focus. None if a button has it."""
        return self.rows[self.focus] if self.focus < len(self.rows) else None

    @property
    def typing(self) -> bool:
        return bool(self.row and self.row.typing)

    @property
    def settled(self) -> bool:
        return self._age > max(self._moved_at + 0.5, 0.8) and all(r.settled for r in self.rows)

    def enter(self) -> None:
        """Restart the opening animation."""
        self._age = self._moved_at = 0.0

    def set_rows(self, rows: Sequence[Row]) -> None:
        """Replace the rows. The focus keeps its position."""
        beyond = self.focus - len(self.rows)
        wanted = len(rows) + beyond if beyond >= 0 else min(self.focus, max(len(rows) - 1, 0))
        self.rows, self._grabbed, self._moved_at = list(rows), None, self._age
        self.focus = min(self._stops(), key=lambda place: abs(place - wanted))

    def move_focus(self, place: int, *, quietly: bool = False) -> None:
        if place != self.focus:
            left, self.focus = self.row, place
            self._moved_at = self._age
            if not quietly:
                self._cue("focus")
            if left:
                left.commit()

    def update(self, seconds: float) -> None:
        self._age += seconds
        self._seconds += seconds
        for row in self.rows:
            row.update(seconds)

    def on_key(self, key: str) -> None:
        row, stops = self.row, self._stops()
        at, self._follow = stops.index(self.focus), True
        self._moved_at = self._age
        if row and row.on_key(key):
            self._cue("press" if key in ("enter", "space") else "focus")
        elif key in ("enter", "space") and not row and self.buttons:
            self._pick(self.buttons[self.focus - len(self.rows)])
        elif key in ("up", "down") and not row:
            rows = [place for place in stops if place < len(self.rows)] or [self.focus]
            self.move_focus(rows[-1 if key == "up" else 0])
        elif key in _STEPS or (key == "enter" and self.typing):
            step = _STEPS.get(key, 1)
            wraps = key == "up" and not at and self.buttons
            self.move_focus(len(self.rows) if wraps else stops[(at + step) % len(stops)])
        elif key in ("left", "right") and not row and self.buttons:
            place = self.focus - len(self.rows) + (1 if key == "right" else -1)
            self.move_focus(len(self.rows) + place % len(self.buttons))
        elif key in ("pageup", "pagedown", "home", "end"):
            far = self._fitting if key.startswith("page") else len(stops)
            last = max(len(stops) - len(self.buttons) - 1, 0)
            self.move_focus(
                stops[int(clamp(at + (far if key in ("pagedown", "end") else -far), 0, last))]
            )
        elif (choice := next((each for each in self.buttons if each.key == key), None)) and not (
            self.typing and len(key) == 1
        ):
            self._pick(choice)

    def on_text(self, text: str) -> None:
        if self.row:
            self.row.on_text(text)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self._follow = False
        if click and inside(self._rail, x, y):
            self._on_rail = True
            self.on_drag(x, y)
            return
        boxes = [*(row.box for row in self.rows), *self.button_boxes]
        place = next((n for n in self._stops() if n < len(boxes) and inside(boxes[n], x, y)), None)
        # A nudge of the mouse must not take the focus from somebody who is typing.
        if place is None or (self.typing and not click):
            return
        self.move_focus(place)
        if not click:
            return
        self._moved_at = self._age
        if not (row := self.row):
            self._pick(self.buttons[self.focus - len(self.rows)])
        elif row.on_click(x):
            self._grabbed = row
            self._cue("press")

    def on_drag(self, x: float, y: float) -> None:
        if self._on_rail:
            self._first = round(
                (y - self._rail[1]) / self._rail[3] * len(self.rows) - self._fitting / 2
            )
            self._moved_at = self._age
        elif self._grabbed:
            self._grabbed.on_drag(x)

    def on_release(self) -> None:
        grabbed, self._grabbed, self._on_rail = self._grabbed, None, False
        if grabbed:
            grabbed.commit()

    def on_scroll(self, steps: float) -> None:
        self._first -= math.copysign(math.ceil(abs(steps) * 2), steps)
        self._follow, self._moved_at = False, self._age

    def _stops(self) -> list[int]:
        rows = [place for place, row in enumerate(self.rows) if row.focusable]
        return [*rows, *range(len(self.rows), len(self.rows) + max(len(self.buttons), not rows))]

    def _pick(self, choice: Choice) -> None:
        if self.row:
            self.row.commit()
        self._cue("back" if choice.key == "escape" else "press")
        choice.run()

    def _toward(self, value: float, goal: float) -> float:
        return goal if self.calm else approach(value, goal, 24, self._seconds)

    def draw(self, frame: Frame, area: Box, bar: Box) -> None:
        """The rows go in `area`, and the buttons are centred in `bar`."""
        theme, unit = frame.stage.scene.theme, frame.layout.unit
        self._draw_rows(frame, area)
        self._draw_buttons(frame, bar)
        boxes = [*(row.box for row in self.rows), *self.button_boxes]
        if self.focus < len(boxes) and (goal := boxes[self.focus])[2]:
            left, top, width, height = map(self._toward, self._glide or goal, goal)
            self._glide = (left, top, width, height)
            shown, radius = ease_out(self._age * 4 - 0.3), 9 * unit * theme.roundness
            frame.signs.box(
                *self._glide, rgb(theme.accent), shown, radius=radius, outline=2 * unit, fill=0.1
            )
        self._seconds = 0.0

    def _draw_rows(self, frame: Frame, area: Box) -> None:
        theme, unit, (left, top, width, height) = frame.stage.scene.theme, frame.layout.unit, area
        ink, dim, accent = rgb(theme.text), rgb(theme.dim_text), rgb(theme.accent)
        self._fitting = fitting = max(int(height / (PITCH * unit) + 0.01), 1)
        if self._follow and self.row:
            self._first = clamp(self._first, self.focus + 2 - fitting, self.focus - 1)
        self._first = clamp(self._first, 0, max(len(self.rows) - fitting, 0))
        self._scrolled = self._toward(self._scrolled, self._first)
        for place, row in enumerate(self.rows):
            at = place - self._scrolled
            within = clamp(1 + 3 * min(at, fitting - 1 - at))
            row.box = (0, 0, 0, 0)
            if within:
                shown = ease_out(self._age * 4 - at * 0.1)
                slide = 0 if self.calm else (1 - shown) * 14
                indent, y = row.indent * unit, top + (at * PITCH + slide) * unit
                row.box = (left + indent, y, width - indent, (PITCH - 4) * unit)
                shown *= within
                if row.focusable or row.grounded:
                    radius = 9 * unit * theme.roundness
                    ground = mix(rgb(theme.background), dim, 0.09)
                    frame.signs.box(*row.box, ground, shown * 0.9, radius=radius)
                focused = place == self.focus
                row.draw(Pen(frame.front, unit, row.box, shown, focused, ink, dim, accent))

        self._rail = (0, 0, 0, 0)
        if len(self.rows) > fitting:
            x, length = left + width + 8 * unit, (fitting * PITCH - 4) * unit
            self._rail = (x - 6 * unit, top, 18 * unit, length)
            thumb = max(length * fitting / len(self.rows), 20 * unit)
            y = top + (length - thumb) * clamp(self._scrolled / (len(self.rows) - fitting))
            frame.front.box(x, top, 4 * unit, length, dim, 0.2, radius=2 * unit)
            frame.front.box(x, y, 4 * unit, thumb, accent, 0.8, radius=2 * unit)

    def _draw_buttons(self, frame: Frame, bar: Box) -> None:
        theme, unit, count = frame.stage.scene.theme, frame.layout.unit, len(self.buttons)
        ink, dim, radius = rgb(theme.text), rgb(theme.dim_text), 9 * unit * theme.roundness
        gap, shown = 10 * unit, ease_out(self._age * 4 - 0.3)
        width = min((bar[2] + gap) / max(count, 1) - gap, 230 * unit)
        left = bar[0] + (bar[2] - count * (width + gap) + gap) / 2
        self.button_boxes = [
            (left + n * (width + gap), bar[1], width, bar[3]) for n in range(count)
        ]
        for number, (choice, box) in enumerate(zip(self.buttons, self.button_boxes, strict=True)):
            frame.signs.box(*box, rgb(theme.background), shown * 0.85, radius=radius)
            frame.signs.box(*box, dim, shown * 0.4, radius=radius, outline=unit, fill=0.1)
            frame.front.text(
                choice.label.upper(),
                box[0] + width / 2,
                box[1] + box[3] / 2,
                16 * unit,
                ink if self.focus == len(self.rows) + number else mix(dim, ink, 0.4),
                shown,
                align=MIDDLE,
                bold=True,
                spacing=1.5 * unit,
                room=width - 16 * unit,
            )
