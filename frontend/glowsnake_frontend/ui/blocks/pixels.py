"""The block in which a player draws a small picture."""

from collections.abc import Callable

from glowsnake import Cell
from glowsnake.blocks import Pixels
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.blocks.fields import Stepped
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_REST_S = 0.8
_ERASER, _FILL, _MIRROR = 0, -1, -2
_TOOL_ICONS = {_ERASER: "eraser", _FILL: "paint-bucket", _MIRROR: "flip-horizontal-2"}


class PixelsRow(Stepped):
    """The inks and tools stand in more columns at the right, so that arrows reach them too."""

    height = 348

    def __init__(self, block: Pixels, tell: Callable[[object], object]) -> None:
        hint = tr(
            "Click, or press Enter, to paint or rub out. Page Up and Page Down, or the shoulder"
            " buttons, change the colour."
        )
        super().__init__("", [[*row] for row in block.rows], tell)
        self._colors, self.hint = block.colors, hint
        self._dots = {(x, y): n for y, row in enumerate(block.rows) for x, n in enumerate(row)}
        self._width, self._height = len(block.rows[0]), len(block.rows)
        tools = [*range(1, len(block.colors) + 1), _ERASER, _FILL, _MIRROR]
        self._tools = {
            (self._width + n // self._height, n % self._height): tool
            for n, tool in enumerate(tools)
        }
        self.cursor, self.ink = (self._width // 2, self._height // 2), 1
        self._switched_on: set[int] = set()
        self._stroke: tuple[Cell, int] | None = None
        """While the mouse is held: where it last was, and what it paints."""
        self._areas: dict[Cell, Area] = {}

    def take_over(self, other: Row) -> None:
        if isinstance(other, PixelsRow) and other._tools == self._tools:
            self.cursor, self.ink, self._switched_on = other.cursor, other.ink, other._switched_on
            self._areas = other._areas

    @property
    def focus_box(self) -> Box:
        return self._areas[self.cursor].box if self._areas and self.box[2] else self.box

    def on_key(self, key: str) -> bool:
        if way := _WAYS.get(key):
            return self._move(*way)
        if key in ("pageup", "pagedown"):
            self.ink = (self.ink + (1 if key == "pagedown" else -1)) % (len(self._colors) + 1)
        elif key in ("enter", "space"):
            self.on_click(0)
            self._end_stroke()
        else:
            return False
        return True

    def _move(self, dx: int, dy: int) -> bool:
        x, y = self.cursor[0] + dx, self.cursor[1] + dy
        column = [cell for cell in (*self._dots, *self._tools) if cell[0] == x]
        if (x, y) in column or (dx and column):
            self.cursor = min(column, key=lambda cell: abs(cell[1] - y))
        return bool(dx) or self.cursor == (x, y)

    def on_point(self, x: float, y: float) -> bool:
        under = [cell for cell, area in self._areas.items() if inside(area.box, x, y)]
        self.cursor = under[0] if under else self.cursor
        return bool(under)

    def on_click(self, x: float) -> bool:
        tool = self._tools.get(self.cursor)
        if tool is None and _FILL in self._switched_on:
            self._fill()
        elif tool is None:
            self._stroke = self.cursor, _ERASER if self._dots[self.cursor] == self.ink else self.ink
            self.on_drag(x)
        elif tool in (_FILL, _MIRROR):
            self._switched_on ^= {tool}
        else:
            self.ink = tool
        return True

    def on_drag(self, x: float) -> None:
        """A quick mouse skips cells, so those between are painted too."""
        if not (self._stroke and self.cursor in self._dots):
            return
        ((from_x, from_y), ink), (to_x, to_y) = self._stroke, self.cursor
        steps = max(abs(to_x - from_x), abs(to_y - from_y), 1)
        for share in (step / steps for step in range(steps + 1)):
            column = round(from_x + (to_x - from_x) * share)
            row = round(from_y + (to_y - from_y) * share)
            self._dots[column, row] = ink
            if _MIRROR in self._switched_on:
                self._dots[self._width - 1 - column, row] = ink
        self._stroke = self.cursor, ink

    def _fill(self) -> None:
        old, cells = self._dots[self.cursor], [self.cursor]
        for x, y in cells:
            if self._dots.get((x, y)) == old != self.ink:
                self._dots[x, y] = self.ink
                cells += [(x + dx, y + dy) for dx, dy in _WAYS.values()]

    def update(self, seconds: float) -> None:
        if not self._stroke:
            super().update(seconds)

    def commit(self) -> None:
        self._end_stroke()
        super().commit()

    def _end_stroke(self) -> None:
        self._stroke = None
        # Lists, so that a mod can keep them in its profile.
        rows = [[self._dots[x, y] for x in range(self._width)] for y in range(self._height)]
        self._want(rows, _REST_S)

    def draw(self, paint: Painter, area: Area) -> None:
        columns, inner = max(x for x, _ in self._tools) + 1, area.inset(8)
        side = min(inner.height / self._height, (inner.width - 16) / columns)
        beside = [side] * (columns - self._width)
        strips = list(inner.row(*[side] * self._width, 16, *beside))
        del strips[self._width]
        self._areas = {
            (x, y): cell
            for x, strip in enumerate(strips)
            for y, cell in enumerate(strip.column(*[side] * self._height))
            if (x, y) in self._dots or (x, y) in self._tools
        }
        for cell, ink in self._dots.items():
            color = rgb(self._colors[ink - 1]) if ink else paint.dim
            paint.box(self._areas[cell].inset(1), color, 1 if ink else 0.14)
        for cell, tool in self._tools.items():
            spot = self._areas[cell]
            if tool == self.ink or tool in self._switched_on:
                paint.box(spot, paint.ink, radius=7, outline=2, fill=0.15)
            if tool in _TOOL_ICONS:
                paint.icon(spot, _TOOL_ICONS[tool], side * 0.66, paint.ink)
            else:
                paint.pill(spot.inset(side * 0.18), rgb(self._colors[tool - 1]))
        if self.focused:  # the form's own mark is under the dots
            cursor = self._areas[self.cursor]
            paint.box(cursor.inset(1), paint.background, radius=4, outline=2, fill=0)
            paint.box(cursor.inset(-2), paint.accent, radius=6, outline=3, fill=0)
