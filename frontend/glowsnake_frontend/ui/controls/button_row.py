"""A row of small buttons side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, START, Area, Share
from glowsnake_frontend.ui.painter import Painter

_ICON, _GAP, _PAD = 16, 6, 10


@dataclass(slots=True, eq=False)
class SmallButton:
    label: str
    icon: str
    run: Callable[[], object]
    hint: str = ""
    box: Box = (0, 0, 0, 0)
    """Where it was last drawn."""


class ButtonRow(Row):
    """Left and right move between its buttons."""

    bare = True
    height = 32

    def __init__(self, buttons: Sequence[SmallButton]) -> None:
        super().__init__("")
        self.buttons = buttons
        self._focus(0)

    def _focus(self, place: int) -> None:
        self._place = place % len(self.buttons)
        self.hint = self.buttons[self._place].hint

    @property
    def focus_box(self) -> Box:
        return self.buttons[self._place].box if self.box[2] else self.box

    def on_point(self, x: float, y: float) -> bool:
        under = [place for place, each in enumerate(self.buttons) if inside(each.box, x, y)]
        if under:
            self._focus(under[0])
        return bool(under)

    def on_key(self, key: str) -> bool:
        if key in ("left", "right"):
            self._focus(self._place + (1 if key == "right" else -1))
        elif key in ("enter", "space"):
            self.buttons[self._place].run()
        return key in ("left", "right", "enter", "space")

    def draw(self, paint: Painter, area: Area) -> None:
        labels = (paint.measure(each.label, 14, bold=True) for each in self.buttons)
        widths = [label + _ICON + _GAP + 2 * _PAD + 2 for label in labels]
        line = area.place(min(sum(widths) + _GAP * (len(widths) - 1), area.width), x=START)
        places = line.row(*map(Share, widths), gap=_GAP)
        for number, (button, place) in enumerate(zip(self.buttons, places, strict=True)):
            button.box, focused = place.box, self.focused and number == self._place
            paint.ground(place, radius=9)
            icon, words = place.inset(_PAD, 0).row(_ICON, REST, gap=_GAP)
            paint.icon(icon, button.icon, _ICON, paint.accent)
            paint.text(words, button.label, 14, paint.soft(1 if focused else 0.5), bold=True)
