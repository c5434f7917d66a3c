"""A row to type in. With a gamepad, letters are picked one at a time, as on an arcade machine."""

import string
from collections.abc import Callable

from glowsnake_frontend.game_setup.seats import NAME_LETTERS
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_LETTERS = string.ascii_uppercase + string.digits + " .:-/"
_ERASING = ("backspace", "delete")


class TextField(Row):
    typing = True

    def __init__(
        self,
        label: str,
        value: str = "",
        change: Callable[[str], object] | None = None,
        *,
        done: Callable[[str], object] | None = None,
        placeholder: str = "",
        longest: int = NAME_LETTERS,
        hint: str = "",
    ) -> None:
        """`change` is called on each edit; `done` once, on Enter or when the focus leaves."""
        super().__init__(label, hint=hint)
        self.value = self._told = value
        self.placeholder = placeholder
        self.unit = ""
        """Text that is shown at its right end."""
        self._change, self._done = change, done
        self._longest = longest
        self._caret = len(value)
        self._selected = False

    def on_text(self, text: str) -> None:
        if self._selected:
            self._replace(0, len(self.value), "")
        self._replace(self._caret, self._caret, text[: max(self._longest - len(self.value), 0)])

    def on_key(self, key: str) -> bool:
        caret, end = min(self._caret, len(self.value)), len(self.value)
        moves = {"left": max(caret - 1, 0), "right": min(caret + 1, end), "home": 0, "end": end}
        if key in moves:
            self._caret, self._selected = moves[key], False
        elif key == "ctrl+a":
            self._caret, self._selected = end, True
        elif key in ("ctrl+backspace", "ctrl+u") or (self._selected and key in _ERASING):
            self._replace(0, end, "")
        elif key == "delete" and caret < end:
            self._replace(caret, caret + 1, "")
        elif key in _ERASING:
            self._replace(max(caret - 1, 0), caret, "")
        elif key == "insert" or (key in ("pageup", "pagedown") and not caret):
            self.on_text(_LETTERS[0])
        elif key in ("pageup", "pagedown"):
            place = _LETTERS.find(self.value[caret - 1].upper()) + (1 if key == "pagedown" else -1)
            self._replace(caret - 1, caret, _LETTERS[place % len(_LETTERS)])
        else:
            return False
        return True

    def on_click(self, x: float) -> bool:
        self._caret, self._selected = len(self.value), False
        return False

    def commit(self) -> None:
        self._selected = False
        if self.value != self._told and self._done:
            self._told = self.value
            self._done(self.value)

    def _replace(self, start: int, end: int, text: str) -> None:
        before, self.value = self.value, self.value[:start] + text + self.value[end:]
        self._caret, self._selected = start + len(text), False
        if self.value != before and self._change:
            self._change(self.value)

    def draw_control(self, paint: Painter, area: Area) -> float:
        edge = paint.accent if self.focused else paint.dim
        if self.error:
            edge = AMBER
        field = area.trim(right=-6).place(height=28)
        paint.box(field, edge, 0.6, radius=6, outline=1, fill=0.08)
        line = field.inset(10, 4)
        full = self.focused and len(self.value) >= self._longest
        if aside := tr("full") if full else self.unit:
            color, (_, half) = AMBER if full else paint.dim, line.row(REST, REST)
            spare = paint.text(half, aside, 14, color, align=RIGHT, gap=8)
            line = line.trim(right=half.width - spare.width)
        caret = min(self._caret, len(self.value)) if self.focused else 0
        first = max(caret - 80, 0)
        while first < caret and paint.measure(self.value[first : caret + 2], 16) > line.width:
            first += 1
        shown = self.value[first:] or self.placeholder
        paint.text(line, shown, 16, self.color if self.value else paint.dim)
        if self.focused:
            typed = line.place(paint.measure(self.value[first:caret], 16), x=START)
            paint.box(typed.place(0, x=END).around(2, 18), paint.accent)
            if self._selected:
                paint.box(typed, paint.accent, 0.3)
        return area.width
