"""What the editor draws on the board."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from glowsnake import Cell, Game
from glowsnake_frontend.editor.edits import is_linked
from glowsnake_frontend.editor.palette import draw_swatch
from glowsnake_frontend.render.colors import AMBER, Color, rgb
from glowsnake_frontend.render.easing import spring
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Point
from glowsnake_frontend.text.language import joined, tr_count

_MOST_CELLS = 128 * 128  # on a larger board, the search for flaws would make each edit lag
_MOST_MARKS = 1500
_RETURN = 0.6


@dataclass(frozen=True, slots=True)
class Flaws:
    dead_ends: list[Cell]
    cut_off: list[Cell]
    unpaired: list[Cell]

    @classmethod
    def of(cls, game: Game) -> "Flaws":
        dead_ends, cut_off = game.flaws() if math.prod(game.size) <= _MOST_CELLS else ([], [])
        unpaired = [tile.cell for tile in game.tiles if is_linked(tile.content) and not tile.twin]
        return cls(sorted({*dead_ends} - {*cut_off}), cut_off, unpaired)

    def __str__(self) -> str:
        counts = ends, cut, unpaired = len(self.dead_ends), len(self.cut_off), len(self.unpaired)
        words = (
            tr_count("{count} dead end", "{count} dead ends", ends),
            tr_count("{count} cell cut off", "{count} cells cut off", cut),
            tr_count("{count} tile needs a twin", "{count} tiles need a twin", unpaired),
        )
        return joined(", ", (each for each, count in zip(words, counts, strict=True) if count))

    def draw(self, frame: Frame) -> None:
        layer, layout, cell = frame.front, frame.layout, frame.layout.cell

        def seen(cells: list[Cell]) -> Iterable[Cell]:
            return islice((each for each in cells if layout.shows(*each)), _MOST_MARKS)

        for place in seen(self.cut_off):
            layer.icon("x", *layout.pixel(*place), cell * 0.6, AMBER, 0.6)
        for place in seen(self.dead_ends):
            layer.icon("triangle-alert", *layout.pixel(*place), cell * 0.7, AMBER)
        for place in seen(self.unpaired):
            layer.ring(*layout.pixel(*place), cell * 0.75, 2 * layout.unit, AMBER)


@dataclass(frozen=True, slots=True)
class Ghost:
    """An item that has been lifted from its cell."""

    content: Any
    home: Cell
    at: Point
    dropped: float | None = None
    """When it began to spring back to its cell."""

    def over(self, now: float) -> bool:
        return self.dropped is not None and now - self.dropped > _RETURN

    def draw(self, frame: Frame, now: float, *, doomed: bool = False) -> None:
        layout, theme, cell = frame.layout, frame.animation.scene.theme, frame.layout.cell
        share = 0 if self.dropped is None else spring(now - self.dropped)
        if self.dropped is not None and frame.animation.accessibility.reduced_motion:
            return
        (x, y), (home_x, home_y) = layout.pixel(*self.at), layout.pixel(*self.home)
        patch = (home_x - cell * 0.55, home_y - cell * 0.55, cell * 1.1, cell * 1.1)
        frame.signs.box(*patch, rgb(theme.floor), 0.8, radius=cell / 5)
        x, y = x + (home_x - x) * share, y + (home_y - y) * share
        draw_swatch(frame.top, self.content, x, y, cell * (1.2 - 0.3 * share), 0.4 if doomed else 1)
        if doomed:
            frame.top.icon("trash-2", x + cell, y - cell / 2, 22 * layout.unit, AMBER)


def draw_cursor(frame: Frame, cell: Cell, color: Color) -> None:
    (x, y), unit = frame.layout.pixel(*cell), frame.layout.unit
    half = frame.layout.cell / 2 + 2 * unit
    box = (x - half, y - half, 2 * half, 2 * half)
    frame.front.box(*box, color, 0.9, radius=5 * unit, outline=2 * unit, fill=0)
