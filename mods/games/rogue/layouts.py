"""Where a room's stones go."""

from collections.abc import Collection
from random import Random

from glowsnake import Cell

# Each room is built from one of these sets of shapes, whose rows are parted by a slash.
# No shape has a hollow, so none makes a dead end.
STYLES = (
    ("##/##", "#", "###/###"),
    ("#####", "###", "######", "#/#/#"),
    ("#/#/#", "#/#/#/#", "#/#/#/#/#", "###"),
    ("###/#../#..", "..#/..#/###", "#../#../###", "####/...#", "##/##"),
    (".#./###/.#.", "#", "##/##"),
    ("###/.#.", ".#./###", "##", "#/#"),
)
GAP = 2
"""Free cells between shapes, so that a snake can turn round anywhere."""
_DRAFTS, _TRIES = 5, 50


def stones(random: Random, size: Cell, wanted: int, kept_clear: Collection[Cell]) -> list[Cell]:
    """Choose about `wanted` cells for stones, mirrored across both axes of the room."""
    drafts = [_draft(random, size, wanted, set(kept_clear)) for _ in range(_DRAFTS)]
    return sorted(min(drafts, key=lambda cells: abs(len(cells) - wanted)))


def _draft(random: Random, size: Cell, wanted: int, taken: set[Cell]) -> set[Cell]:
    (width, height), shapes = size, random.choice(STYLES)
    laid: set[Cell] = set()
    for _ in range(_TRIES):
        shape = random.choice(shapes)
        # Only a full rectangle may touch the edge: any other shape would make a nook there.
        left, top = (
            random.choice([*([] if "." in shape else [0]), *range(GAP, max(side // 2, GAP) + 1)])
            for side in size
        )
        rows = enumerate(shape.split("/"), top)
        cells = [(x, y) for y, row in rows for x, glyph in enumerate(row, left) if glyph == "#"]
        copies = {
            frozenset((abs(across - x), abs(down - y)) for x, y in cells)
            for across in (0, width - 1)
            for down in (0, height - 1)
        }
        fits = all(x < width - GAP and y < height - GAP for x, y in cells)
        is_free = all(map(taken.isdisjoint, copies))
        copies_are_apart = sum(map(_around(cells).isdisjoint, copies)) == len(copies) - 1
        if fits and is_free and copies_are_apart:
            laid.update(*copies)
            taken.update(*map(_around, copies))
        if len(laid) >= wanted:
            break
    return laid


def _around(cells: Collection[Cell]) -> set[Cell]:
    span = range(-GAP, GAP + 1)
    return {(x + dx, y + dy) for x, y in cells for dx in span for dy in span}
