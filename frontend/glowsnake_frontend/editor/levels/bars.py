"""The editor's bars of buttons. Tab goes from bar to bar, and the arrows along one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_ICON, _TEXT, _HEIGHT = 34, 14, 38


@dataclass(slots=True, eq=False)
class BarButton:
    label: str
    icon: str
    run: Callable[[], object]
    keys: Sequence[str] = ()
    """Its shortcuts. Its hint names the first."""
    hint: str = ""
    usable: Callable[[], bool] = lambda: True
    on: Callable[[], bool] = lambda: False
    repeats: bool = False
    """Whether it keeps the focus when it is pressed. The others give it back to the board."""
    brief: bool = False
    """Whether it shows only its icon in a row."""


class Bars:
    def __init__(
        self, bars: Callable[[], Sequence[Sequence[BarButton]]], cue: Callable[[str], None]
    ) -> None:
        """`bars` gives those that are shown now."""
        self.boxes: dict[str, Box] = {}
        """Where each button was last drawn, by label."""
        self.focus: BarButton | None = None
        self.pointed_at: BarButton | None = None
        self._bars, self._cue = bars, cue

    @property
    def _buttons(self) -> list[BarButton]:
        return [button for bar in self._bars() for button in bar]

    def on_key(self, key: str) -> bool:
        """Returns whether it used the key."""
        bars, self.pointed_at = self._bars(), None
        place = next((n for n, bar in enumerate(bars) if self.focus in bar), -1)
        self.focus = focus = self.focus if place >= 0 else None
        if key in ("tab", "shift+tab"):
            stops = [None, *(next((b for b in bar if b.on()), bar[0]) for bar in bars)]
            self.focus = stops[(place + 1 + (1 if key == "tab" else -1)) % len(stops)]
        elif focus and (way := direction_of(key)):
            bar = bars[place]
            self.focus = bar[(bar.index(focus) + way.dx + way.dy) % len(bar)]
        elif focus and key == "escape":
            self.focus = None
        else:
            chosen = focus if key in ("enter", "space") else None
            button = chosen or next((each for each in self._buttons if key in each.keys), None)
            if button:
                self._press(button)
            return button is not None
        self._cue("focus")
        return True

    def on_mouse(self, x: float, y: float, *, click: bool) -> bool:
        """Returns whether the mouse is over a button."""
        over = (b for b in self._buttons if inside(self.boxes.get(b.label, (0, 0, 0, 0)), x, y))
        self.pointed_at, self.focus = next(over, None), None
        if click and self.pointed_at:
            self._press(self.pointed_at)
        return self.pointed_at is not None

    def _press(self, button: BarButton) -> None:
        self._cue("press" if button.usable() else "back")
        if button.usable():
            self.focus = self.focus if button.repeats else None
            button.run()

    def draw_row(
        self, paint: Painter, area: Area, bar: Sequence[BarButton], align: float = END
    ) -> Area:
        """Returns the room that is left before it."""
        widths = [
            _ICON + 4 + (0 if each.brief else paint.measure(each.label, _TEXT, bold=True) + 8)
            for each in bar
        ]
        parts = area.place(height=_HEIGHT).row(*widths, gap=5, align=align)
        for button, part in zip(bar, parts, strict=True):
            self._draw(paint, part, button, labelled=not button.brief)
        return area.trim(right=area.right - parts[0].left + 12)

    def draw_column(self, paint: Painter, area: Area, bar: Sequence[BarButton]) -> None:
        parts = area.column(*[_HEIGHT] * len(bar), gap=5, align=START)
        for button, part in zip(bar, parts, strict=True):
            self._draw(paint, part, button, labelled=True)

    def width_of(self, paint: Painter, labels: Sequence[str]) -> float:
        """That of a column."""
        return _ICON + 12 + max(paint.measure(label, _TEXT, bold=True) for label in labels)

    def _draw(self, paint: Painter, area: Area, button: BarButton, *, labelled: bool) -> None:
        self.boxes[button.label] = area.box
        is_lit = button in (self.focus, self.pointed_at)
        paint.ground(area, radius=8)
        if button.on():
            paint.glowing.box(area, paint.accent, radius=8, outline=1.5, fill=0.3)
        if is_lit:
            paint.box(area, paint.ink, 0.9, radius=8, outline=2, fill=0.08)
        paint = paint if button.usable() else paint.faded(0.35)
        color = paint.soft(1 if is_lit or button.on() else 0.6)
        icon, label = area.row(_ICON, REST) if labelled else (area, area)
        paint.icon(icon, button.icon, 18, color)
        if labelled:
            paint.text(label, button.label, _TEXT, color, bold=True)
