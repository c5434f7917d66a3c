"""A scrolling column of rows, with a bar of buttons under it."""

import math
from collections.abc import Callable, Sequence

from glowsnake_frontend.render.colors import mix
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import current_translation
from glowsnake_frontend.ui.bars import draw_scroll_bar
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.controls.rows import HEIGHT, Row
from glowsnake_frontend.ui.layouts import Area, Share
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.scroll import Scroll

_GAP = 4
PITCH = HEIGHT + _GAP
"""The distance from one row of the usual height to the next."""
_SPEED = 24
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_LINES_A_STEP = 3


class Form:
    """`focus` is an index that counts through the rows and then the buttons."""

    def __init__(
        self, rows: Sequence[Row], buttons: Sequence[Choice], cue: Callable[[str], None]
    ) -> None:
        self.buttons = buttons
        self.button_boxes: list[Box] = []
        self.rows = list(rows)
        self.focus = self._stops()[0]
        self.active = True
        """Whether it shows its focus. Of two forms on a screen, only one does."""
        self.follows = True
        """Whether it scrolls to keep the focus in sight."""
        self._given = self.rows
        """The rows before long texts are broken into lines."""
        self._measures: tuple[Painter, float] | None = None
        self._wrapped_for: object = None
        self._lines: dict[Row, Sequence[Row]] = {}
        self.calm = False
        """Whether things jump to their places instead of sliding."""
        self._cue = cue
        self._age = self._moved_at = 0.0
        self._scroll = Scroll(gap=_GAP, speed=_SPEED)
        self._glide: Area | None = None
        self._window: Area | None = None
        self._seconds = 0.0
        self._grabbed: Row | None = None
        self._rail: Box = (0, 0, 0, 0)
        self._on_rail = False

    @property
    def row(self) -> Row | None:
        """The row that has the focus. None if a button has it."""
        return self.rows[self.focus] if self.focus < len(self.rows) else None

    @property
    def height(self) -> float:
        """The room in which its rows need not scroll."""
        return sum(row.height + _GAP for row in self.rows)

    @property
    def typing(self) -> bool:
        return bool(self.row and self.row.typing)

    @property
    def settled(self) -> bool:
        return self._age > max(self._moved_at + 0.5, 0.8) and all(r.settled for r in self.rows)

    @property
    def workable(self) -> bool:
        """Whether keys could do anything in its rows."""
        return self._scroll.needed or any(row.focusable for row in self.rows)

    def rewind(self) -> None:
        """Go back to the top."""
        self.focus = self._stops()[0]
        self._scroll.go_to(0)
        self.follows = False

    def enter(self) -> None:
        """Restart the opening animation."""
        self._age = self._moved_at = 0.0

    def set_rows(self, rows: Sequence[Row]) -> None:
        """Replace the rows. The focus keeps its position."""
        self._given, self._moved_at = list(rows), self._age
        self._arrange()

    def _arrange(self) -> None:
        rows = self._given
        if self._measures:
            known = self._lines
            self._lines = {row: known.get(row) or row.lines(*self._measures) for row in rows}
            rows = [line for row in rows for line in self._lines[row]]
        for old, new in zip(self.rows, rows, strict=False):
            if old is not new and old.label == new.label:
                new.box = old.box  # a click may have changed the rows on its way to one of them
                new.take_over(old)
        beyond = self.focus - len(self.rows)
        wanted = len(rows) + beyond if beyond >= 0 else min(self.focus, max(len(rows) - 1, 0))
        self.rows, self._grabbed = rows, None
        self.focus = min(self._stops(), key=lambda place: abs(place - wanted))

    def wrap(self, paint: Painter, width: float) -> None:
        """Break long texts into lines, unless that has been done for these measures."""
        text_size = paint.frame.animation.accessibility.text_size
        measures = (width, paint.window.unit, text_size, current_translation())
        if measures != self._wrapped_for:
            self._wrapped_for, self._measures, focused = measures, (paint, width), self.row
            self._lines = {}
            self._arrange()
            if focused in self.rows:
                self.focus = self.rows.index(focused)

    def move_focus(self, place: int, *, quietly: bool = False) -> None:
        if place != self.focus:
            left, self.focus = self.row, place
            self._moved_at = self._age
            if not quietly:
                self._cue("focus")
            if left:
                left.commit()
            if left and self.row:
                self.row.come_from(left)

    def update(self, seconds: float) -> None:
        self._age += seconds
        self._seconds += seconds
        for row in self.rows:
            row.update(seconds)

    def on_key(self, key: str) -> bool:
        """Returns whether it used the key."""
        row, stops = self.row, self._stops()
        at, unseen = stops.index(self.focus), self._focus_is_unseen()
        self.follows, self._moved_at = True, self._age
        if unseen and key in ("enter", "space", "left", "right"):
            return True  # it comes into sight first
        if row and not unseen and row.on_key(key):
            self._cue("press" if key in ("enter", "space") else "focus")
        elif key in ("enter", "space") and not row and self.buttons:
            self._pick(self.buttons[self.focus - len(self.rows)])
        elif key in ("up", "down") and self._would_skip_unseen(_STEPS[key]):
            self._scroll_by(_STEPS[key] * _LINES_A_STEP)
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
            in_sight = max(self._scroll.end - self._scroll.first, 1)
            far = in_sight if key.startswith("page") else len(self.rows)
            self._leap(far if key in ("pagedown", "end") else -far)
        elif (choice := next((each for each in self.buttons if each.key == key), None)) and not (
            self.typing and len(key) == 1
        ):
            self._pick(choice)
        else:
            return False
        return True

    def _focus_is_unseen(self) -> bool:
        scroll = self._scroll
        in_sight = scroll.first <= self.focus < scroll.end
        return bool(self.row and scroll.needed and not self.follows and not in_sight)

    def _would_skip_unseen(self, step: int) -> bool:
        """Whether the focus would jump over rows that are out of sight and cannot take it."""
        scroll, stops = self._scroll, [place for place in self._stops() if place < len(self.rows)]
        if step < 0:
            return max((n for n in stops if n < self.focus), default=-1) < scroll.first - 1
        following = min((n for n in stops if n > self.focus), default=scroll.count)
        return scroll.needed and following > scroll.end and bool(self.row or not stops)

    def _leap(self, rows: int) -> None:
        """Move the focus by many rows. Where none can take it, only scroll."""
        last = len(self.rows) - 1
        goal = clamp(min(self.focus, last) + rows, 0, last)
        stops = [place for place in self._stops() if place <= last] or [self.focus]
        self.move_focus(min(stops, key=lambda place: abs(place - goal)))
        if not self.row or abs(self.focus - goal) > 1:
            self._scroll_by(rows)
            if abs(rows) > last:  # Home and End go all the way
                self._scroll.go_to(rows)

    def _scroll_by(self, rows: int) -> None:
        self._scroll.step(rows)
        self.follows, self._moved_at = False, self._age

    def on_text(self, text: str) -> None:
        if self.row:
            self.row.on_text(text)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self.follows = False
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
        self._moved_at = self._age
        if (self.row and not self.row.on_point(x, y)) or not click:
            return
        if not (row := self.row):
            self._pick(self.buttons[self.focus - len(self.rows)])
        elif row.on_click(x):
            self._grabbed = row
            self._cue("press")

    def on_drag(self, x: float, y: float) -> None:
        if self._on_rail:
            self._scroll.drag((y - self._rail[1]) / max(self._rail[3], 1))
            self._moved_at = self._age
        elif self._grabbed:
            self._grabbed.on_point(x, y)
            self._grabbed.on_drag(x)

    def on_release(self) -> None:
        grabbed, self._grabbed, self._on_rail = self._grabbed, None, False
        if grabbed:
            grabbed.commit()

    def on_scroll(self, steps: float) -> None:
        in_sight = self._scroll.end - self._scroll.first
        lines = math.ceil(abs(steps) * (2 if in_sight > 4 else 1))
        self._scroll_by(int(math.copysign(lines, -steps)))

    def _stops(self) -> list[int]:
        rows = [place for place, row in enumerate(self.rows) if row.focusable]
        return [*rows, *range(len(self.rows), len(self.rows) + max(len(self.buttons), not rows))]

    def _pick(self, choice: Choice) -> None:
        if not choice.enabled:
            return
        if self.row:
            self.row.commit()
        self._cue("back" if choice.key == "escape" else "press")
        choice.run()

    def draw(self, frame: Frame, area: Area, bar: Area) -> None:
        """The rows go in `area`, and the buttons are centred in `bar`."""
        paint = Painter(frame, ease_out(self._age * 4 - 0.3))
        self._draw_rows(frame, area.trim(bottom=_GAP))
        self._draw_buttons(paint, bar)
        boxes = (
            [self.row.focus_box] if self.row else self.button_boxes[self.focus - len(self.rows) :]
        )
        if self.active and boxes and (goal := paint.area(boxes[0])).width:
            # After a resize, a screen that is at rest draws only one frame.
            resized, self._window = self._window != paint.window, paint.window
            share = 1 if self.calm or resized else approach(0, 1, _SPEED, self._seconds)
            self._glide = (self._glide or goal).toward(goal, share)
            paint.glowing.box(self._glide, paint.accent, radius=9, outline=2, fill=0.1)
        self._seconds = 0.0

    def _draw_rows(self, frame: Frame, area: Area) -> None:
        scroll = self._scroll
        scroll.fit([row.height for row in self.rows], area.height)
        if self.follows and self.row:
            for place in self.focus + 1, self.focus - 1, self.focus:  # with its neighbours
                scroll.reveal(place)
        scroll.update(self._seconds, calm=self.calm)
        for place, row in enumerate(self.rows):
            row.box, row.focused = (0, 0, 0, 0), self.active and place == self.focus
        for place, line, opacity in scroll.lines(area):
            row, delay = self.rows[place], min(place - scroll.first, 15) * 0.1
            arrived = ease_out(self._age * 4 - delay)
            line = line.trim(left=row.indent).moved(down=0 if self.calm else (1 - arrived) * 14)
            paint, row.box = Painter(frame, arrived * opacity), line.box
            if (row.focusable or row.grounded) and not row.bare:
                paint.glowing.box(line, mix(paint.background, paint.dim, 0.09), 0.9, radius=9)
            row.draw(paint, line)
        self._rail = draw_scroll_bar(Painter(frame), area, scroll).box

    def _draw_buttons(self, paint: Painter, bar: Area) -> None:
        areas = bar.row(*[Share(most=230)] * len(self.buttons), gap=10)
        self.button_boxes = [area.box for area in areas]
        for number, (choice, area) in enumerate(zip(self.buttons, areas, strict=True)):
            paint.glowing.box(area, paint.background, 0.85, radius=9)
            paint.glowing.box(area, paint.dim, 0.4, radius=9, outline=1, fill=0.1)
            ink = paint.soft(1 if self.focus == len(self.rows) + number else 0.4)
            label = choice.label.upper()
            words = paint.faded(1 if choice.enabled else 0.35)
            words.text(area.inset(8), label, 16, ink, align=MIDDLE, bold=True, spacing=1.5)
