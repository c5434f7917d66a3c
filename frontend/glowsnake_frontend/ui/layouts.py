"""Rows, columns and grids: how a screen divides the window among its parts.

Lengths are in units, which are the pixels of a 1280×720 window. The parts of a row or a column
never overlap and never leave their area: if they ask for too much, they all shrink.

    heading, body, buttons = window.inset(30).column(60, REST, 44, gap=10)
    form, picture = body.row(Share(3), Share(2), gap=24)
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from glowsnake_frontend.render.layout import Box, Point

START, CENTRE, END = 0.0, 0.5, 1.0
"""Where parts go when there is room to spare."""


@dataclass(frozen=True, slots=True)
class Share:
    """A size that takes a share of what the fixed sizes leave, up to `most`."""

    weight: float = 1
    most: float = math.inf


REST = Share()
Size = float | Share


class Area(NamedTuple):
    """A rectangle of the window. It is a value, so a function of areas can be cached."""

    left: float
    top: float
    width: float
    height: float
    unit: float = 1
    """The pixels in one unit."""

    @classmethod
    def of(cls, box: Box, unit: float) -> "Area":
        """The area of a box that is given in pixels."""
        left, top, width, height = box
        return cls(left / unit, top / unit, width / unit, height / unit, unit)

    @property
    def box(self) -> Box:
        """The area in pixels, as the mouse and the layers use it."""
        left, top, width, height, unit = self
        return (left * unit, top * unit, width * unit, height * unit)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> Point:
        return (self.left + self.width / 2, self.top + self.height / 2)

    def row(self, *sizes: Size, gap: float = 0, align: float = CENTRE) -> tuple["Area", ...]:
        """Parts from left to right, each as high as this area."""
        return _row(self, sizes, gap, align)

    def column(self, *sizes: Size, gap: float = 0, align: float = CENTRE) -> tuple["Area", ...]:
        """Parts from top to bottom, each as wide as this area."""
        return _column(self, sizes, gap, align)

    def grid(
        self,
        count: int,
        columns: int,
        *,
        width: Size = REST,
        height: Size = REST,
        gap: float = 0,
        align: float = CENTRE,
    ) -> tuple["Area", ...]:
        """Equal cells in reading order. `align` places a last row that is not full."""
        cell = self.row(*[width] * columns, gap=gap)[0].width
        lines = self.column(*[height] * math.ceil(count / columns), gap=gap)
        cells: list[Area] = []
        for line in lines:
            full = line.place(width=length_of(columns, cell, gap))
            cells += full.row(*[cell] * min(count - len(cells), columns), gap=gap, align=align)
        return tuple(cells)

    def place(
        self,
        width: float = math.inf,
        height: float = math.inf,
        *,
        x: float = CENTRE,
        y: float = CENTRE,
    ) -> "Area":
        """One part of this size, or of as much as there is."""
        width, height = min(width, self.width), min(height, self.height)
        left, top = self.left + (self.width - width) * x, self.top + (self.height - height) * y
        return Area(left, top, width, height, self.unit)

    def inset(self, across: float, down: float | None = None) -> "Area":
        """This area with a margin removed on each side. A negative margin makes it larger."""
        down = across if down is None else down
        return self.around(max(self.width - 2 * across, 0), max(self.height - 2 * down, 0))

    def trim(
        self, *, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Area":
        """This area with a margin removed on the named sides."""
        width, height = max(self.width - left - right, 0), max(self.height - top - bottom, 0)
        left, top = min(left, self.width), min(top, self.height)
        return Area(self.left + left, self.top + top, width, height, self.unit)

    def around(self, width: float, height: float) -> "Area":
        """An area of this size with the same middle. It may be the larger of the two."""
        x, y = self.middle
        return Area(x - width / 2, y - height / 2, width, height, self.unit)

    def above(self, height: float, gap: float = 0) -> "Area":
        return Area(self.left, self.top - gap - height, self.width, height, self.unit)

    def below(self, height: float, gap: float = 0) -> "Area":
        return Area(self.left, self.bottom + gap, self.width, height, self.unit)

    def moved(self, across: float = 0, down: float = 0) -> "Area":
        return Area(self.left + across, self.top + down, self.width, self.height, self.unit)

    def toward(self, goal: "Area", share: float) -> "Area":
        """An area part of the way to another, for something that glides."""
        return Area(*(own + (other - own) * share for own, other in zip(self, goal, strict=True)))

    def put_in(self, other: "Area") -> "Area":
        """This area, laid out from 0, 0, moved to the corner of another area."""
        return Area(other.left + self.left, other.top + self.top, *self[2:4], other.unit)

    def within(self, other: "Area") -> "Area":
        """This area, moved just far enough to lie within another."""
        left = max(min(self.left, other.right - self.width), other.left)
        top = max(min(self.top, other.bottom - self.height), other.top)
        return Area(left, top, self.width, self.height, self.unit)


def length_of(count: int, size: float, gap: float = 0) -> float:
    """The room that equal parts need, with the gaps between them."""
    return max(count * (size + gap) - gap, 0)


# A screen asks for the same rows and columns in every frame, until something changes.
@lru_cache(maxsize=512)
def _row(area: Area, sizes: tuple[Size, ...], gap: float, align: float) -> tuple[Area, ...]:
    spans = _divide(area.left, area.width, sizes, gap, align)
    return tuple(Area(left, area.top, width, area.height, area.unit) for left, width in spans)


@lru_cache(maxsize=512)
def _column(area: Area, sizes: tuple[Size, ...], gap: float, align: float) -> tuple[Area, ...]:
    spans = _divide(area.top, area.height, sizes, gap, align)
    return tuple(Area(area.left, top, area.width, height, area.unit) for top, height in spans)


def _divide(
    start: float, room: float, sizes: tuple[Size, ...], gap: float, align: float
) -> list[tuple[float, float]]:
    """Where each part starts, and its length."""
    gaps = gap * (len(sizes) - 1)
    lengths = _lengths(room - gaps, sizes)
    wanted = sum(lengths) + gaps
    scale = room / wanted if wanted > room else 1
    start += (room - wanted * scale) * align
    spans = []
    for length in lengths:
        spans.append((start, length * scale))
        start += (length + gap) * scale
    return spans


def _lengths(room: float, sizes: tuple[Size, ...]) -> list[float]:
    lengths = [0 if isinstance(size, Share) else size for size in sizes]
    shares = [(number, size) for number, size in enumerate(sizes) if isinstance(size, Share)]
    spare, weights = max(room - sum(lengths), 0), sum(share.weight for _, share in shares)
    # Shares that reach their limit are sized first, so that the others get what is left.
    for number, share in sorted(shares, key=lambda pair: pair[1].most / pair[1].weight):
        lengths[number] = min(spare * share.weight / weights, share.most, spare)
        spare, weights = spare - lengths[number], weights - share.weight
    return lengths
