"""The blocks in which a player gives a text, a number or a colour."""

from collections.abc import Callable, Sequence

from glowsnake import blocks
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.controls.text_field import TextField
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

Tell = Callable[[object], object]
_REST_S = 0.25
_TYPING_REST_S = 1.5


class TextFieldRow(TextField):
    def __init__(self, block: blocks.TextField, tell: Tell) -> None:
        super().__init__(
            tr_content(block.label),
            block.value,
            tell if block.live else None,
            done=None if block.live else tell,
            placeholder=tr_content(block.placeholder),
            longest=block.longest,
        )

    def take_over(self, other: Row) -> None:
        if isinstance(other, TextFieldRow) and other.value == self.value:
            self._caret = other._caret


class Stepped(Row):
    """Tells of a change once the player has paused, so that a held key is one change."""

    def __init__(self, label: str, value: object, tell: Tell) -> None:
        super().__init__(tr_content(label))
        self._told = self._wanted = value
        self._tell, self._wait = tell, 0.0

    def _want(self, value: object, wait: float = _REST_S) -> None:
        self._wanted, self._wait, self.settled = value, wait, False

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if not self.settled and self._wait <= 0:
            self.commit()

    def commit(self) -> None:
        self.settled = True
        if self._wanted != self._told:
            self._told = self._wanted
            self._tell(self._wanted)


class NumberRow(Stepped):
    def __init__(self, block: blocks.Number, tell: Tell) -> None:
        super().__init__(block.label, block.value, tell)
        self.value, self._block, self._typed = block.value, block, ""
        self._control: Box = (0, 0, 0, 0)

    def take_over(self, other: Row) -> None:
        if isinstance(other, NumberRow):
            self._control = other._control

    def _set(self, value: float, wait: float = _REST_S) -> None:
        block = self._block
        value = clamp(round(value, 0 if block.whole else 6), block.min, block.max)
        self.value = int(value) if value == int(value) else value
        self._want(self.value, wait)

    def on_key(self, key: str) -> bool:
        if key in ("left", "right"):
            self._typed = ""
            self._set(self.value + self._block.step * (1 if key == "right" else -1))
        elif key == "backspace":
            self._type((self._typed or _figures(self.value))[:-1])
        elif key == "enter":
            self.commit()
        return key in ("left", "right", "backspace")

    def on_text(self, text: str) -> None:
        self._type(self._typed + text.replace(",", "."))

    def _type(self, typed: str) -> None:
        figures = typed.removeprefix("-").replace(".", "", 1)
        if len(figures) <= 10 and (figures.isdecimal() or not figures):
            self._typed = typed
            self._set(float(typed) if figures else 0, _TYPING_REST_S)

    def on_click(self, x: float) -> bool:
        """The signs at the ends step it. A click on the figure only makes it ready for typing."""
        left, _, width, height = self._control
        if abs(x - left) < height:
            return self.on_key("left")
        return x > left + width - height and self.on_key("right")

    def commit(self) -> None:
        self._typed = ""
        super().commit()

    def draw_control(self, paint: Painter, area: Area) -> float:
        less, middle, more = area.row(18, REST, 18, gap=6)
        self._control = area.box
        color, block = paint.accent if self.focused else paint.dim, self._block
        paint.faded(1 if self.value > block.min else 0.3).icon(less, "minus", 18, color)
        paint.faded(1 if self.value < block.max else 0.3).icon(more, "plus", 18, color)
        words = f"{self._typed or _figures(self.value)} {tr_content(block.unit)}".strip()
        paint.text(middle, words, 16, align=MIDDLE)
        return area.width


def _figures(value: float) -> str:
    return f"{value:.12g}"


class ColorRow(Stepped):
    def __init__(self, block: blocks.ColorChooser, tell: Tell) -> None:
        super().__init__(block.label, block.value, tell)
        own = [block.value] if block.value and block.value not in block.colors else []
        self.value, self._colors = block.value, [*own, *block.colors]
        self._cells: Sequence[Area] = ()
        self._pointed: int | None = None

    def take_over(self, other: Row) -> None:
        if isinstance(other, ColorRow) and other._colors == self._colors:
            self._cells = other._cells

    def _choose(self, place: int) -> None:
        self.value = self._colors[place % len(self._colors)]
        self._want(self.value)

    def on_key(self, key: str) -> bool:
        if used := key in ("left", "right", "enter", "space"):
            place = self._colors.index(self.value) if self.value else -(key != "left")
            self._choose(place + (-1 if key == "left" else 1))
        return used

    def on_point(self, x: float, y: float) -> bool:
        self._pointed = next((n for n, c in enumerate(self._cells) if inside(c.box, x, y)), None)
        return True

    def on_click(self, x: float) -> bool:
        if self._pointed is not None:
            self._choose(self._pointed)
        return self._pointed is not None

    def draw_control(self, paint: Painter, area: Area) -> float:
        area = area.trim(left=-area.width * 0.35, right=-PAD / 2)
        self._cells = area.row(*[REST] * len(self._colors))
        for color, cell in zip(self._colors, self._cells, strict=True):
            side = min(cell.width, 30)
            paint.pill(cell.place(side * 0.66, side * 0.66), rgb(color))
            if color == self.value:
                paint.ring(cell.place(side, side), 2, paint.ink)
        return area.width
