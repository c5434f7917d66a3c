"""Sparks, shock waves, bursting bodies and lit floor tiles. `particle.vert` moves them."""

import math
import random
import struct
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from glowsnake import Cell
from glowsnake_frontend.render.colors import Color

COLUMNS = 3

_pack = struct.Struct("12f").pack
_MOST_GROUPS = 600
_MOST_BEADS = 250


class Kind(IntEnum):
    SPARK = 0
    RING = 1
    BEAD = 2
    TILE = 3


class Particles:
    """Places and sizes are in cells, and times are the animation's."""

    def __init__(self) -> None:
        self._groups: list[tuple[float, bytes]] = []
        self._records: bytes | None = b""
        self._random = random.Random(0)  # seeded, so that a screenshot is reproducible

    @property
    def records(self) -> bytes:
        if self._records is None:
            self._records = b"".join([records for _, records in self._groups])
        return self._records

    def expire(self, now: float) -> None:
        living = [group for group in self._groups[-_MOST_GROUPS:] if group[0] > now]
        if len(living) != len(self._groups):
            self._groups, self._records = living, None

    def sparks(self, cell: Cell, color: Color, born: float, count: int, reach: float) -> None:
        uniform = self._random.uniform
        records = []
        for number in range(count):
            flight = self._flight((number + uniform(0, 1)) / count, uniform(0.35, 1) * reach)
            life = (born, uniform(0.35, 0.8), uniform(0.022, 0.05), Kind.SPARK)
            records.append(_pack(*cell, *flight, *color, 1, *life))
        self._add(born + 0.8, records)

    def ring(self, cell: Cell, color: Color, born: float, radius: float, seconds: float) -> None:
        self._add(born + seconds, [_pack(*cell, 0, 0, *color, 1, born, seconds, radius, Kind.RING)])

    def drift(self, cell: Cell, color: Color, born: float, *, hollow: bool) -> None:
        """A few small bubbles or embers that float off a cell."""
        uniform = self._random.uniform
        records = []
        for _ in range(2 if hollow else 4):
            place = (cell[0] + uniform(-0.3, 0.3), cell[1] + uniform(-0.3, 0.3))
            size = uniform(0.1, 0.22) if hollow else uniform(0.05, 0.1)
            life = (born, uniform(0.7, 1.3), size, Kind.RING if hollow else Kind.BEAD)
            records.append(_pack(*place, uniform(-0.4, 0.4), uniform(-0.9, -0.1), *color, 1, *life))
        self._add(born + 1.3, records)

    def burst(self, body: Sequence[Cell], color: Color, born: float, *, flying: bool) -> None:
        """Blow a body apart like a fuse, from the head to the tail, or let it fade in place."""
        uniform = self._random.uniform
        cells: list[tuple[float, float]] = [body[0]]
        for ahead, cell in pairwise(body[:: len(body) // _MOST_BEADS + 1]):
            if math.dist(ahead, cell) == 1:
                cells.append(((ahead[0] + cell[0]) / 2, (ahead[1] + cell[1]) / 2))
            cells.append(cell)
        fuse = min(0.02 * len(cells), 0.6)
        records = []
        for number, place in enumerate(cells):
            share = number / len(cells)
            start = born + fuse * share
            flight = self._flight(uniform(0, 1), uniform(0.4, 1.5) * flying)
            life = (start, uniform(0.5, 0.8), 0.44 - 0.18 * share, Kind.BEAD)
            records.append(_pack(*place, *flight, *color, 1, *life))
            for _ in range(3 * flying):
                flight = self._flight(uniform(0, 1), uniform(0.8, 2.8))
                life = (start, uniform(0.4, 0.9), uniform(0.022, 0.05), Kind.SPARK)
                records.append(_pack(*place, *flight, *color, 1, *life))
        self._add(born + fuse + 0.9, records)

    def light(self, cells: Sequence[Cell], color: Color, born: float, strength: float) -> None:
        """Light up floor tiles."""
        life = (born, 1.3, 0.5, Kind.TILE)
        self._add(born + 1.3, [_pack(*cell, 0, 0, *color, strength, *life) for cell in cells])

    def ripple(self, cell: Cell, color: Color, born: float, radius: int, size: Cell) -> None:
        """A wave of lit tiles that spreads from a cell, within a board of this size."""
        records = []
        for x in range(max(cell[0] - radius, 0), min(cell[0] + radius + 1, size[0])):
            for y in range(max(cell[1] - radius, 0), min(cell[1] + radius + 1, size[1])):
                distance = math.dist(cell, (x, y))
                if distance < radius + 0.5:
                    life = (born + distance * 0.05, 0.45, 0.5, Kind.TILE)
                    records.append(_pack(x, y, 0, 0, *color, 1 - distance / (radius + 1), *life))
        self._add(born + radius * 0.05 + 0.5, records)

    @staticmethod
    def _flight(turns: float, distance: float) -> tuple[float, float]:
        return (math.cos(turns * math.tau) * distance, math.sin(turns * math.tau) * distance)

    def _add(self, until: float, records: list[bytes]) -> None:
        if records:
            self._groups.append((until, b"".join(records)))
            self._records = None
